"""Precision and recall of the filler detector, beside a rule that looks only for steady sound.

    python benchmarks/fillers.py                  the embedded synthetic test speech
    python benchmarks/fillers.py FOLDER [EXTRA]   each WAV file of FOLDER, left out in turn

Each WAV file has a complete label track beside it. Those in EXTRA are only trained on.
"""

import sys
from pathlib import Path

import numpy as np

from dspnn import datasets
from dspnn.projects import fillers
from dspnn.projects.fillers.detector import FILLER, frame_classes
from dspnn.projects.fillers.features import LEVEL, MOVEMENT

SEEDS = range(5)


def network(training, seed=0, threshold=0.5):
    detector = fillers.train(training, seed=seed)
    return lambda y: detector.find(y, threshold)


def rule(training):
    """Loud and steady for long enough, with the limit that has the best F1 on `training`."""

    def steady(x, limit):
        return (x[:, LEVEL] > -20) & (x[:, MOVEMENT] < limit)

    features = [fillers.frame_features(recording.y) for recording in training]
    truth = np.concatenate([*map(frame_classes, training, map(len, features))]) == FILLER
    x = np.vstack(features)
    best = max(
        np.linspace(-1.5, 0.5, 41),
        key=lambda limit: (steady(x, limit) & truth).sum() / (steady(x, limit).sum() + truth.sum()),
    )
    return lambda y: fillers.propose(steady(fillers.frame_features(y), best))


def tally(found, labelled):
    """For each of three ways to count: right proposals, proposals, labels found, labels."""
    a, b = np.reshape(found, (-1, 1, 2)), np.reshape(labelled, (1, -1, 2))
    shared = (np.minimum(a[..., 1], b[..., 1]) - np.maximum(a[..., 0], b[..., 0])).clip(0)
    length_a, length_b = a[..., 1] - a[..., 0], b[..., 1] - b[..., 0]
    pairs = [shared > np.maximum(length_a, length_b) / 2, shared > 0]
    events = [[hit.any(1).sum(), len(found), hit.any(0).sum(), len(labelled)] for hit in pairs]
    return np.array([*events, [shared.sum(), length_a.sum(), shared.sum(), length_b.sum()]])


def measure(folds, method, **options):
    """Add up the tallies of `folds`, each a list to train on and a recording to test on."""
    return sum(tally(method(training, **options)(test.y), test.spans) for training, test in folds)


def synthetic(split, voice):
    speech = datasets.load_fillers(split, voice)
    return fillers.Labelled(speech.y, speech.spans)


def leave_one_out(folder, extra=None):
    def read(folder):
        paths = sorted(Path(folder).glob("*.wav"))
        return [fillers.load_labelled(path, path.with_suffix(".txt")) for path in paths]

    tests, always = read(folder), read(extra) if extra else []
    return [([r for r in tests if r is not test] + always, test) for test in tests]


def report(title, folds):
    print(title)
    results = {f"network, seed {seed}": measure(folds, network, seed=seed) for seed in SEEDS}
    for threshold in (0.3, 0.7, 0.9):
        results[f"threshold {threshold}"] = measure(folds, network, threshold=threshold)
    results["rule"] = measure(folds, rule)
    for name, counts in results.items():
        columns = [
            f"{way} P {right / max(found, 1e-9):.2f} R {hit / labelled:.2f}"
            for way, (right, found, hit, labelled) in zip(
                ["over half:", "any overlap:", "by time:"], counts, strict=True
            )
        ]
        right, found, _, labelled = counts[0]
        print(f"  {name:16}{right:3.0f} of {found:3.0f} for {labelled:3.0f}", *columns, sep="   ")


if __name__ == "__main__":
    if sys.argv[1:]:
        report("Each recording left out in turn", leave_one_out(*sys.argv[1:]))
    else:
        voices = ["ljspeech", "cori"]
        for title, teachers in [("The same voice", voices), ("The other voice", voices[::-1])]:
            pairs = zip(teachers, voices, strict=True)
            report(title, [([synthetic("train", a)], synthetic("test", b)) for a, b in pairs])
