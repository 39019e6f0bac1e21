"""Rules for moving the parameters against their gradient."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from dspnn.errors import InputError
from dspnn.nn.arrays import Array, check_positive

# An update makes several passes over its arrays. A block this long stays in the processor's
# cache from the first pass to the last, where a whole network would be fetched again each time.
BLOCK = 65_536


class Optimizer(Protocol):
    """Anything with this one method can be given to `fit`."""

    def step(self, params: Array, grads: Array) -> None:
        """Update `params` (P,) in place, given `grads` (P,), which stays as it is."""


class SGD:
    """Gradient descent: params ← params - lr * grads."""

    def __init__(self, lr: float = 0.1) -> None:
        check_positive(lr, "lr")
        self.lr = float(lr)

    def step(self, params: Array, grads: Array) -> None:
        _check_pair(params, grads)
        for p, g in _blocks(params, grads):
            p -= self.lr * g


class Adam:
    """Gradient descent that finds a step size for each parameter (Kingma and Ba, 2015).

    It keeps two fading sums, each a one-pole low-pass filter:

        m ← beta1 * m + g
        v ← beta2 * v + g²
        params ← params - lr * mean(g) / (sqrt(mean(g²)) + eps)

    where each mean is its sum divided by the sum of the weights, 1 + beta + beta² + ...
    Those sums belong to one network, so make a new Adam for each.
    """

    def __init__(
        self, lr: float = 1e-3, *, beta1: float = 0.9, beta2: float = 0.999, eps: float = 1e-8
    ) -> None:
        check_positive(lr, "lr")
        check_positive(eps, "eps")
        for name, beta in ("beta1", beta1), ("beta2", beta2):
            if not isinstance(beta, int | float | np.floating) or not 0 <= beta < 1:
                raise InputError(f"{name} is {beta!r}; expected at least 0 and less than 1")
        self.lr, self.beta1, self.beta2, self.eps = map(float, (lr, beta1, beta2, eps))
        self.steps = 0

    def step(self, params: Array, grads: Array) -> None:
        _check_pair(params, grads)
        if self.steps == 0:
            self.m, self.v = np.zeros_like(params), np.zeros_like(params)
        elif params.shape != self.m.shape:
            raise InputError(
                f"params has shape {params.shape}; expected {self.m.shape}, as in earlier steps "
                "(make a new Adam for each network)"
            )
        self.steps += 1

        # Folding the two divisors into these two numbers saves passes over the arrays.
        m_weight = (1 - self.beta1**self.steps) / (1 - self.beta1)
        v_weight = (1 - self.beta2**self.steps) / (1 - self.beta2)
        lr = self.lr * math.sqrt(v_weight) / m_weight
        eps = self.eps * math.sqrt(v_weight)

        for p, g, m, v in _blocks(params, grads, self.m, self.v):
            m *= self.beta1
            m += g
            v *= self.beta2
            work = np.square(g)
            v += work
            np.sqrt(v, out=work)
            work += eps
            np.divide(m, work, out=work)
            work *= lr
            p -= work

            # As in an audio filter fed with silence, an idle weight's sums fade into denormal
            # numbers, which many processors handle very slowly. Zero them before they get there.
            if self.steps % 100 == 0:
                m *= np.abs(m) > 1e-25
                v *= v > 1e-35


def _blocks(*arrays: Array) -> Sequence[Sequence[Array]]:
    """Matching views of the arrays, a block at a time."""
    if len(arrays[0]) <= BLOCK:
        return [arrays]
    starts = range(0, len(arrays[0]), BLOCK)
    return [[array[start : start + BLOCK] for array in arrays] for start in starts]


def _check_pair(params: Array, grads: Array) -> None:
    for name, array in ("params", params), ("grads", grads):
        if not isinstance(array, np.ndarray) or array.dtype.kind != "f" or array.ndim == 0:
            given = (
                f"{array.dtype} array" if isinstance(array, np.ndarray) else type(array).__name__
            )
            raise InputError(f"{name} is a {given}; expected an array of floats, like net.{name}")
    if grads.shape != params.shape:
        raise InputError(f"grads has shape {grads.shape}; expected {params.shape}, like params")
