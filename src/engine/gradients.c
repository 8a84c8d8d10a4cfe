#include "engine/gradients.h"

bool gradients_prepare(Gradients *gradients, const Pass *pass, Error *error)
{
    size_t features = pass->sharing.features;
    size_t sets = pass_sets(pass);
    if (!doubles_reserve(&gradients->storage, 2 * (features + sets), error))
        return false;
    gradients->dgamma = gradients->storage.at;
    gradients->dbeta = gradients->dgamma + features;
    gradients->mean_part = gradients->dbeta + features;
    gradients->along_slope = gradients->mean_part + sets;
    return true;
}

void gradients_free(Gradients *gradients)
{
    doubles_free(&gradients->storage);
}
