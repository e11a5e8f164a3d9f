"""Programs, lessons and pickles that were made with the first release keep working."""

import inspect
import json
import pickle
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from exact import exact_fit
from sklearn.base import clone

import lsq_helpers
from lsq_helpers import read_new_rows

RELEASE = Path(__file__).parent / "release_1"
NAMES, EXPLORERS, LESSONS = (
    json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("names", "explorers", "lessons")
)
#: The one line that has been added to what they print: why lesson 09's rows were dropped.
NEW_NOTE = re.compile(r"Note: there is a missing value in 'bill_length_mm'.*\n")

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_arguments_in_their_places_with_their_defaults(name):
    today = pkgutil.resolve_name(name)
    if NAMES[name] is None:
        assert today is not None
        return
    parameters = dict(inspect.signature(today).parameters)
    order = list(parameters)
    for place, (argument, kind, default) in enumerate(NAMES[name]):
        now = parameters.pop(argument)
        if kind == "POSITIONAL_OR_KEYWORD":
            assert (now.kind.name, order.index(argument)) == (kind, place)
        if default is not None:
            assert repr(getattr(now.default, "name", now.default)) == default
    assert all(
        new.default is not new.empty or "VAR" in new.kind.name for new in parameters.values()
    )


def test_one_import_reaches_every_name_and_module():
    top = {name.removeprefix("lsq_helpers:") for name in NAMES if ":" in name and "." not in name}
    assert len(top) == 12 and top <= set(lsq_helpers.__all__) <= set(dir(lsq_helpers))
    script = "import lsq_helpers as h; print(h.datasets.DATA.name, h.tables.read_table.__name__)"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [
        b"data",
        b"read_table",
    ]
    assert not hasattr(lsq_helpers, "least_square")


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_keeps_its_controls_and_buttons(name):
    explorer = getattr(lsq_helpers, name)()
    released = EXPLORERS[name]
    assert {key: explorer.controls[key].value for key in released["controls"]} == pytest.approx(
        released["controls"]
    )
    for label in released["buttons"]:
        explorer.buttons[label].click()


@pytest.mark.filterwarnings("ignore::FutureWarning")  # From scikit-learn, about its own defaults.
@pytest.mark.parametrize("number", LESSONS)
def test_a_readers_copy_prints_what_it_did_and_its_solutions_pass(
    number, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    names = {}
    with plt.rc_context():
        for cell in LESSONS[number]["cells"]:
            exec(cell["code"], names)
            assert NEW_NOTE.sub("", capsys.readouterr().out) == cell["printed"], cell["code"]
    for solution in LESSONS[number]["solutions"]:
        exec(solution, names)
        assert ": correct" in capsys.readouterr().out, solution


a = np.array([1, 2, 3, 4, 6, 7, 8, 10])
n = np.array([3, 8, 1, 6, 7, 2, 9, 4])
y = np.array([0, 0, 0, 0, 1, 1, 1, 1])
SMALL = np.column_stack([a, n])
#: Its first column is right only for a fit that still measures from its own origin.
FAR = pd.DataFrame({"t": 1_700_000_000_000_000_000 + a, "n": n})


@pytest.fixture
def stored():
    return pickle.loads((RELEASE / "stored.pickle").read_bytes())


def test_a_stored_classifier_of_two_classes(stored):
    model = stored["two classes"]
    beta, scores, rank, _ = exact_fit(SMALL, 2 * y - 1)
    assert model.decision_function(FAR) == pytest.approx(scores[:, 0])
    assert (model.coef_[0], model.rank_) == (pytest.approx(beta[1:, 0]), rank)
    assert "".join(model.predict(FAR)) == "aaaabbbb"
    with pytest.raises(ValueError, match="order"):
        model.predict(FAR[["n", "t"]])


def test_a_stored_classifier_predicts_and_can_be_fitted_and_stored_again(stored):
    model, labels = stored["three classes"], [0, 0, 0, 1, 1, 2, 2, 2]
    scores = exact_fit(SMALL, np.eye(3, dtype=int)[labels], alpha=2)[1]
    assert repr(model) == "LeastSquaresClassifier(alpha=2.0)"
    for each in model, pickle.loads(pickle.dumps(model)), clone(model).fit(SMALL, labels):
        assert each.class_scores(SMALL) == pytest.approx(scores)


@pytest.mark.parametrize(
    ("name", "X", "Y"), [("vector fit", FAR, y), ("matrix fit", SMALL, np.eye(2, dtype=int)[y])]
)
def test_a_stored_fit(stored, name, X, Y):
    beta, scores, rank, rss = exact_fit(SMALL, Y)
    fit = stored[name]
    assert fit.predict(X) == pytest.approx(scores.reshape(Y.shape))
    assert np.atleast_2d(fit.coef) == pytest.approx(beta[1:].T)
    assert (fit.rank, fit.rss) == (rank, pytest.approx(rss))


def test_a_stored_table_still_encodes_new_rows(stored, tmp_path):
    """It was read from five rows. Their sites were east, north, south and, in a gap, west."""
    path = tmp_path / "new.csv"
    path.write_text("site,w\nSouth,2\nwest,3\neast,7\n")
    X_new = read_new_rows(path, like=stored["X"])[1]
    assert X_new.to_dict("index") == {
        0: {"w": 2, "site=north": 0, "site=south": 1},
        2: {"w": 7, "site=north": 0, "site=south": 0},
    }
