"""In homework 1 and 2, a public test warns of each edge that a natural answer fails on."""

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
    ],
    "2": [("q4", "np.argmin(np.sum", "near the centre"), ("q8", "np.exp", "Do not use np.exp")],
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
