"""Homework 2: summaries of four kinds of grain, one of which lies between the others."""

import key_2 as key
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

#: The test rows are this many times as many as the rows behind the summaries.
TEST_FACTOR = 2


def draw(rng: Generator) -> dict[str, NDArray]:
    """Return the arrays that the notebook loads."""
    angles = rng.uniform(0, 2 * np.pi) + np.arange(3) * 2 * np.pi / 3 + rng.normal(0, 0.15, 3)
    corners = (62, 31) + rng.uniform(5.5, 7.5, (3, 1)) * np.c_[np.cos(angles), np.sin(angles)]
    centres = np.vstack([corners, rng.dirichlet([25, 25, 25]) @ corners])
    spreads = np.vstack([rng.uniform((2, 0.7), (3, 1.1), (3, 2)), rng.uniform(0.6, 0.9, 2)])
    counts = rng.integers(150, 900, 4)
    training, test = [], []
    for centre, spread, count in zip(centres, spreads, counts):
        turn = np.linalg.qr(rng.normal(size=(2, 2)))[0]
        rows = centre + rng.normal(size=((1 + TEST_FACTOR) * count, 2)) * spread @ turn
        training.append(rows[:count])
        test.append(rows[count:])
    order = rng.permutation(4)
    shuffle = rng.permutation(TEST_FACTOR * counts.sum())
    return {
        "counts": counts[order],
        "means": np.array([training[k].mean(axis=0) for k in order]),
        "covariances": np.array([np.cov(training[k].T, bias=True) for k in order]),
        "X_test": np.vstack([test[k] for k in order])[shuffle],
        "y_test": np.repeat(np.arange(4), TEST_FACTOR * counts[order])[shuffle],
    }


def suits(data: dict[str, NDArray]) -> bool:
    """Tell whether all that the notebook says is true of these data."""
    counts, k = data["counts"], key.inner_class(data["means"])
    if k == -1 or counts[k] < 1.1 * counts.min():
        return False
    if counts[k] >= 0.9 * key.count_limit(counts, data["means"], k):
        return False
    wrong = key.mistakes(data)
    if any(abs(wrong[name] - wrong["LDA"]) <= 1 for name in wrong if name != "LDA"):
        return False  # A wrong LDA would get the points.
    return wrong["least squares"] > 2 * wrong["LDA"] and wrong["LDA"] > 2 * wrong["QDA"] > 20
