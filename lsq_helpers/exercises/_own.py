"""Exercises that a lecturer adds from a notebook."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from ._exercise import EXERCISES, RIGHT
from ._judge import TRIALS, Trials, same

OWN_EXERCISES: dict[str, Trials] = {}


def add_exercise(
    name: str,
    inputs: Callable[[np.random.Generator], tuple],
    answer: Callable[..., Any],
    mistakes: Mapping[str, Callable[..., Any]] | None = None,
) -> None:
    """Let ``check`` judge a function called ``name``.

    Every result is computed now, so later cells cannot change the exercise. To change it, call
    this again with the same name.

    Parameters
    ----------
    name : str
        The name of the student's function. It cannot be that of an exercise in the course.
    inputs : function
        Takes a NumPy random generator, and returns a tuple of arguments: numbers and arrays.
        It is called 60 times. Vary every size, and let some inputs be small enough to work by hand.
    answer : function
        Takes those arguments, and returns the right number or array.
    mistakes : dict, optional
        For each hint, a function that makes the mistake which calls for that hint.

    Raises
    ------
    ValueError
        If the definition is faulty. The message says where.
    """
    try:
        OWN_EXERCISES[name] = _work_out(name, inputs, answer, {} if mistakes is None else mistakes)
    except ValueError as error:
        fault = f"The definition of the exercise {name!r} is faulty, and not any student's answer"
        raise ValueError(f"{fault}: {error}") from error.__cause__


def _work_out(name: str, inputs: Callable, answer: Callable, mistakes: Mapping) -> Trials:
    if not (isinstance(name, str) and name.isidentifier()):
        raise ValueError("its first argument must be a name for a function, in quotes.")
    if name in EXERCISES:
        raise ValueError("the course has an exercise of this name. Choose another.")
    if not isinstance(mistakes, Mapping) or not all(isinstance(hint, str) for hint in mistakes):
        raise ValueError("`mistakes` must be a dictionary, as in {'A hint.': function}.")
    rng = np.random.default_rng(0)
    trials = [deepcopy(_call(inputs, "`inputs`", rng)) for _ in range(TRIALS)]
    if not all(isinstance(given, tuple) and all(map(_is_numeric, given)) for given in trials):
        raise ValueError(
            "`inputs` must return a tuple of numbers and arrays, as in (X, y) or (X,)."
        )

    results = {RIGHT: _results(answer, "`answer`", trials)}
    if not all(np.isfinite(result).all() for result in results[RIGHT]):
        raise ValueError("`answer` returns nan or inf for some inputs.")
    if not all(map(same, results[RIGHT], _results(answer, "`answer`", trials))):
        raise ValueError("`answer` gives different results for the same inputs.")
    for hint, mistake in mistakes.items():
        wrong = _results(mistake, f"the mistake {hint!r}", trials)
        for other, known in results.items():
            if hint == other or all(map(same, wrong, known)):
                twin = "`answer`" if other == RIGHT else f"the mistake {other!r}"
                raise ValueError(f"no input tells the mistake {hint!r} from {twin}.")
        results[hint] = wrong
    by_trial = [dict(zip(results, each)) for each in zip(*results.values())]
    return Trials(list(inspect.signature(answer).parameters), trials, by_trial)


def _results(function: Callable, role: str, trials: list[tuple]) -> list[np.ndarray]:
    results = [_call(function, role, *deepcopy(given)) for given in trials]
    if not all(map(_is_numeric, results)):
        raise ValueError(f"{role} must return one number, or one array of numbers.")
    return [np.array(result, dtype=float) for result in results]


def _call(function: Callable, role: str, *arguments: Any) -> Any:
    if not inspect.isfunction(function):
        raise ValueError(f"{role} must be a function, written with def or lambda.")
    try:
        return function(*arguments)
    except Exception as error:
        raise ValueError(f"{role} raised {type(error).__name__}: {error}") from error


def _is_numeric(value: Any) -> bool:
    try:
        return np.asarray(value).dtype.kind in "biuf"
    except ValueError:  # The rows have different lengths.
        return False
