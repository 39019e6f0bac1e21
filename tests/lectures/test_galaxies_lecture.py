"""Lecture 9's prose describes trained networks. It must stay true when they change."""

import re

from stored_lectures import read_lecture

CELLS, PRINTED = read_lecture("09_galaxies")


def numbers(pattern):
    return [float(number) for number in re.findall(pattern, PRINTED)]


def test_every_network_beats_brightness_and_the_last_three_are_close():
    [line] = re.findall(r"brightness \d+%,.*", PRINTED)
    baseline, linear, *hidden = map(int, re.findall(r"(\d+)%", line))
    assert baseline < linear < min(hidden)
    assert max(hidden) - min(hidden) <= 3 and hidden[0] == max(hidden)


def test_augmentation_steadies_the_answers():
    plain, augmented = numbers(r"(\d+) of \d+ held-out")
    assert augmented < 0.7 * plain


def test_the_plain_network_loses_most_of_a_class_and_the_shipped_one_does_not():
    exposure, zoom, *shipped = numbers(r"lowest recall at any \w+: (\d+)%")
    assert max(exposure, zoom) < 50
    assert len(shipped) == 2 and 62 < min(shipped) < 72  # "a third ... at worst"


def test_synthetic_galaxies_alone_easily_beat_the_baseline():
    [baseline] = numbers(r"brightness alone: (\d+)%")
    [synthetic] = numbers(r"synthetic galaxies alone: (\d+)%")
    assert synthetic > baseline + 10
