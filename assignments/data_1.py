"""Homework 1: apples and twelve sensors, two of which are useful only together."""

import key_1 as key
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

TRAINING_ROWS, TEST_ROWS = 300, 2000


def draw(rng: Generator) -> dict[str, NDArray]:
    """Return the arrays that the notebook loads."""
    N = TRAINING_ROWS + TEST_ROWS
    y = rng.choice([-1, 1], N)
    daylight = rng.normal(30, rng.uniform(5, 7), N)
    pair = [daylight - y + rng.normal(0, rng.uniform(0.4, 0.55), N), daylight]
    useful = [rng.normal(rng.integers(5, 20) + y * rng.uniform(0.45, 0.8), 1) for _ in range(4)]
    red, green, heat, noise = (rng.normal(mean, 4, N) for mean in (45, 30, 20, 15))
    # Sixteenths are stored exactly, so the dependences below are exact too.
    X = np.round(16 * np.column_stack([*pair, *useful, noise, red, green, heat])) / 16
    X = rng.permutation(np.column_stack([X, 100 - X[:, 7] - X[:, 8], 32 + 2 * X[:, 9]]), axis=1)
    return {
        "X": X[:TRAINING_ROWS],
        "y": y[:TRAINING_ROWS],
        "X_test": X[TRAINING_ROWS:],
        "y_test": y[TRAINING_ROWS:],
        "y_small": rng.permutation(np.repeat([-1, 1], 4)),
    }


def suits(data: dict[str, NDArray]) -> bool:
    """Tell whether all that the notebook says is true of these data."""
    X, y = data["X"], data["y"]
    three, pair = key.choose(X, y, 3), key.pairs_in_order(X, y)[0]
    alone = key.gains(X[:, []], X[:, pair], y)
    return bool(
        not set(three) & set(pair)
        and alone.max() < 0.1 * key.smallest_rss(X[:, []], y)
        and 2 * key.mistakes(data, pair) < key.mistakes(data, three)
    )
