"""Try a reader's function on many inputs, and say what is probably wrong with it."""

import dis
import inspect
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from copy import deepcopy
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from ._exercise import RIGHT, Exercise, Results

TRIALS = 60
NOT_ATTEMPTED = "not attempted. Replace the ... with your code, and run the cell again."
#: For words in NumPy's error messages, what they usually mean here.
ADVICE = {
    "broadcast": "Two shapes do not fit. Check axis=. To pair v with the rows, use v[:, None].",
    "mismatch": "Two shapes do not fit. Is a matrix transposed, or the column of ones missing?",
    "inhomogeneous": "To join a number b and a vector w, use np.append(b, w).",
    "truth value": "`if` tests one number. To test every entry of an array, use np.where.",
    "xor": "A square is written x**2, not x^2.",
}


class Trials(NamedTuple):
    """The names of an exercise's arguments, their values in each trial, and the known results."""

    names: list[str]
    inputs: list[tuple]
    known: list[Results]
    limited: tuple[str, ...] = ()
    allowed_calls: int = 0


def judge(answer: Callable[..., Any], exercise: Exercise) -> str:
    """Draw the inputs of one of the course's exercises, and judge ``answer`` on them."""
    rng = np.random.default_rng(0)
    trials = [exercise.inputs(rng, 1 + 6 * number // TRIALS) for number in range(TRIALS)]
    names = list(inspect.signature(exercise.results).parameters)
    with warnings.catch_warnings(action="ignore"):
        known = [exercise.results(*inputs) for inputs in trials]
    return verdict(answer, Trials(names, trials, known, exercise.limited, exercise.allowed_calls))


def verdict(answer: Callable[..., Any], exercise: Trials) -> str:
    """Return "not attempted", "correct" or "not yet", with an explanation."""
    names, trials, known = exercise.names, exercise.inputs, exercise.known
    results = []
    with warnings.catch_warnings(action="ignore"):
        for inputs in trials:
            copies = deepcopy(inputs)
            try:
                result, calls = _run(answer, copies)
            except Exception as error:
                example = _lines(dict(zip(names, inputs)))
                return f"not yet. {_explain(answer, error)}{_outside_data(answer)} Given{example}"
            if result is None or result is Ellipsis:
                # Written code uses a variable. One that only a comprehension uses is in a CELL.
                steps = " ".join(step.opname for step in dis.get_instructions(answer))
                if "FAST" in steps or "CELL" in steps:
                    return "not yet. It returns nothing. Is `return` missing?"
                return NOT_ATTEMPTED
            if not all(map(np.array_equal, inputs, copies)):
                return "not yet. It changes the arrays that it is given. Work on a copy."
            used = [name for name in calls if name in exercise.limited]
            if len(used) > exercise.allowed_calls:
                often = f" {len(used)} times" if exercise.allowed_calls else ""
                return f"not yet. It calls `{used[-1]}`{often}, which the exercise does not allow."
            try:
                results.append(np.asarray(result, dtype=float))
            except (TypeError, ValueError):
                return (
                    f"not yet. Return one number or one array, not this {type(result).__name__}. "
                    + ADVICE["inhomogeneous"] * isinstance(result, list | tuple)
                )

    wrong = [i for i in range(TRIALS) if not same(results[i], known[i][RIGHT])]
    if not wrong:
        return f"correct, on all {TRIALS} inputs."
    for each in known:
        each["The matrix is transposed."] = np.transpose(each[RIGHT])
        each["Every sign is the wrong way round."] = np.negative(each[RIGHT])
    for hint in known[0]:
        if all(same(result, each[hint]) for result, each in zip(results, known)):
            return f"not yet. {hint}"

    i = min(wrong, key=lambda i: sum(len(_text(value)) for value in trials[i]))
    got, right = results[i], np.asarray(known[i][RIGHT])
    shapes = f" The result should have shape {right.shape}, not {got.shape}."
    return (
        f"not yet. It is wrong on {len(wrong)} of {TRIALS} inputs.{_outside_data(answer)}"
        f"{shapes if got.shape != right.shape else ''} Work this one by hand:"
        + _lines(dict(zip(names, trials[i])) | {"expected": right, "your result": got})
    )


def _run(answer: Callable[..., Any], inputs: tuple) -> tuple[Any, list[str]]:
    """Return the result, and the names of the library functions that the reader's code called."""
    calls = []

    def watch(frame: FrameType, event: str, function: Any) -> None:
        inside = frame.f_globals is answer.__globals__
        from_inside = frame.f_back is not None and frame.f_back.f_globals is answer.__globals__
        if event == "c_call" and inside:
            calls.append(function.__name__)
        elif event == "call" and from_inside and not inside:
            # A decorated function runs inside another one, which holds it in a variable.
            held = [frame.f_locals.get(name) for name in frame.f_code.co_freevars]
            names = [each.__name__ for each in held if inspect.isfunction(each)]
            calls.extend({frame.f_code.co_name, *names})

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        return answer(*inputs), calls
    finally:
        sys.setprofile(before)


def _explain(answer: Callable[..., Any], error: Exception) -> str:
    """Say which line of the reader's function raised ``error``."""
    code, place = answer.__code__, "It"
    for step in traceback.extract_tb(error.__traceback__):
        if (step.filename, step.name) == (code.co_filename, code.co_name) and step.lineno:
            place = f"Line {step.lineno} of the cell" + (f", `{step.line}`," if step.line else "")
    advice = "".join(f"\n{text}" for word, text in ADVICE.items() if word in str(error))
    return f"{place} raised {type(error).__name__}: {str(error).rstrip('. ')}.{advice}"


def _outside_data(answer: Callable[..., Any]) -> str:
    """Name the notebook's numbers and arrays that the function reads."""

    def outside_names(code: CodeType) -> Iterator[str]:
        yield from (s.argval for s in dis.get_instructions(code) if s.opname == "LOAD_GLOBAL")
        for inner in filter(inspect.iscode, code.co_consts):
            yield from outside_names(inner)

    values = {name: answer.__globals__.get(name) for name in outside_names(answer.__code__)}
    data = [f"`{n}`" for n, v in values.items() if np.isscalar(v) or hasattr(v, "__len__")]
    if not data:
        return ""
    return f" It reads {' and '.join(data)} from the lesson. Use only the function's arguments."


def same(got: np.ndarray, right: Any) -> bool:
    """Tell whether two results are equal, apart from rounding."""
    return got.shape == np.shape(right) and np.allclose(got, right, 1e-6, 1e-9, equal_nan=True)


def _text(value: Any, prefix: str = "") -> str:
    digits: Any = {"float_kind": lambda number: f"{number:z.{7 if abs(number) < 1e6 else 12}g}"}
    return np.array2string(
        np.asarray(value, float), 100, None, None, ", ", prefix, formatter=digits
    )


def _lines(values: dict[str, Any]) -> str:
    return "".join(f"\n  {name} = {_text(v, f'  {name} = ')}" for name, v in values.items())
