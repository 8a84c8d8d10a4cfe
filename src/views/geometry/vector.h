/* A point or an arrow in the space of three features. */
#ifndef NORMLAB_VIEWS_GEOMETRY_VECTOR_H
#define NORMLAB_VIEWS_GEOMETRY_VECTOR_H

#include <math.h>

enum { DIMENSIONS = 3 };

typedef struct {
    double at[DIMENSIONS];
} Vector;

/* Two directions within the plane of zero mean, and the one across it. All are at right angles. */
#define PLANE_RIGHT vector_unit((Vector){{1, -1, 0}})
#define PLANE_UP vector_unit((Vector){{1, 1, -2}})
#define PLANE_ACROSS vector_unit((Vector){{1, 1, 1}})

/* p·a + q·b */
static inline Vector vector_mix(double p, Vector a, double q, Vector b)
{
    for (int axis = 0; axis < DIMENSIONS; axis++)
        a.at[axis] = p * a.at[axis] + q * b.at[axis];
    return a;
}

static inline Vector vector_times(double factor, Vector a)
{
    return vector_mix(factor, a, 0, (Vector){{0}});
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline double vector_length(Vector a)
{
    return hypot(hypot(a.at[0], a.at[1]), a.at[2]);
}

/* Zero stays zero. */
static inline Vector vector_unit(Vector a)
{
    double length = vector_length(a);
    return length > 0 ? vector_times(1 / length, a) : a;
}

/* What is left of `a` without its part along a unit vector. */
static inline Vector vector_without(Vector a, Vector unit)
{
    return vector_mix(1, a, -vector_dot(a, unit), unit);
}

#endif
