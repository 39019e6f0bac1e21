"""How wrong an answer is, as one number, and the layers where backpropagation starts."""

import math
from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from dspnn.errors import InputError
from dspnn.nn.activations import softmax
from dspnn.nn.arrays import Array, as_floats, as_labels


def sum_squared_error(y: ArrayLike, t: ArrayLike) -> float:
    """sum((y - t)²) / 2, for outputs `y` and targets `t` of the same shape."""
    y = as_floats(y, "y")
    error = y - _as_targets(t, y.shape)
    return float(np.vdot(error, error)) / 2


def cross_entropy(p: ArrayLike, labels: ArrayLike) -> float:
    """The mean of -log(p[n, labels[n]]), for probabilities (N, C) and class indices (N,)."""
    p = as_floats(p, "p")
    true_class = _true_class(labels, p.shape)
    if p.min() < 0 or p.max() > 1 + 1e-6:
        raise InputError(
            f"p runs from {p.min():g} to {p.max():g}; "
            "expected probabilities from 0 to 1 (apply softmax to scores first)"
        )
    return _mean_surprise(p.take(true_class))


class Loss(ABC):
    """The end of the graph: `forward` gives the loss L, and `backward` gives dL/dscores."""

    @abstractmethod
    def forward(self, scores: Array, labels: ArrayLike) -> float:
        """The mean loss over a batch of scores (N, C)."""

    @abstractmethod
    def backward(self) -> Array:
        """dL/dscores, (N, C), for the latest batch."""


class SoftmaxWithLoss(Loss):
    """Softmax, then cross-entropy: for classification. Labels are class indices (N,)."""

    def forward(self, scores: Array, labels: ArrayLike) -> float:
        scores = as_floats(scores, "scores")
        self.true_class = _true_class(labels, scores.shape)
        # Stored column by column, the same numbers let NumPy reduce all the short rows at once.
        self.y = np.ascontiguousarray(softmax(np.asfortranarray(scores)))
        self.p = self.y.take(self.true_class)
        return _mean_surprise(self.p)

    def backward(self) -> Array:
        """dL/dscores = (y - t) / N, where t is 1 at the true class and 0 elsewhere."""
        dscores = self.y.copy()
        dscores.put(self.true_class, self.p - 1)
        dscores /= self.p.size
        return dscores


class SquaredErrorLoss(Loss):
    """The mean over rows of half the squared error: for regression. Labels are targets (N, C)."""

    def forward(self, scores: Array, labels: ArrayLike) -> float:
        scores = as_floats(scores, "scores")
        if scores.ndim == 0 or scores.size == 0:
            raise InputError(f"the scores have shape {scores.shape}; expected at least one row")
        self.error = np.subtract(scores, _as_targets(labels, scores.shape), dtype=scores.dtype)
        return float(np.vdot(self.error, self.error)) / 2 / _rows(self.error)

    def backward(self) -> Array:
        """dL/dscores = (y - t) / N"""
        dscores: Array = self.error / _rows(self.error)
        return dscores


def _rows(scores: Array) -> int:
    """N for a batch (N, C), and N * T for a batch of sequences (N, T, C)."""
    return scores.size // int(scores.shape[-1])


def _true_class(labels: ArrayLike, shape: tuple[int, ...]) -> Array:
    """Where each row's true class lies, counting straight through the rows: n * C + labels[n]."""
    places: Array = as_labels(labels, shape) + _row_starts(shape)
    return places


@lru_cache(maxsize=8)  # batch after batch has the same shape
def _row_starts(shape: tuple[int, ...]) -> Array:
    return np.arange(0, math.prod(shape), shape[-1]).reshape(shape[:-1])


def _mean_surprise(p: Array) -> float:
    """The mean of -log(p). A floor at the smallest normal float keeps log(0) out."""
    return (0 - float(np.log(np.maximum(p, np.finfo(p.dtype).tiny)).sum())) / p.size


def _as_targets(t: ArrayLike, shape: tuple[int, ...]) -> Array:
    t = as_floats(t, "the array of targets")
    # Broadcasting (N, 1) against (N,) would silently compare every output with every target.
    if t.shape != shape:
        raise InputError(f"the targets have shape {t.shape}; expected {shape}, like the outputs")
    return t
