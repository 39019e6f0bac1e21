from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from dspnn import datasets
from dspnn.errors import InputError
from dspnn.projects import classifier, galaxies
from dspnn.projects.galaxies import synthetic
from dspnn.projects.galaxies.framing import PLACES

DATA = datasets.load_galaxies()
PICTURE = Image.fromarray(DATA.images[DATA.names.index("NGC0224")])
GREY = np.asarray(PICTURE.convert("L")) / 255


def test_the_data_agrees_with_its_datasheet():
    assert DATA.images.shape == (171, 64, 64, 3)
    assert np.bincount(DATA.labels).tolist() == [46, 125]
    assert len(set(DATA.photographs)) == 100
    assert all("Creative Commons" in c or "public domain" in c for c in DATA.credits)


def on_hidden_white():
    """A black sky that is stored as transparent white."""
    white = np.full((64, 64), 255, np.uint8)
    return Image.fromarray(np.dstack([white, white, white, np.asarray(PICTURE.convert("L"))]))


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("colour.png", PICTURE),
        ("large.JPG", PICTURE.resize((1500, 1500))),
        ("print.jpeg", PICTURE.convert("CMYK")),
        ("palette.png", PICTURE.quantize()),
        ("16-bit.png", Image.fromarray((GREY * 65_535).astype(np.uint16))),
        ("transparent.png", on_hidden_white()),
        ("wide.png", PICTURE.crop((-20, 0, 84, 64))),
        ("8x8.png", PICTURE.reduce(8)),
    ],
)
def test_a_picture_is_read_alike_however_it_was_saved(tmp_path, name, picture):
    picture.save(tmp_path / name)
    expected = np.asarray(PICTURE.convert("L").reduce(8)) / 255
    assert galaxies.shrink(galaxies.read(tmp_path / name)) == pytest.approx(expected, abs=0.02)


def cut_short(path):
    PICTURE.save(path)
    path.write_bytes(path.read_bytes()[:2000])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: path.touch(), "not a readable picture"),
        (cut_short, "not a readable picture"),
        (lambda path: PICTURE.resize((7, 30)).save(path), "too small"),
        (lambda path: Image.new("L", (30, 30), 90).save(path), "blank"),
        (lambda path: Image.new("1", (9000, 9000)).save(path), "too large"),
        (lambda path: Image.new("1", (14_000, 14_000)).save(path), "too large"),
    ],
)
def test_a_bad_picture_is_named(tmp_path, make, message):
    make(tmp_path / "bad.png")
    with pytest.raises(InputError, match=f"bad.png: .*{message}"):
        galaxies.read(tmp_path / "bad.png")


def test_turning_or_mirroring_never_changes_the_answer():
    model = classifier.load(galaxies.TASK)
    for view in np.rot90(GREY), GREY[::-1], GREY.T:
        assert model.probabilities(view) == pytest.approx(model.probabilities(GREY), abs=1e-5)


def test_the_exposure_and_the_sky_do_not_change_the_answer():
    model = classifier.load(galaxies.TASK)
    for image in galaxies.embedded().items[::6]:
        for changed in 0.3 * image, 0.2 + 0.7 * image:
            assert model.probabilities(changed) == pytest.approx(
                model.probabilities(image), abs=0.02
            )


def on_a_wider_sky(image):
    wide = np.pad(image, 32, mode="linear_ramp", end_values=np.quantile(image, 0.1))
    return ndimage.zoom(wide, 0.5, order=1)


@pytest.mark.parametrize(
    "change",
    [
        on_a_wider_sky,
        lambda image: image**1.6,
        lambda image: image**0.7,
        lambda image: ndimage.shift(image, (3, -4), order=1, mode="nearest"),
        lambda image: galaxies.grey(Image.fromarray(np.uint8(255 * image)).reduce(4)),
    ],
    ids=["wider", "darker", "softer", "off centre", "16 pixels"],
)
def test_another_photographer_gets_much_the_same_answers(change):
    model, examples = classifier.load(galaxies.TASK), galaxies.embedded()
    predicted = np.array([model.probabilities(change(item)).argmax() for item in examples.items])
    assert classifier.recalls(examples.labels, predicted).min() > 0.75


@pytest.mark.parametrize("seed", range(8))
def test_a_close_up_undoes_the_aim_the_angle_and_the_zoom(seed):
    rng = np.random.default_rng(seed)
    size, angle, offset = rng.uniform(6, 11), rng.uniform(0, np.pi), rng.uniform(-4, 4, 2)
    z = (PLACES - complex(*offset)) * np.exp(1j * angle) / size
    image = 0.1 + 0.8 * np.exp(-(z.real**2 + (2 * z.imag) ** 2) / 2)
    light = galaxies.close_ups(image)[0] - 0.1
    assert ndimage.center_of_mass(light) == pytest.approx((31.5, 31.5), abs=2)
    # The widths at half height, of the long axis and the short one.
    assert (light[32] > 0.4).sum() == pytest.approx(46, abs=7)
    assert (light[:, 32] > 0.4).sum() == pytest.approx(23, abs=4)


@pytest.mark.parametrize("pixel", [(0, 0), (32, 32), (5, 63)])
@pytest.mark.parametrize("sky", [0, 0.5, 1])
def test_a_picture_without_a_galaxy_still_gets_probabilities(sky, pixel):
    image = np.full((64, 64), sky, np.float32)
    image[pixel] = 1 - sky
    assert classifier.load(galaxies.TASK).probabilities(image).sum() == pytest.approx(1)


@pytest.mark.parametrize(("n", "size"), [(0.7, 8), (1, 6), (2, 4)])
def test_half_of_the_light_lies_within_the_size(n, size):
    light = synthetic.sersic(PLACES, size, roundness=1, n=n)
    assert light[np.abs(PLACES) < size].sum() == pytest.approx(0.5, abs=0.04)


def test_a_model_that_was_saved_with_whole_pictures_answers_as_it_did(tmp_path):
    """The file and the probabilities come from the first release."""
    saved = Path(__file__).with_name("galaxies-grey-8x8-1.safetensors")
    model = classifier.load(galaxies.TASK, saved)
    assert model.classes == ["balls", "discs"]
    cases = ("NGC0224", 64, 0.089001), ("NGC4472", 100, 0.998751), ("NGC4486", 16, 0.150921)
    for name, side, expected in cases:
        picture = Image.fromarray(DATA.images[DATA.names.index(name)])
        picture.resize((side, side), Image.Resampling.NEAREST).save(tmp_path / "galaxy.png")
        p = model.probabilities(galaxies.read(tmp_path / "galaxy.png"))
        assert p[0] == pytest.approx(expected, abs=1e-5)


def test_a_variation_keeps_the_galaxy_in_the_middle():
    rng = np.random.default_rng(0)
    for _ in range(20):
        varied = galaxies.vary(GREY.astype(np.float32), rng)
        assert np.unravel_index(varied.argmax(), varied.shape) == pytest.approx((32, 32), abs=6)


def test_the_documented_figures_for_another_collection(outside):
    examples = classifier.read_folder(galaxies.TASK, outside / "galaxies", pytest.fail)
    model = classifier.load(galaxies.TASK)
    predicted = np.array([model.probabilities(item).argmax() for item in examples.items])
    assert classifier.recalls(examples.labels, predicted) == pytest.approx([0.87, 0.99], abs=0.02)
    assert classifier.cross_validate(galaxies.TASK, examples).items.mean() > 0.9
