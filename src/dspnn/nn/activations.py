"""The nonlinear functions between layers. Each returns a new array shaped like its input."""

import numpy as np
from numpy.typing import ArrayLike

from dspnn.errors import InputError
from dspnn.nn.arrays import Array, as_floats


def step(x: ArrayLike) -> Array:
    """1 where x > 0, otherwise 0."""
    y: Array = np.heaviside(as_floats(x), 0)
    return y


def sigmoid(x: ArrayLike) -> Array:
    """1 / (1 + exp(-x))"""
    # Far below zero exp(-x) overflows to infinity, and 1 / infinity is the right answer: 0.
    with np.errstate(over="ignore"):
        y: Array = 1 / (1 + np.exp(-as_floats(x)))
    return y


def tanh(x: ArrayLike) -> Array:
    """(exp(x) - exp(-x)) / (exp(x) + exp(-x))"""
    y: Array = np.tanh(as_floats(x))
    return y


def relu(x: ArrayLike) -> Array:
    """max(x, 0)"""
    x = as_floats(x)
    # NumPy compares two arrays several times as fast as an array and one number.
    y: Array = np.maximum(x, np.zeros(x.shape, x.dtype))
    return y


def softmax(x: ArrayLike) -> Array:
    """exp(x) / sum(exp(x)) along the last axis: scores (..., C) to probabilities (..., C).

    >>> softmax([0.3, 2.9, 4.0]).round(3)
    array([0.018, 0.245, 0.737])
    """
    x = as_floats(x)
    if x.ndim == 0 or x.shape[-1] == 0:
        raise InputError(f"x has shape {x.shape}; expected one score for each class")
    # A shift cancels in the ratio, and this one keeps exp from overflowing.
    y: Array = np.exp(x - x.max(axis=-1, keepdims=True))
    y /= y.sum(axis=-1, keepdims=True)
    return y
