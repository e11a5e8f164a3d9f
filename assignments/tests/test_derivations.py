"""The results in the marking schemes, against real fits."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.kernel_ridge import KernelRidge

from lsq_helpers.solvers import design_matrix


def fit(X, Y):
    return np.linalg.lstsq(design_matrix(X), Y)[0]


def rss(X, y):
    return np.sum((y - design_matrix(X) @ fit(X, y)) ** 2)


@pytest.mark.parametrize("h", [0.5, 3])
def test_the_gains_of_the_daylight_pair(h):
    y, e = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    assert 4 - rss(h * e, y) == pytest.approx(0)
    assert 4 - rss(h * e - y, y) == pytest.approx(4 / (h**2 + 1))
    assert rss(np.c_[h * e, h * e - y], y) == pytest.approx(0)


@pytest.mark.parametrize("seed", range(10))
def test_the_inner_class_can_win_exactly_above_the_limit(seed):
    rng = np.random.default_rng(seed)
    p = 1 + seed % 3
    corners, a = rng.normal(0, 5, (p + 1, p)), rng.dirichlet([3] * (p + 1))
    counts = rng.integers(20, 200, p + 1)
    limit = 1 / np.sum(a / counts)
    for count in int(limit), int(limit) + 1:
        y = np.repeat(np.arange(p + 2), [count, *counts])
        X = rng.exponential(size=(len(y), p))
        for k, mean in enumerate([a @ corners, *corners]):
            X[y == k] += mean - X[y == k].mean(axis=0)
        beta = fit(X, np.eye(p + 2)[y])
        behind = (beta[:, 1:] - beta[:, :1]).T
        # The largest lead that class 0 has at any point.
        limits = np.c_[behind[:, 1:], np.ones(p + 1)], -behind[:, 0]
        lead = -linprog([0] * p + [-1], *limits, bounds=(None, None)).fun
        assert (lead > 1e-9) == (count > limit)


@pytest.mark.parametrize("narrow", [330, 340, 700])
def test_where_the_narrow_class_wins_under_qda(narrow):
    h, share = 4, narrow / 1000
    x = np.append(np.tile([-1, 1], narrow * 50), np.tile([-2, 2], (1000 - narrow) * 50))
    model = QuadraticDiscriminantAnalysis().fit(x[:, None], np.abs(x) - 1)
    grid = np.linspace(-4, 4, 81)
    wins = grid**2 < 2 * h / (h - 1) * np.log(share * np.sqrt(h) / (1 - share))
    assert np.array_equal(model.predict(grid[:, None]) == 0, wins)
    assert wins.any() == (share > 1 / 3)


def test_the_left_out_scores_of_exact_copies():
    X, y = np.array([[0.0]] * 4 + [[50.0]]), np.array([1, 1, 1, 1, -1])
    for left_out, squared in (1, 1 / 49), (4, 1):
        model = KernelRidge(kernel="rbf", gamma=1, alpha=0.5).fit(X[left_out:], y[left_out:])
        assert (1 - model.predict(X[:1])[0]) ** 2 == pytest.approx(squared)


def test_the_steps_to_the_left_out_residuals_of_a_pump():
    rng = np.random.default_rng(0)
    X, y, out = rng.normal(size=(7, 2)), rng.choice([-1, 1], 7), np.isin(range(7), [2, 5])
    model = KernelRidge(kernel="rbf", gamma=0.3, alpha=0.5).fit(X[~out], y[~out])
    c, e = np.zeros(7), out * (y - model.predict(X))
    c[~out] = model.dual_coef_
    penalised = np.exp(-0.3 * np.sum((X[:, None] - X) ** 2, axis=2)) + 0.5 * np.eye(7)
    B = np.linalg.inv(penalised)
    assert penalised @ c == pytest.approx(y - e)
    assert B[out][:, out] @ e[out] == pytest.approx((B @ y)[out])
