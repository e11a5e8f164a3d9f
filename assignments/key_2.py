"""Homework 2: the expected results, by other routes than the solution's, and the hidden inputs."""

from typing import Any

import numpy as np
from hidden_checks import Key, load, require
from numpy.random import Generator
from numpy.typing import NDArray
from public_checks import close, numbers
from scipy.linalg import null_space
from scipy.optimize import brentq
from scipy.spatial import ConvexHull
from scipy.stats import multivariate_normal

from lsq_helpers.solvers import design_matrix

NAME = "homework_2"
Summaries = tuple[NDArray, NDArray, NDArray]


def overall_covariance(counts: NDArray, means: NDArray, covariances: NDArray) -> NDArray:
    """Give each class 2p weighted rows that have its mean and covariance, and measure those."""
    p = np.shape(means)[1]
    steps = np.linalg.cholesky(p * np.asarray(covariances)).mT
    rows = np.concatenate([steps, -steps], axis=1) + np.asarray(means)[:, None]
    S = np.cov(rows.reshape(-1, p).T, aweights=np.repeat(counts, 2 * p), bias=True)
    return S.reshape(p, p)


def fit_from_summaries(counts: NDArray, means: NDArray, S: NDArray) -> NDArray:
    """Solve the whole normal equations."""
    right = design_matrix(means).T * counts / np.sum(counts)
    mean_row = right.sum(axis=1)
    return np.linalg.solve(np.outer(mean_row, mean_row) + np.pad(S, (1, 0)), right)


def mixture(corners: NDArray, point: NDArray) -> NDArray:
    """Compare volumes."""
    swapped = [np.where(row[:, None], point, corners) for row in np.eye(len(corners))]
    volumes = np.linalg.det([design_matrix(each) for each in swapped])
    return volumes / volumes.sum()


def inner_class(means: NDArray) -> int:
    return min(set(range(len(means))) - set(ConvexHull(means).vertices), default=-1)


def meeting_point(beta: NDArray, k: int) -> NDArray:
    others = np.delete(beta, k, axis=1)
    [row] = null_space((others - others.mean(axis=1, keepdims=True)).T, rcond=1e-10).T
    return row[1:] / row[0]


def count_limit(counts: NDArray, means: NDArray, k: int) -> float:
    """Search for the count at which class k begins to win where the others tie."""

    def lead(count: float) -> float:
        beta = round_fit(np.where(np.arange(len(counts)) == k, count, counts), means)
        scores = np.append(1, meeting_point(beta, k)) @ beta
        return scores[k] - scores[k - 1]

    return brentq(lead, 1, 2 * np.max(counts))


def qda_scores(counts: NDArray, means: NDArray, covariances: NDArray, X: NDArray) -> NDArray:
    logs = [multivariate_normal(*each).logpdf(X) for each in zip(means, covariances)]
    return np.column_stack(logs) + np.log(counts)


FUNCTIONS: list[Any] = [overall_covariance, fit_from_summaries, mixture, inner_class, count_limit]
check = Key(NAME, [*FUNCTIONS, meeting_point, qda_scores]).check


def round_fit(counts: NDArray, means: NDArray) -> NDArray:
    round_clouds = np.array([np.eye(np.shape(means)[1])] * len(counts))
    return fit_from_summaries(counts, means, overall_covariance(counts, means, round_clouds))


def same_slopes(got: NDArray, expected: NDArray, *_: Any) -> bool:
    return close(got[1:], expected[1:])


def same_differences(got: NDArray, expected: NDArray, *_: Any) -> bool:
    """A number that is added to all the scores of a row changes no prediction."""
    return np.allclose(got - got[:, :1], expected - expected[:, :1], rtol=1e-3, atol=2e-3)


def summaries(rng: Generator, equal_counts: bool = False, one_shape: bool = False) -> Summaries:
    K, p = int(rng.integers(2, 6)), int(rng.integers(1, 5))
    counts = np.full(K, rng.integers(6, 30)) if equal_counts else rng.integers(6, 60, K)
    roots = rng.normal(size=(1 if one_shape else K, p, p)) * np.ones((K, 1, 1))
    return counts, rng.normal(2, 2, (K, p)), roots @ roots.mT + 0.3 * np.eye(p)


def with_covariance(rng: Generator) -> Summaries:
    counts, means, covariances = summaries(rng)
    return counts, means, overall_covariance(counts, means, covariances)


def with_points(given: Summaries, rng: Generator) -> tuple[NDArray, ...]:
    return *given, rng.normal(2, 2, (rng.integers(6, 12), given[1].shape[1]))


def with_far_point(given: Summaries, rng: Generator) -> tuple[NDArray, ...]:
    """Add a row at which every density is rounded to 0."""
    *_, X = with_points(given, rng)
    return *given, np.vstack([X, X[0] + 300])


def corners_and_point(rng: Generator, p: int, inside: bool) -> tuple[NDArray, NDArray]:
    """Draw corners that are far from flat, and a point that is far from every side."""
    while True:
        corners, a = rng.normal(2, 3, (p + 1, p)), rng.uniform(0.4, 1, p + 1)
        if not inside:
            a[: 2 if p > 2 or rng.random() < 0.5 else 1] *= -0.3 if p > 2 else -1
        if np.linalg.cond(design_matrix(corners)) < 25 and a.sum() > 0.2:
            return corners, a @ corners / a.sum()


def some_means(rng: Generator, p: int, inside: bool = True) -> NDArray:
    while True:
        means = rng.permutation(np.vstack(corners_and_point(rng, p, inside)))
        if inside or inner_class(means) == -1:
            return means


def off_centre(rng: Generator) -> NDArray:
    """Draw four means. The inner one is not the one that is nearest to their centre."""
    while True:
        corners, _ = corners_and_point(rng, 2, inside=True)
        means = np.vstack([rng.permutation([0.7, 0.2, 0.1]) @ corners, corners])
        if np.linalg.norm(means - means.mean(axis=0), axis=1).argmin() != 0:
            return rng.permutation(means)


def one_inside(rng: Generator, p: int) -> tuple[NDArray, NDArray, int]:
    means = some_means(rng, p)
    return rng.integers(20, 500, p + 2), means, inner_class(means)


def weights_and_class(rng: Generator, p: int) -> tuple[NDArray, int]:
    counts, means, k = one_inside(rng, p)
    return round_fit(counts + 100, means), k


def mistakes(data: dict[str, NDArray]) -> dict[str, int]:
    """Count the test mistakes of the three methods, and of two usual wrong versions of LDA."""
    counts, means, covariances, X = (data[n] for n in ("counts", "means", "covariances", "X_test"))
    beta = fit_from_summaries(counts, means, overall_covariance(counts, means, covariances))
    pooled = np.array([np.average(covariances, axis=0, weights=counts)] * len(counts))
    plain = np.array([covariances.mean(axis=0)] * len(counts))
    scores = {
        "least squares": design_matrix(X) @ beta,
        "LDA": qda_scores(counts, means, pooled, X),
        "LDA, pooled without shares": qda_scores(counts, means, plain, X),
        "LDA, scored without shares": qda_scores(np.ones(len(counts)), means, pooled, X),
        "QDA": qda_scores(counts, means, covariances, X),
    }
    return {name: int(np.sum(s.argmax(axis=1) != data["y_test"])) for name, s in scores.items()}


def check_limit(limit: Any) -> None:
    data = load(NAME)
    right = count_limit(data["counts"], data["means"], inner_class(data["means"]))
    require(abs(numbers(limit, ()) - right) <= 1)


def check_mistakes(count: Any, method: str) -> None:
    require(abs(numbers(count, ()) - mistakes(load(NAME))[method]) <= 1)
