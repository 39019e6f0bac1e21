import struct
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr
from scipy.io import wavfile

from dspnn import audio
from dspnn.errors import InputError


def tone(sr, seconds=0.5):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(int(sr * seconds)) / sr)).astype(np.float32)


def assert_refused(path, cause, **options):
    with pytest.raises(InputError, match=cause) as caught:
        audio.load(path, **options)
    assert str(caught.value).startswith(str(path)) and "\n" not in str(caught.value)


@pytest.mark.parametrize(("sr", "channels"), [(8000, 1), (44_100, 2), (48_000, 2)])
@pytest.mark.parametrize(
    ("suffix", "subtype"),
    [("wav", s) for s in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW")]
    + [("flac", "PCM_16"), ("flac", "PCM_24"), ("ogg", "VORBIS"), ("mp3", "MPEG_LAYER_III")],
)
def test_every_format_gives_the_same_tone(tmp_path, suffix, subtype, sr, channels):
    path = tmp_path / f"tön 音.{suffix}"
    soundfile.write(path, np.tile(tone(sr)[:, None], channels), sr, subtype)
    y, rate = audio.load(path, sr=16_000)
    assert (rate, y.dtype, y.shape) == (16_000, np.float32, (8000,))
    np.testing.assert_allclose(y[1000:-1000], tone(16_000)[1000:-1000], atol=0.05)


@pytest.mark.parametrize("channels", [1, 2, 6])
def test_channels_are_averaged_or_kept(tmp_path, channels):
    samples = np.random.default_rng(0).integers(-32768, 32768, (500, channels), np.int16)
    wavfile.write(tmp_path / "a.wav", 96_000, samples)
    y, sr = audio.load(tmp_path / "a.wav", mono=False)
    assert sr == 96_000
    np.testing.assert_array_equal(y, samples / 32768)
    np.testing.assert_allclose(audio.load(tmp_path / "a.wav")[0], y.mean(axis=1), atol=1e-6)


def test_content_decides_the_format_and_not_the_name(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(8000), 8000, format="FLAC")
    assert len(audio.load(tmp_path / "a.wav")[0]) == 4000


def test_a_streamed_wav_without_a_length_is_read(tmp_path):
    path = tmp_path / "a.wav"
    wavfile.write(path, 8000, np.ones(500, np.int16))
    data = path.read_bytes()
    path.write_bytes(data[:40] + struct.pack("<I", 0xFFFF_FFFF) + data[44:])
    assert len(audio.load(path)[0]) == 500


def test_unusable_files_are_refused(tmp_path):
    assert_refused(tmp_path / "absent.wav", "no such file")
    assert_refused(tmp_path, "folder")
    (tmp_path / "empty.wav").touch()
    assert_refused(tmp_path / "empty.wav", "empty")
    for name in "text.wav", "text.mp3", "text.raw":
        (tmp_path / name).write_text("not sound\n" * 100)
        assert_refused(tmp_path / name, "not a readable sound file")
    soundfile.write(tmp_path / "header.wav", np.zeros(0), 8000)
    assert_refused(tmp_path / "header.wav", "no samples")
    soundfile.write(tmp_path / "nan.wav", [0, np.nan], 8000, "FLOAT")
    assert_refused(tmp_path / "nan.wav", "NaN")
    soundfile.write(tmp_path / "long.flac", np.zeros(3601 * 10), 10)
    assert_refused(tmp_path / "long.flac", "too long.*limit is 3600 s")


@pytest.mark.parametrize("suffix", ["wav", "rf64", "w64", "au", "aiff", "flac", "ogg", "mp3"])
def test_a_truncated_file_is_refused(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    soundfile.write(path, np.random.default_rng(0).uniform(-0.5, 0.5, 80_000), 16_000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert_refused(path, "truncated")


def noise_file(path, subtype):
    y = np.random.default_rng(0).uniform(-0.5, 0.5, 80_000)
    soundfile.write(path, y, 16_000, subtype)
    return path.read_bytes()


@pytest.mark.parametrize("subtype", ["VORBIS", "OPUS"])
def test_an_ogg_with_a_damaged_page_is_not_silently_shortened(tmp_path, subtype):
    path = tmp_path / "a.ogg"
    data = noise_file(path, subtype)
    path.write_bytes(data[: len(data) // 2] + bytes(100) + data[len(data) // 2 + 100 :])
    assert_refused(path, "damaged")


@pytest.mark.parametrize(
    ("name", "subtype"), [("a.ogg", "VORBIS"), ("a.ogg", "OPUS"), ("a.mp3", None)]
)
def test_joined_files_are_never_read_in_part(tmp_path, name, subtype):
    path = tmp_path / name
    first, second = noise_file(path, subtype), noise_file(path, subtype)
    path.write_bytes(first + second)
    assert_refused(path, "several recordings")
    path.write_bytes(first + b"TAG" + bytes(125))
    assert len(audio.load(path)[0]) == 80_000


def test_a_flac_without_a_length_is_refused(tmp_path):
    path = tmp_path / "a.flac"
    soundfile.write(path, tone(8000), 8000)
    data = path.read_bytes()
    path.write_bytes(data[:22] + bytes(4) + data[26:])
    assert_refused(path, "does not state its length")


def test_an_untagged_mp3_is_never_read_in_part(tmp_path):
    # A loud start makes the decoder guess a high bit rate, and so too short a length.
    y = np.random.default_rng(0).uniform(-0.5, 0.5, 441_000)
    y[20_000:] = 0
    path = tmp_path / "a.mp3"
    soundfile.write(path, y, 44_100)
    data = path.read_bytes()
    path.write_bytes(data[data.index(b"\xff\xfb", data.index(b"LAME") + 40) :])
    assert_refused(path, "does not state its length")


def test_wav_keeps_every_sample_even_past_full_scale(tmp_path):
    y = np.stack([4 * tone(8000), -tone(8000)], axis=1)
    audio.save(tmp_path / "new" / "a.WAV", y, 8000)
    np.testing.assert_array_equal(audio.load(tmp_path / "new" / "a.WAV", mono=False)[0], y)


@pytest.mark.parametrize("suffix", ["flac", "ogg", "mp3"])
def test_other_formats_clip_instead_of_wrapping(tmp_path, suffix):
    y = 2.4 * tone(16_000, seconds=5)
    audio.save(tmp_path / f"a.{suffix}", y, 16_000)
    assert np.abs(audio.load(tmp_path / f"a.{suffix}")[0] - y.clip(-1, 1)).mean() < 0.03


@pytest.mark.parametrize(
    ("name", "y", "sr", "cause"),
    [
        ("a.txt", tone(8000), 8000, "must end in"),
        ("a.wav", [np.nan], 8000, "NaN"),
        ("a.wav", np.zeros((2, 500)), 8000, "y.T"),
        ("a.wav", tone(8000), 0, "sr"),
        ("a.mp3", tone(8000), 96_000, "cannot hold"),
    ],
)
def test_a_failed_save_leaves_the_old_file(tmp_path, name, y, sr, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=cause):
        audio.save(tmp_path / name, y, sr)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_resampling_removes_what_would_alias():
    high = np.sin(2 * np.pi * 6000 * np.arange(48_000) / 48_000)
    assert np.abs(audio.resample(high, orig_sr=48_000, target_sr=8000)[500:-500]).max() < 1e-3
    with pytest.raises(InputError, match="positive"):
        audio.resample(high, orig_sr=48_000, target_sr=0)


@pytest.mark.parametrize("mono", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_loading_block_by_block_equals_resampling_the_whole(tmp_path, seed, mono):
    rng = np.random.default_rng(seed)
    file_sr, sr = rng.choice([8000, 11_025, 16_000, 44_100, 48_000], 2, replace=False).tolist()
    samples = [7, 65_536, 131_073, rng.integers(200_000)][seed % 4]
    y = rng.uniform(-1, 1, (samples, 1 + seed % 3)).astype(np.float32)
    wavfile.write(tmp_path / "noise.wav", file_sr, y)
    loaded, _ = audio.load(tmp_path / "noise.wav", sr=sr, mono=mono)
    expected = soxr.resample(y.mean(axis=1) if mono else y, file_sr, sr)
    assert loaded.shape == expected.shape
    np.testing.assert_allclose(loaded, expected, atol=1e-5)


def test_importing_is_light():
    heavy = {"scipy", "soundfile", "soxr", "matplotlib", "dspnn.nn"}
    code = f"import sys, dspnn.audio, dspnn.datasets; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
