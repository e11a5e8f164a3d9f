"""A public test warns of each edge that a natural answer fails on."""

from contextlib import chdir

import pytest

pytest.importorskip("otter", reason="the homework extra is not installed")

from masters import Master, as_cell
from term_data import write_data
from tried_answers import ANSWERS

#: The question, words that find one of its tried answers, and words of the warning.
WARNINGS = {
    "1": [
        ("q1", "least_squares(X, y).rss", "X has no columns"),
        ("q5", "u @ u > 1e-12", "only because z is small"),
        ("q7", "/= 2000", "not their share"),
    ],
    "2": [("q4", "np.argmin(np.sum", "near the centre"), ("q8", "np.exp", "Do not use np.exp")],
    "3": [
        ("q1", "X.mean(), X", "each feature separately"),
        ("q2", "np.concatenate", "the place of its own row"),
        ("q4", "np.concatenate", "the place of its own row"),
        ("q5", "len(y) *", "mean, not the sum"),
        ("q5", "/= 2000", "not their share"),
        ("q7", "1 / v", "has the coefficient 0"),
        ("q7", "(G * v).T", "multiply y too"),
        ("q7", "solve(G + alpha", "rows of G too"),
        ("q7", "v**0.5", "by its √v too"),
        ("q8", "return 2 * visit", "never the cheapest"),
    ],
}


@pytest.mark.parametrize("number", WARNINGS)
def test_a_public_test_warns_before_points_are_lost(number, tmp_path):
    master = Master(number, tmp_path)
    with chdir(tmp_path):
        write_data(master.name, 0)
        solved = master.run(master.solution)
        for name, code, words in WARNINGS[number]:
            [answer] = [answer for _, answer in ANSWERS[number][name] if code in answer]
            test = master.test_answer(name, as_cell(master.answers[name], answer), solved)
            assert words in test.summary(public_only=True)
