"""Reading a sound file a block at a time, so that it need not fit in memory."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from dspnn.audio.decoding import check_whole, open_sound
from dspnn.audio.waveform import Array, as_samples, require_counts
from dspnn.errors import InputError


class SoundStream:
    """A file that `load` could read, with its `sr`, `channels` and stated number of `samples`."""

    def __init__(self, path: str | Path, *, max_seconds: float = 3600) -> None:
        self.path, self.max_seconds = Path(path), max_seconds
        with open_sound(self.path, max_seconds) as file:
            self.sr: int = file.samplerate
            self.channels: int = file.channels
            self.samples: int = file.frames

    def blocks(self, size: int, *, mono: bool = False) -> Iterator[Array]:
        """Yield float32 (size, channels), then the rest. Damage may show only at the end.

        With `mono`, the channels are averaged, and a block is (size,).
        """
        require_counts(size=size)
        average = np.full(self.channels, 1 / self.channels, np.float32)
        samples_read = 0
        with open_sound(self.path, self.max_seconds) as file:
            read = partial(file.read, dtype="float32", always_2d=True)
            while len(block := read(min(size, self.samples - samples_read))):
                samples_read += len(block)
                block = as_samples(block, name=f"{self.path}: the file")
                yield np.dot(block, average) if mono else block
            check_whole(self.path, file, samples_read)
        if samples_read == 0:
            raise InputError(f"{self.path}: the file holds no samples")


def resample_blocks(
    blocks: Iterable[Array], orig_sr: float, target_sr: float, channels: int
) -> Iterator[Array]:
    """`resample` for a sound that comes in at least one block. It leaves no trace of the joins."""
    import soxr

    resampler = soxr.ResampleStream(orig_sr, target_sr, channels)
    for block in blocks:
        yield resampler.resample_chunk(block)
    yield resampler.resample_chunk(block[:0], last=True)
