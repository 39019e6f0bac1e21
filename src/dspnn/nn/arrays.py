"""Turning what the caller gave into arrays and settings that are safe to compute with."""

import math
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dspnn.errors import InputError

Array = NDArray[Any]


def as_array(values: ArrayLike, name: str) -> Array:
    """An array of real numbers: floats, integers or booleans."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} has rows of different lengths; expected equal lengths") from None
    if array.dtype.kind not in "fiub":
        hint = " (for a spectrum, take np.abs)" if array.dtype.kind == "c" else ""
        raise InputError(f"{name} holds {array.dtype.name} values; expected real numbers{hint}")
    return array


def as_floats(values: ArrayLike, name: str = "x") -> Array:
    """Floats keep their precision and are not copied. Integers become float64."""
    array = as_array(values, name)
    return array if array.dtype.kind == "f" else array.astype(np.float64)


def as_finite(values: ArrayLike, name: str, dtype: np.dtype[Any]) -> Array:
    """An array of `dtype` that is not empty and holds no NaN or infinity."""
    array = as_array(values, name)
    if array.size == 0 or array.ndim == 0:
        raise InputError(f"{name} has shape {array.shape}; expected at least one row of values")
    # A NaN spreads to min and max, so these two find it without a mask as large as the data.
    largest = np.finfo(dtype).max
    if not (-largest <= array.min() and array.max() <= largest):
        culprit = array[~(np.abs(array) <= largest)][0]
        raise InputError(f"{name} contains {culprit}; expected finite {dtype} numbers")
    return array.astype(dtype, copy=False)


def as_labels(labels: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Class indices (N,), one for each row of scores or probabilities of this `shape`, (N, C)."""
    labels = as_array(labels, "labels")
    if not shape or 0 in shape:
        raise InputError(f"the scores have shape {shape}; expected (examples, classes), not empty")
    if labels.shape != shape[:-1]:
        hint = " (if they are one-hot, use labels.argmax(axis=-1))" if labels.shape == shape else ""
        raise InputError(
            f"labels has shape {labels.shape}; "
            f"expected {shape[:-1]}, one class index for each example{hint}"
        )
    if labels.dtype.kind == "f":
        raise InputError(
            f"labels holds {labels.dtype} values; expected integer class indices "
            "(use labels.astype(int), or SquaredErrorLoss to predict quantities)"
        )
    labels = labels.astype(np.intp, copy=False)
    # NumPy would read a label of -1 as "the last class" and carry on. Without its sign it is huge.
    worst = labels.item(labels.view(np.uintp).argmax())
    if not 0 <= worst < shape[-1]:
        raise InputError(
            f"labels contains {worst}; expected 0 to {shape[-1] - 1}, one class for each output"
        )
    return labels


@lru_cache(maxsize=16)  # batch after batch has the same size
def ones(count: int, dtype: np.dtype[Any]) -> Array:
    """A shared row of ones. A product with it is a sum, and quicker than `sum` on small arrays."""
    row = np.ones(count, dtype)
    row.flags.writeable = False
    return row


def check_integer(value: object, name: str, minimum: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < minimum:
        raise InputError(f"{name} is {value!r}; expected an integer of at least {minimum}")


def check_positive(value: object, name: str) -> None:
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise InputError(f"{name} is {value!r}; expected a finite number above 0")
