"""Neural networks in plain NumPy, written to be read.

A good order: activations, losses, layers, network, optimizers, gradients, training.
Rows are examples throughout: a batch of N examples with D features has shape (N, D).
"""

from dspnn.nn.activations import relu, sigmoid, softmax, step, tanh
from dspnn.nn.arrays import Array
from dspnn.nn.gradients import gradient_check, numerical_gradient
from dspnn.nn.layers import Affine, Layer, ReLU, Sigmoid, Tanh
from dspnn.nn.losses import (
    Loss,
    SoftmaxWithLoss,
    SquaredErrorLoss,
    cross_entropy,
    sum_squared_error,
)
from dspnn.nn.network import Network, mlp
from dspnn.nn.optimizers import SGD, Adam, Optimizer
from dspnn.nn.storage import SavedModel, load, save
from dspnn.nn.training import DivergenceError, History, divergence_guard, fit
from dspnn.threads import threads_for

__all__ = [
    "SGD",
    "Adam",
    "Affine",
    "Array",
    "DivergenceError",
    "History",
    "Layer",
    "Loss",
    "Network",
    "Optimizer",
    "ReLU",
    "SavedModel",
    "Sigmoid",
    "SoftmaxWithLoss",
    "SquaredErrorLoss",
    "Tanh",
    "cross_entropy",
    "divergence_guard",
    "fit",
    "gradient_check",
    "load",
    "mlp",
    "numerical_gradient",
    "relu",
    "save",
    "sigmoid",
    "softmax",
    "step",
    "sum_squared_error",
    "tanh",
    "threads_for",
]
