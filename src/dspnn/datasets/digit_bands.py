"""MFCCs seen as mel bands again, where levels, noise and filters make physical sense."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from dspnn import audio
from dspnn.audio.waveform import Array
from dspnn.errors import InputError

Indices = NDArray[np.intp]

N_MELS, N_MFCC = 128, 13  # as the embedded clips were made
BANDS = 24  # plenty for the smooth curve that 13 cosines can draw
COSINES = audio.dct_matrix(n_mels=BANDS, n_mfcc=N_MFCC)
SCALE = (N_MELS / BANDS) ** 0.5  # a coefficient grows with the root of the number of bands
TO_BANDS, TO_MFCC = COSINES.T / SCALE, COSINES * SCALE  # bands in dB = mfccs @ TO_BANDS

CLIPS_AT_ONCE = 256  # enough to hide Python's overhead, and few enough to stay in the cache
MULTIPLICATIONS = CLIPS_AT_ONCE * 30 * N_MFCC * BANDS  # in one product, for words of 30 frames


def join(clips: Sequence[Array]) -> tuple[Array, Indices, Indices]:
    """Lay N clips end to end, so that one NumPy call works on them all.

    Returns
    -------
    frames : (all frames, 13)
    starts, lengths : (N,), each clip's first row and its number of rows
    """
    shapes = [np.asarray(clip).shape for clip in clips]
    for shape in dict.fromkeys(shapes):  # there are few different ones
        if shape[1:] != (N_MFCC,) or shape[0] == 0:
            raise InputError(
                f"a clip has shape {shape}; expected a list of (frames, {N_MFCC}) arrays"
            )
    frames = np.concatenate(clips, dtype=np.float32)
    if not np.isfinite(frames).all():
        raise InputError("a clip holds values that are NaN or infinite")
    lengths = np.array([shape[0] for shape in shapes])
    return frames, np.cumsum(lengths) - lengths, lengths


def cut(frames: Array, lengths: Indices) -> list[Array]:
    """Undo `join`."""
    return [frames[start:end] for start, end in pairwise([0, *np.cumsum(lengths).tolist()])]


def to_power(db: Array) -> Array:
    """10 ** (db / 10), in the form that NumPy computes fastest."""
    return np.asarray(np.exp(db * np.float32(np.log(10) / 10)))


def between_rows(table: Array, positions: NDArray[np.floating]) -> Array:
    """`table[positions]`, mixing two neighbouring rows where a position is not whole."""
    below = positions.astype(np.intp)
    share = (positions - below).astype(np.float32)[..., None]
    low, mixed = table.take(below, axis=0), table.take(below + 1, axis=0, mode="clip")
    mixed -= low
    mixed *= share
    mixed += low
    return mixed


def mean_level(power: Array) -> Array:
    """The level of each frame in dB, (frames,), given the power in its bands, (frames, BANDS)."""
    # As a product, the mean of many short rows is several times as quick.
    return np.asarray(10 * np.log10(power @ np.full(BANDS, 1 / BANDS, np.float32)))


def band_power(frames: Array) -> Array:
    """From MFCCs, (frames, 13), to the power in each band, (frames, BANDS)."""
    return to_power(frames @ TO_BANDS)
