"""Homework 3: pumps that were each recorded several times, so that their rows are near copies."""

import key_3 as key
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

PUMPS, TEST_PUMPS = 50, 2000
#: The origin and the unit of the frequency, the temperature and the pressure.
ORIGINS, UNITS = (1e9, 60, 8), (2, 3, 1)


def draw(rng: Generator) -> dict[str, NDArray]:
    """Return the arrays that the notebook loads."""
    state = rng.normal(size=(PUMPS + TEST_PUMPS, 3))
    wear = state[:, 0] ** 2 + 1.5 * state[:, 1] - 0.9
    worn = np.where(wear + rng.normal(0, 1, len(state)) > 0, 1, -1)
    pump = rng.permutation(np.repeat(np.arange(PUMPS), rng.integers(2, 7, PUMPS)))
    rows = np.append(pump, np.arange(PUMPS, len(state)))
    X = ORIGINS + UNITS * (state[rows] + rng.normal(0, 0.05, (len(rows), 3)))
    return {
        "X": X[: len(pump)],
        "y": worn[pump],
        "pump": 100 + rng.permutation(900)[pump],
        "X_test": X[len(pump) :],
        "y_test": worn[PUMPS:],
        "gammas": np.array([0.01, 0.03, 0.1, 0.3, 1, 3, 10]),
        "alpha": np.array(0.5),
    }


def suits(data: dict[str, NDArray]) -> bool:
    """Tell whether all that the notebook says is true of these data."""
    by_row = key.losses(data, by_pump=False)
    narrow = data["gammas"][by_row.argmin()]
    promised = np.mean(key.residuals(data, narrow, by_pump=False) * data["y"] >= 1)
    if promised > 0.02 or key.mistakes(data, narrow) < 0.2 * TEST_PUMPS:
        return False
    by_pump = key.losses(data, by_pump=True)
    wide = data["gammas"][by_pump.argmin()]
    clear = all(np.diff(np.sort(each))[0] > 0.003 for each in (by_row, by_pump))
    gained = key.mistakes(data, narrow) - key.mistakes(data, wide)
    much_lower = 2 * by_row.min() < by_pump.min()
    return bool(clear and much_lower and wide < narrow and gained > 0.03 * TEST_PUMPS)
