"""What a project must say about its kind of file, and the examples that it learns from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dspnn.nn import Array


class Examples(NamedTuple):
    """N items, each with an index into `classes`, (N,), and the name of its group, (N,).

    Items of one group, such as an artist's tracks, are too alike to test each other.
    If the classes are well enough understood, `synthesise` makes a new item for a label.
    Such items are trained on, and never tested.
    """

    items: list[Array]
    labels: Array
    classes: list[str]
    groups: Array
    grouped_by: str
    synthesise: Callable[[int, np.random.Generator], Array] | None = None


@dataclass(frozen=True, kw_only=True)
class Task:
    """An *item* is what is kept of one file. It gives the network several rows of inputs,
    such as the clips of a track, and the probabilities of those rows are averaged.
    """

    name: str  # as in the command
    recipe: str  # change it whenever the inputs change, so that older models are refused
    embedded: Callable[[], Examples]
    read: Callable[[Path], Array]  # a file's item, or an InputError
    inputs: Callable[[Array], Array]  # an item's rows, (rows, D)
    vary: Callable[[Array, np.random.Generator], Array]  # another item of the same class
    shortcut: Callable[[Array], float]  # one number that a network must beat
    shortcut_name: str
    row_name: str
    one_scale: bool  # whether all the inputs share a unit, as pixels do
    hidden: int
    draws: int  # the fewest rows of each class in an epoch
    epochs: int
    noise: float  # added to the standardised inputs in training
    inputs_name: str = ""  # tells a task from its `alternative`
    alternative: "Task | None" = None  # other inputs, for classes that these cannot tell apart

    @property
    def shipped_model(self) -> Path:
        return Path(__file__).parents[1] / "models" / f"{self.name}.safetensors"
