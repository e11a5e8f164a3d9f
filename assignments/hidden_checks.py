"""Compare a student's functions with an assignment's key. No message tells an expected value."""

import hashlib
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any
from unittest.mock import patch

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from public_checks import call, close, numbers

TRIALS = 15
#: Draws the arguments of one trial.
Inputs = Callable[[Generator], tuple]
#: Given the student's result, the key's result and the arguments, tells if the first is right.
Accept = Callable[..., bool]


def load(name: str) -> dict[str, NDArray]:
    """Read the assignment's data again, because the student may have changed the variables."""
    with np.load(f"{name}_data.npz") as data:
        return dict(data)


def agrees(got: NDArray, expected: NDArray, *_: Any) -> bool:
    """Accept the key's result, allowing for rounding."""
    return close(got, expected)


def require(condition: Any) -> None:
    """Fail the test unless ``condition`` holds."""
    if not condition:
        raise AssertionError("The answer is not right.")


class Key:
    """The right functions of the assignment ``name``, in the order of its questions."""

    def __init__(self, name: str, functions: Sequence[Callable]) -> None:
        self.name = name
        self.functions = {function.__name__: function for function in functions}

    def check(self, env: dict, function: str, inputs: Inputs, accept: Accept = agrees) -> None:
        """Try the student's ``function``, from the variables ``env`` of their notebook.

        If it fails, try again with the key's versions of the earlier functions, so that one
        mistake does not lose marks twice.
        """
        names = list(self.functions)
        earlier = {name: self.functions[name] for name in names[: names.index(function)]}
        try:
            self._try(env.get(function), self.functions[function], inputs, accept)
        except AssertionError:
            with patch.dict(env, earlier):
                self._try(env.get(function), self.functions[function], inputs, accept)

    def _try(self, answer: Any, right: Callable, inputs: Inputs, accept: Accept) -> None:
        # The data come from the lecturer's seed, and so these inputs do too.
        digest = hashlib.sha256(load(self.name)["X_test"].tobytes()).digest()
        rng = np.random.default_rng(list(digest))
        for _ in range(TRIALS):
            arguments = inputs(rng)
            expected = np.asarray(right(*arguments), dtype=float)
            got = numbers(call(answer, deepcopy(list(arguments))), expected.shape)
            require(accept(got, expected, *arguments))
