"""Layers: each computes its output going forward, and applies the chain rule going backward."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from dspnn.errors import InputError
from dspnn.nn.activations import relu, sigmoid, tanh
from dspnn.nn.arrays import Array, as_floats, ones


class Layer(ABC):
    """One step of a network. `dx` always means dL/dx, the gradient of the loss L.

    A layer that learns lists its arrays in `parameter_names`. For each name, such as `W`,
    `backward` leaves the gradient under the same name with a `d` in front: `dW`.
    """

    parameter_names: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def forward(self, x: Array) -> Array:
        """Return the output y, and remember what `backward` will need."""

    @abstractmethod
    def backward(self, dy: Array) -> Array:
        """Given dL/dy for the latest `forward`, return dL/dx."""

    def backward_parameters(self, dy: Array) -> None:
        """`backward` for when nobody will read dL/dx. A layer may override it to save work."""
        self.backward(dy)


class Affine(Layer):
    """y = x @ W + b, with shapes x (N, D), W (D, M), b (M,) and y (N, M).

    One example (D,) or a batch of sequences (N, T, D) works too.
    """

    parameter_names = ("W", "b")

    def __init__(self, W: ArrayLike, b: ArrayLike) -> None:
        self.W = as_floats(W, "W")
        self.b = as_floats(b, "b")
        if self.W.ndim != 2 or self.W.size == 0 or self.b.shape != self.W.shape[1:]:
            raise InputError(
                f"W has shape {self.W.shape} and b has shape {self.b.shape}; "
                "expected (inputs, outputs) and (outputs,)"
            )
        self.dW = np.zeros(self.W.shape, np.result_type(self.W, self.b))
        self.db = np.zeros(self.b.shape, self.dW.dtype)

    def forward(self, x: Array) -> Array:
        self.x = np.asarray(x)
        try:
            y: Array = self.x @ self.W
        except ValueError:
            raise InputError(
                f"a layer was given shape {self.x.shape}; "
                f"expected {len(self.W)} values in each row, as W has shape {self.W.shape}"
            ) from None
        y += self.b
        return y

    def backward(self, dy: Array) -> Array:
        """dL/dx = dL/dy @ W.T"""
        self.backward_parameters(dy)
        dx: Array = dy @ self.W.T
        return dx

    def backward_parameters(self, dy: Array) -> None:
        """dL/dW = x.T @ dL/dy, and dL/db = ones @ dL/dy, which is the sum of the rows."""
        dtype = self.dW.dtype
        x, dy = np.asarray(self.x, dtype), np.asarray(dy, dtype)
        if x.ndim != 2:  # Every step of every sequence counts as a row.
            x, dy = x.reshape(-1, len(self.W)), dy.reshape(-1, len(self.b))
        # `a.dot(b, out=c)` is `a @ b`, written straight into the network's buffer of gradients.
        x.T.dot(dy, out=self.dW)
        ones(len(dy), dtype).dot(dy, out=self.db)


class ReLU(Layer):
    """Pass positive values and block the rest."""

    def forward(self, x: Array) -> Array:
        self.y = relu(x)
        return self.y

    def backward(self, dy: Array) -> Array:
        """dL/dx = dL/dy where x > 0, otherwise 0"""
        return dy * (self.y > 0)


class Sigmoid(Layer):
    """Squash each value into (0, 1)."""

    def forward(self, x: Array) -> Array:
        self.y = sigmoid(x)
        return self.y

    def backward(self, dy: Array) -> Array:
        """dL/dx = dL/dy * y * (1 - y)"""
        dx: Array = dy * self.y * (1 - self.y)
        return dx


class Tanh(Layer):
    """Squash each value into (-1, 1)."""

    def forward(self, x: Array) -> Array:
        self.y = tanh(x)
        return self.y

    def backward(self, dy: Array) -> Array:
        """dL/dx = dL/dy * (1 - y²)"""
        dx: Array = dy * (1 - self.y**2)
        return dx
