"""Homework 3: the expected results, by other routes than the solution's, and the hidden inputs."""

from typing import Any

import numpy as np
from hidden_checks import Key, load, require
from numpy.random import Generator
from numpy.typing import NDArray
from public_checks import close, numbers
from scipy.optimize import brentq
from scipy.spatial.distance import cdist

NAME = "homework_3"


def gaussian_kernel(Z: NDArray, X: NDArray, gamma: float) -> NDArray:
    return np.exp(-gamma * cdist(Z, X, "sqeuclidean"))


def weighted_coefficients(G: NDArray, y: NDArray, v: NDArray, alpha: float) -> NDArray:
    """Make features whose dot products are G, and fit ridge to those."""
    values, vectors = np.linalg.eigh(G)
    features = vectors * np.sqrt(np.maximum(values, 0))
    weighted = features.T * v
    w = np.linalg.solve(weighted @ features + alpha * np.eye(len(y)), weighted @ y)
    return v * (y - features @ w) / alpha


def left_out_scores(G: NDArray, y: NDArray, pump: NDArray, alpha: float) -> NDArray:
    """Give each pump in turn the row weight zero."""
    scores = np.zeros(len(y))
    for rows in np.unique(pump)[:, None] == pump:
        scores[rows] = G[rows] @ np.linalg.solve(
            G * ~rows[:, None] + alpha * np.eye(len(y)), y * ~rows
        )
    return scores


def pump_residuals(B: NDArray, a: NDArray, pump: NDArray) -> NDArray:
    """Recover G + αI and the targets, and really fit again."""
    penalised = np.linalg.inv(B)
    y, residuals = penalised @ a, np.zeros(len(a))
    for rows in np.unique(pump)[:, None] == pump:
        rest = np.linalg.solve(penalised[~rows][:, ~rows], y[~rows])
        residuals[rows] = y[rows] - penalised[rows][:, ~rows] @ rest
    return residuals


def two_cuts(miss: float, alarm: float, visit: float) -> list[float]:
    """Search for the scores at which the cheapest action changes."""

    def costs(score: float) -> NDArray:
        return np.array([miss * (1 + score) / 2, visit, alarm * (1 - score) / 2])

    lower = brentq(lambda score: costs(score)[0] - costs(score)[1:].min(), -1, 1)
    return [lower, brentq(lambda score: costs(score)[2] - costs(score)[:2].min(), -1, 1)]


FUNCTIONS: list[Any] = [gaussian_kernel, left_out_scores, pump_residuals]
check = Key(NAME, [*FUNCTIONS, weighted_coefficients, two_cuts]).check


def points(rng: Generator, offset: float) -> tuple[NDArray, NDArray, float]:
    p = int(rng.integers(1, 5))
    origin = offset * rng.uniform(1, 2, p) * (np.arange(p) == rng.integers(p))
    Z, X = (origin + rng.normal(size=(rng.integers(1, 9), p)) for _ in range(2))
    return Z, X, rng.uniform(0.1, 1)


def recordings(rng: Generator, tidy: bool) -> tuple[NDArray, NDArray, NDArray, float]:
    """Draw G, y, pump and alpha. Tidy pumps are numbered from 0, in order, and equal in size."""
    count = int(rng.integers(3, 8))
    pump = np.repeat(np.arange(count), rng.integers(2, 5, None if tidy else count) - (not tidy))
    X = rng.normal(size=(count, 3))[pump] + rng.normal(0, 0.4, (len(pump), 3))
    G, y = gaussian_kernel(X, X, 0.3), rng.choice([-1, 1], count)[pump]
    if not tidy:
        order = rng.permutation(len(pump))
        G, y, pump = G[order][:, order], y[order], 100 + rng.permutation(900)[pump[order]]
    return G, y, pump, rng.uniform(0.1, 2)


def one_fit(rng: Generator, tidy: bool) -> tuple[NDArray, NDArray, NDArray]:
    G, y, pump, alpha = recordings(rng, tidy)
    B = np.linalg.inv(G + alpha * np.eye(len(y)))
    return B, B @ y, pump


def weighted_rows(rng: Generator, zeros: bool) -> tuple[NDArray, NDArray, NDArray, float]:
    G, y, _, alpha = recordings(rng, tidy=True)
    v = rng.uniform(0.1, 3, len(y))
    v[rng.permutation(len(y))[: 2 * zeros]] = 0
    return G, y, v, alpha


def some_costs(rng: Generator, visits: bool) -> tuple[float, float, float]:
    miss, alarm = rng.uniform(2, 50, 2)
    share = rng.uniform(0.1, 0.9) if visits else rng.uniform(1.05, 2.5)
    return miss, alarm, share * miss * alarm / (miss + alarm)


def standardised(data: dict[str, NDArray], name: str) -> NDArray:
    return (data[name] - data["X"].mean(axis=0)) / data["X"].std(axis=0)


def residuals(data: dict[str, NDArray], gamma: float, by_pump: bool) -> NDArray:
    X, y = standardised(data, "X"), data["y"]
    G = gaussian_kernel(X, X, gamma)
    if by_pump:
        return y - left_out_scores(G, y, data["pump"], float(data["alpha"]))
    H = np.linalg.solve(G + data["alpha"] * np.eye(len(y)), G)
    return (y - H @ y) / (1 - np.diag(H))


def losses(data: dict[str, NDArray], by_pump: bool) -> NDArray:
    return np.array([np.mean(residuals(data, gamma, by_pump) ** 2) for gamma in data["gammas"]])


def mistakes(data: dict[str, NDArray], gamma: float) -> int:
    X, y = standardised(data, "X"), data["y"]
    a = weighted_coefficients(
        gaussian_kernel(X, X, gamma), y, np.ones(len(y)), float(data["alpha"])
    )
    scores = gaussian_kernel(standardised(data, "X_test"), X, gamma) @ a
    return int(np.sum(np.where(scores >= 0, 1, -1) != data["y_test"]))


def check_losses(listed: Any, by_pump: bool) -> None:
    data = load(NAME)
    require(close(numbers(listed, data["gammas"].shape), losses(data, by_pump)))


def check_mistakes(count: Any, listed: Any) -> None:
    """The count must be right for the γ of the student's own losses, even if those are wrong."""
    data = load(NAME)
    own = numbers(listed, data["gammas"].shape)
    require(abs(numbers(count, ()) - mistakes(data, data["gammas"][own.argmin()])) <= 1)
