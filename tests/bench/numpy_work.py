"""normlab's work, in NumPy. As a script it does what `normlab print FILE --norm layer` does."""

import sys

import numpy as np

GROUPS = 32


def as_sets(norm, x):
    """x is N × P × C. The cells along axes 1 and 3 of the result share statistics."""
    samples, positions, features = x.shape
    blocks = {"batch": features, "instance": features, "group": GROUPS}.get(norm, 1)
    bands = {"batch": 1, "instance": samples, "group": samples}.get(norm, samples * positions)
    return x.reshape(bands, -1, blocks, features // blocks)


def plain_work(norm, x, gamma, beta):
    """The formula as it is written, and the library's own statistics."""
    sets, over = as_sets(norm, x), {"axis": (1, 3), "keepdims": True}
    if norm == "rms":
        y = (sets / np.sqrt(np.square(sets).mean(**over) + 1e-5)).reshape(-1, len(gamma)) * gamma
    else:
        y = (sets - sets.mean(**over)) / np.sqrt(sets.var(**over) + 1e-5)
        y = y.reshape(-1, len(gamma)) * gamma + beta
    row_mean, row_std = y.mean(1), y.std(1)
    return y, row_mean, row_std, np.hypot(row_mean, row_std), y.mean(0), y.std(0)


def normalize(norm, x, gamma, beta):
    """One array is allocated, and the rest is done in place."""
    sets, features = as_sets(norm, x), x.shape[-1]
    y = sets.copy() if norm == "rms" else sets - sets.mean((1, 3), keepdims=True)
    variance = np.square(y).mean((1, 3), keepdims=True)
    y *= 1 / np.sqrt(variance + 1e-5)
    y = y.reshape(-1, features)
    y *= gamma
    if norm != "rms":
        y += beta
    return y


def margins(grid):
    row_mean, col_mean = grid.mean(1, keepdims=True), grid.mean(0, keepdims=True)
    row_std, col_std = grid.std(1, mean=row_mean), grid.std(0, mean=col_mean)
    return row_mean, row_std, np.hypot(row_mean[:, 0], row_std), col_mean, col_std


if __name__ == "__main__":
    x = np.load(sys.argv[1])
    y = normalize("layer", x[:, None], np.ones(x.shape[1]), np.zeros(x.shape[1]))
    print(x, *margins(x), y, *margins(y))
