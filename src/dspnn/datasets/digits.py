"""Spoken digits as MFCCs: the embedded clips, and new recordings treated the same way."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dspnn import audio
from dspnn.audio.waveform import Array, as_samples
from dspnn.datasets.digit_bands import N_MELS, N_MFCC, band_power, cut, mean_level
from dspnn.datasets.recordings import DATA
from dspnn.errors import InputError

# The settings that the embedded clips were made with. A frame begins every 25 ms.
SR, N_FFT, HOP_LENGTH = 8000, 400, 200

MIN_SECONDS, MAX_SECONDS = 0.1, 10
SILENCE = 1e-4  # of full scale: three steps of 16-bit sound
STEADY_DB = 4  # hiss or a tone keeps within this range, and a word does not


@dataclass(frozen=True, repr=False, eq=False)
class Digits:
    """N clips, each of one spoken digit.

    Attributes
    ----------
    clips : N arrays of MFCCs, each (frames, 13); a longer word has more frames
    labels : (N,), the digit spoken in each clip
    speakers : (N,), who spoke each clip, or None if that is unknown
    description : where the clips come from
    """

    clips: list[Array]
    labels: NDArray[np.int64]
    speakers: NDArray[np.str_] | None
    description: str

    def __repr__(self) -> str:
        speakers = "unnamed" if self.speakers is None else len(set(self.speakers))
        return f"<Digits: {len(self.clips)} clips by {speakers} speakers>"


def load_digits() -> Digits:
    """The Free Spoken Digit Dataset: 3,000 clips by six men, who are not named clip by clip.

    Examples
    --------
    >>> digits = load_digits()
    >>> digits.clips[0].shape, int(digits.labels[0])
    ((14, 13), 5)
    """
    with np.load(DATA / "digits" / "mfcc.npz") as arrays:
        clips = cut(arrays["X"], arrays["lengths"])
        labels = arrays["y"]
    return Digits(clips, labels, None, (DATA / "digits" / "DATASHEET.md").read_text("utf-8"))


def digit_mfcc(y: ArrayLike, sr: int) -> Array:
    """Turn a sound, (samples,), at any rate into a clip, (frames, 13), like the embedded ones."""
    y = audio.resample(as_samples(y, mono=True), orig_sr=sr, target_sr=SR)
    return audio.mfcc(y, sr=SR, n_fft=N_FFT, hop_length=HOP_LENGTH, n_mels=N_MELS, n_mfcc=N_MFCC)


def load_digit_clip(path: str | Path) -> Array:
    """Read a recording of one digit, 0.1 to 10 seconds long, as a clip, (frames, 13)."""
    y, sr = audio.load(path, max_seconds=MAX_SECONDS)
    if len(y) < MIN_SECONDS * sr:
        raise InputError(f"{path}: too short, at {len(y) / sr:.3f} s, to hold a spoken digit")
    if np.ptp(y) < 2 * SILENCE:
        raise InputError(f"{path}: the recording is silent; was the microphone on?")
    clip = digit_mfcc(y, sr)
    # A very short clip may be all vowel, and the frames at each end are partly mirror image.
    if len(y) > sr / 2 and np.ptp(mean_level(band_power(clip))[1:-1]) < STEADY_DB:
        raise InputError(f"{path}: no speech, only a steady sound; was the microphone on?")
    return clip
