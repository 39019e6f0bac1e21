"""Training a classifier, asking it, and keeping it in a file."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dspnn import nn
from dspnn.errors import InputError
from dspnn.nn import Array
from dspnn.projects.classifier.task import Examples, Task

VARIATIONS = 8_000  # in all: the more examples there are, the fewer variations each one needs
SYNTHETIC = 3_000  # items of each class, where they can be made


class Classifier(NamedTuple):
    """A network, with all that is needed to use it as it was trained."""

    task: Task
    classes: list[str]
    net: nn.Network
    centre: Array
    spread: Array

    def row_probabilities(self, item: Array) -> Array:
        """(rows, C): each clip of a track, or each view of a galaxy, judged alone."""
        return self.judge(self.task.inputs(item))

    def judge(self, rows: Array) -> Array:
        """Inputs, (rows, D), to probabilities, (rows, C)."""
        return nn.softmax(self.net.predict((rows - self.centre) / self.spread))

    def probabilities(self, item: Array) -> Array:
        """(C,), in the order of `classes`."""
        p: Array = self.row_probabilities(item).mean(axis=0)
        return p

    def save(self, path: Path) -> None:
        notes = {"recipe": self.task.recipe, "classes": json.dumps(self.classes)}
        nn.save(path, self.net, extras={"centre": self.centre, "spread": self.spread}, notes=notes)


class Source(NamedTuple):
    """Something to learn from: one array, (rows, D), for each of the `labels`."""

    rows: list[Array]
    labels: Array


def load(task: Task, path: Path | None = None) -> Classifier:
    """The classifier in `path`, or the one that comes with the course."""
    net, extras, notes = nn.load(path or task.shipped_model)
    if task.alternative and notes.get("recipe") == task.alternative.recipe:
        task = task.alternative
    if notes.get("recipe") != task.recipe:
        raise InputError(
            f"{path} was trained on other inputs ({notes.get('recipe', 'unnamed')}); "
            f"expected {task.recipe}, as `dspnn {task.name} train` makes"
        )
    return Classifier(task, json.loads(notes["classes"]), net, extras["centre"], extras["spread"])


def train(task: Task, examples: Examples, seed: int = 0) -> Classifier:
    """Learn from all the examples."""
    return fit(task, sources_for(task, examples, seed), examples.classes, seed)


def sources_for(task: Task, examples: Examples, seed: int) -> list[Source]:
    """The real examples and then any synthetic ones. Making them takes longer than learning."""
    real = Source(varied_rows(task, examples, seed), examples.labels)
    return [real, *synthetic_sources(task, examples, seed)]


def varied_rows(task: Task, examples: Examples, seed: int) -> list[Array]:
    """For each item, the rows of several variations of it."""
    rng = np.random.default_rng(seed)
    copies = min(max(VARIATIONS // len(examples.items), 2), 32)
    return [
        np.concatenate([task.inputs(task.vary(item, rng)) for _ in range(copies)])
        for item in examples.items
    ]


def synthetic_sources(task: Task, examples: Examples, seed: int) -> list[Source]:
    """One source of synthetic items, or none if these examples have no way to make them."""
    if examples.synthesise is None:
        return []
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(examples.classes)), SYNTHETIC)
    return [Source([task.inputs(examples.synthesise(int(k), rng)) for k in labels], labels)]


def fit(task: Task, sources: list[Source], classes: list[str], seed: int) -> Classifier:
    """Learn from each of the `sources` in equal measure."""
    rng = np.random.default_rng(seed)
    draws = max(task.draws, sum(map(len, sources[0].rows)) // len(classes))
    drawn = [_draw(source, draws, rng) for source in sources]
    x, labels = map(np.concatenate, zip(*drawn, strict=True))

    centre = x.mean(axis=0)
    # Scaled alone, a pixel of dark sky would weigh as much as one in the heart of a galaxy.
    spread = (x - centre).std(axis=None if task.one_scale else 0) + 1e-3
    # Under noise, no single input can be trusted, so the network learns to weigh many.
    x = (x - centre) / spread + task.noise * rng.standard_normal(x.shape, np.float32)
    net = nn.mlp([x.shape[1], task.hidden, len(classes)], seed=seed)
    nn.fit(net, x, labels, optimizer=nn.Adam(0.003), epochs=task.epochs, seed=seed, progress=False)
    return Classifier(task, classes, net, centre, spread)


def _draw(source: Source, draws: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Every class is drawn equally often, or the network would learn to favour the largest."""
    x, labels = np.concatenate(source.rows), np.repeat(source.labels, list(map(len, source.rows)))
    drawn = np.concatenate(
        [rng.choice(np.flatnonzero(labels == k), draws) for k in np.unique(labels)]
    )
    return x[drawn], labels[drawn]
