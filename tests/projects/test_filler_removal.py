"""`remove` changes the labelled samples into room tone, and no others."""

import wave

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from dspnn.errors import InputError
from dspnn.projects import fillers
from dspnn.projects.fillers import removal

NOISE = 0.01
TRACK = "1.0\t1.6\tum\n"


def talk(sr=16_000, channels=1, noise=NOISE):
    """Four seconds of noise, louder in each channel, with a hum from 1 to 1.6 s and 2.5 to 3 s."""
    t = np.arange(4 * sr) / sr
    hum = 0.5 * np.sin(2 * np.pi * 300 * t) * ((abs(t - 1.3) < 0.3) | (abs(t - 2.75) < 0.25))
    hiss = np.random.default_rng(0).normal(size=(len(t), channels))
    return hum[:, None] + noise * np.linspace(1, 2, channels) * hiss


@pytest.fixture
def edit(tmp_path):
    def edit(y, sr=16_000, subtype="DOUBLE", name="in.wav", out="out.wav", track=TRACK, **options):
        soundfile.write(tmp_path / name, y, sr, subtype, **options)
        (tmp_path / "in.txt").write_text(track)
        fillers.remove(tmp_path / name, tmp_path / "in.txt", tmp_path / out)
        return [soundfile.read(tmp_path / file, always_2d=True)[0] for file in (name, out)]

    return edit


@pytest.mark.parametrize(
    ("suffix", "container", "subtype", "sr", "channels"),
    [
        ("wav", "WAV", "PCM_U8", 11_025, 1),
        ("wav", "WAV", "PCM_16", 44_100, 2),
        ("wav", "WAVEX", "PCM_24", 48_000, 6),
        ("wav", "RF64", "PCM_32", 96_000, 1),
        ("wav", "WAV", "FLOAT", 22_050, 2),
        ("wav", "WAV", "DOUBLE", 16_000, 1),
        ("wav", "WAV", "ULAW", 8_000, 1),
        ("wav", "WAV", "ALAW", 8_000, 1),
        ("flac", "FLAC", "PCM_16", 44_100, 1),
        ("flac", "FLAC", "PCM_24", 48_000, 2),
        ("aif", "AIFF", "PCM_24", 44_100, 2),
        ("caf", "CAF", "ALAC_16", 44_100, 2),
        ("w64", "W64", "PCM_24", 48_000, 1),
    ],
)
def test_other_samples_and_the_format_are_kept(
    edit, tmp_path, suffix, container, subtype, sr, channels
):
    names = f"in.{suffix}", f"out.{suffix}"
    before, after = edit(talk(sr, channels), sr, subtype, *names, format=container)
    info = soundfile.info(tmp_path / names[1])
    assert (info.format, info.subtype, info.samplerate) == (container, subtype, sr)
    assert after.shape == before.shape
    outside = np.r_[:sr, int(1.6 * sr) : 4 * sr]
    assert after[outside].tobytes() == before[outside].tobytes()
    inside = after[int(1.02 * sr) : int(1.58 * sr)]
    assert inside.std(axis=0) == pytest.approx(before[:sr].std(axis=0), rel=0.1)


def test_another_reader_sees_the_same_bytes(edit, tmp_path):
    edit(talk(48_000, 2), 48_000, "PCM_24")
    with wave.open(str(tmp_path / "in.wav")) as a, wave.open(str(tmp_path / "out.wav")) as b:
        assert a.getparams() == b.getparams()
        same = [a.readframes(n) == b.readframes(n) for n in (48_000, 28_800, 115_200)]
    assert same == [True, False, True]


def test_float_samples_beyond_full_scale_are_kept(edit):
    before, after = edit(5 * talk(), subtype="FLOAT")
    assert after.max() > 2
    assert np.array_equal(after[32_000:], before[32_000:])


@pytest.mark.parametrize(("name", "subtype"), [("in.mp3", None), ("in.ogg", "VORBIS")])
def test_lossy_input_is_kept_as_it_decodes(edit, name, subtype):
    before, after = edit(talk(), subtype=subtype, name=name)
    assert np.allclose(after[32_000:], before[32_000:], atol=1e-6, rtol=0)


def test_tags_are_kept(tmp_path):
    with soundfile.SoundFile(tmp_path / "in.flac", "w", 16_000, 1) as file:
        file.title = "Épisode 3"
        file.write(talk())
    (tmp_path / "in.txt").write_text(TRACK)
    fillers.remove(tmp_path / "in.flac", tmp_path / "in.txt", tmp_path / "out.flac")
    with soundfile.SoundFile(tmp_path / "out.flac") as file:
        assert file.title == "Épisode 3"


@settings(max_examples=25)
@given(st.lists(st.tuples(st.floats(0, 4), st.floats(0, 0.4)), max_size=4))
def test_only_labelled_samples_change(pairs):
    spans = [(start, min(start + length, 4)) for start, length in pairs]
    before = talk()[:, 0]
    after = before.copy()
    fillers.lay_room_tone(after, 16_000, spans, before.astype(np.float32))
    for n in np.flatnonzero(after != before):
        assert any(start * 16_000 <= n < end * 16_000 for start, end in spans)


def test_the_joins_have_no_click_dip_or_thump(edit):
    before, after = edit(talk() + 0.2, track="0.2\t0.8\n1.1\t1.5\n")
    assert abs(np.diff(after, axis=0)).max() < 1.1 * abs(np.diff(before, axis=0)).max()
    frames = after[3200:12_800].reshape(-1, 320)
    assert frames.std(axis=1) == pytest.approx(NOISE, rel=0.25)
    assert frames.mean(axis=1) == pytest.approx(0.2, abs=0.003)


def test_rumble_does_not_hide_the_pauses(edit):
    rumble = 2 * np.sin(2 * np.pi * 20 * np.arange(64_000) / 16_000)[:, None]
    _, after = edit(talk() + rumble)
    assert abs(np.fft.rfft(after[16_800:24_800, 0]))[150] < 20  # the hum would give 2000


def test_the_tone_comes_from_near_the_span(edit):
    y = np.vstack([talk(noise=0.001)] * 5 + [talk()] * 6)
    _, after = edit(y, track="41\t41.6\n")
    assert after[656_320:665_280].std() == pytest.approx(NOISE, rel=0.1)


def test_padding_is_not_room_tone_but_gated_pauses_are(edit):
    _, padded = edit(np.vstack([talk(), np.zeros((160_000, 1))]))
    assert padded[16_320:25_280].std() == pytest.approx(NOISE, rel=0.1)
    _, gated = edit(talk(noise=0))
    assert not gated[16_320:25_280].any()


def test_a_noisy_recording_still_has_room_tone(edit):
    _, after = edit(talk(noise=0.08))
    assert after[16_320:25_280].std() == pytest.approx(0.08, rel=0.1)


def test_an_empty_track_gives_a_copy(edit):
    assert np.array_equal(*edit(talk(), track=""))


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (talk(), {"out": "out.mp3"}, "a lossy format would change every sample"),
        (talk(), {"out": "out.flac"}, "FLAC cannot hold DOUBLE samples; use .wav"),
        (talk(channels=9), {"out": "out.flac", "subtype": "PCM_16"}, "cannot write 9 channel"),
        (talk(), {"out": "in.wav"}, "one of the inputs"),
        (talk(), {"track": "0\t4\n"}, "in.wav: the recording has no room tone"),
        (talk(noise=0.5), {}, "no room tone"),
        (talk()[:4000], {}, "too short"),
        (talk()[:0], {}, "holds no samples"),
        (0 * talk(), {}, "silent"),
        (talk() * [1, -1], {}, "cancel"),
        (talk() * np.nan, {}, "NaN"),
    ],
)
def test_bad_input_leaves_nothing_behind(edit, tmp_path, y, options, message):
    with pytest.raises(InputError, match=message):
        edit(y, **options)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "in.wav"]


def test_a_file_too_large_to_hold_is_refused(edit, monkeypatch):
    monkeypatch.setattr(removal, "MAX_SAMPLES", 100_000)
    with pytest.raises(InputError, match="over 100,000 samples"):
        edit(talk(channels=2))


def test_the_input_is_safe_under_another_name(edit, tmp_path):
    edit(talk())
    (tmp_path / "link.wav").hardlink_to(tmp_path / "in.wav")
    with pytest.raises(InputError, match="one of the inputs"):
        fillers.remove(tmp_path / "in.wav", tmp_path / "in.txt", tmp_path / "link.wav")
