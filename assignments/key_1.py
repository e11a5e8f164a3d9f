"""Homework 1: the expected results, by other routes than the solution's, and the hidden inputs."""

from itertools import combinations
from typing import Any

import numpy as np
from hidden_checks import Key, load, require
from numpy.random import Generator
from numpy.typing import NDArray
from public_checks import numbers
from scipy.linalg import null_space, orth

from lsq_helpers.solvers import design_matrix

NAME = "homework_1"


def new_part(X: NDArray, z: NDArray) -> NDArray:
    basis = orth(design_matrix(X), rcond=1e-10)
    return z - basis @ (basis.T @ z)


def smallest_rss(X: NDArray, y: NDArray) -> float:
    return float(np.sum(new_part(X, y) ** 2))


def spare(X: NDArray) -> NDArray:
    return np.linalg.norm(null_space(design_matrix(X), rcond=1e-10)[1:], axis=1) > 1e-7


def gains(X: NDArray, Z: NDArray, y: NDArray) -> NDArray:
    return smallest_rss(X, y) - np.array([smallest_rss(np.c_[X, z], y) for z in Z.T])


def choose(X: NDArray, y: NDArray, count: int) -> list[int]:
    chosen: list[int] = []
    for _ in range(count):
        left = [j for j in range(X.shape[1]) if j not in chosen]
        chosen.append(min(left, key=lambda j: smallest_rss(X[:, [*chosen, j]], y)))
    return chosen


check = Key(NAME, [smallest_rss, spare, new_part, gains, choose]).check


def are_columns(listed: NDArray, X: NDArray) -> bool:
    return len(set(listed)) == len(listed) and set(listed) <= set(range(X.shape[1]))


def is_greedy(got: NDArray, _: Any, X: NDArray, y: NDArray, count: int) -> bool:
    """Accept any way of breaking a tie."""
    if not are_columns(got, X):
        return False
    steps = [(gains(X[:, got[:t].astype(int)], X, y), int(got[t])) for t in range(count)]
    return all(gain[j] >= gain.max() - 1e-3 for gain, j in steps)


def independent(rng: Generator, p: int | None = None) -> tuple[NDArray, NDArray]:
    """Draw columns that overlap, and targets. Eighths keep a later dependence exact."""
    p = int(rng.integers(1, 6)) if p is None else p
    N = int(rng.integers(20, 40))
    y = rng.permutation(np.where(np.arange(N) < rng.integers(6, N - 6), 1, -1))
    X = rng.normal(size=(N, p)) + rng.normal(size=(N, 1)) + np.outer(y, rng.normal(size=p))
    return np.round(8 * (X + rng.integers(-3, 4, p))) / 8, y


def no_columns(rng: Generator) -> tuple[NDArray, NDArray]:
    return independent(rng, p=0)


def with_sum(rng: Generator) -> tuple[NDArray, NDArray]:
    X, y = independent(rng, p=int(rng.integers(3, 6)))
    return rng.permutation(np.c_[X, X[:, 0] + rng.integers(-2, 3) * X[:, 1]], axis=1), y


def dependent(rng: Generator) -> tuple[NDArray, NDArray]:
    """Add a fixed total and a constant. Both dependences include the column of ones."""
    X, y = independent(rng, p=int(rng.integers(3, 6)))
    more = np.c_[X, 10 - X[:, 0] - X[:, 1], np.full(len(X), rng.integers(3))]
    return rng.permutation(more, axis=1), y


def with_column(table: tuple[NDArray, NDArray], rng: Generator) -> tuple[NDArray, NDArray]:
    X, y = table
    return X, y + rng.normal(2, 1, len(y))


def new_candidates(rng: Generator) -> tuple[NDArray, NDArray, NDArray]:
    X, y = independent(rng, p=int(rng.integers(4, 8)))
    have = rng.integers(1, 4)
    return X[:, :have], X[:, have:], y


def tiny_candidates(rng: Generator) -> tuple[NDArray, NDArray, NDArray]:
    """Change the units, so that a fixed limit of 1e-12 takes each new part for zero."""
    X, Z, y = new_candidates(rng)
    return X, Z / 2**24, y


def old_candidates(rng: Generator) -> tuple[NDArray, NDArray, NDArray]:
    X, Z, y = new_candidates(rng)
    more = np.c_[Z, X[:, 0], 3 - X.sum(axis=1), np.full(len(X), rng.integers(3))]
    return X, rng.permutation(more, axis=1), y


def mistakes(data: dict[str, NDArray], sensors: Any) -> int:
    A, A_test = (design_matrix(data[name][:, sensors]) for name in ("X", "X_test"))
    scores = A_test @ np.linalg.lstsq(A, data["y"])[0]
    return int(np.sum(np.where(scores >= 0, 1, -1) != data["y_test"]))


def pairs_in_order(X: NDArray, y: NDArray) -> list[tuple[int, int]]:
    return sorted(combinations(range(X.shape[1]), 2), key=lambda j: smallest_rss(X[:, j], y))


def check_three(three: Any) -> None:
    data = load(NAME)
    require(is_greedy(numbers(three, (3,)), None, data["X"], data["y"], 3))


def check_pair(pair: Any) -> None:
    data = load(NAME)
    require(tuple(sorted(numbers(pair, (2,)))) == pairs_in_order(data["X"], data["y"])[0])


def check_mistakes(count: Any, sensors: Any, size: int) -> None:
    """The count must be right for the student's own sensors, even if those are wrong."""
    data, listed = load(NAME), numbers(sensors, (size,))
    require(are_columns(listed, data["X"]))
    require(numbers(count, ()) == mistakes(data, listed.astype(int)))


def trap_rss(X_trap: Any, *columns: int) -> float:
    y = load(NAME)["y_small"]
    return smallest_rss(numbers(X_trap, (len(y), 3))[:, columns], y)


def check_trap_pair(X_trap: Any) -> None:
    require(trap_rss(X_trap, 1, 2) < 0.01 and min(trap_rss(X_trap, 1), trap_rss(X_trap, 2)) > 4)


def check_trap(X_trap: Any) -> None:
    check_trap_pair(X_trap)
    require(trap_rss(X_trap, 0) < 4 and min(trap_rss(X_trap, 0, 1), trap_rss(X_trap, 0, 2)) > 0.5)
