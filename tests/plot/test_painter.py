"""Curves drawn by a second process."""

import numpy as np
import psutil
import pytest
from PIL import Image

from dspnn import plot
from dspnn.errors import InputError
from dspnn.painter import Painter

LOSSES = {"training": np.array([2.0, 1.0, 0.5]), "validación": [2.1, 1.4, 1.2]}


def test_the_picture_is_the_one_drawn_in_this_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "random.py").write_text("raise SystemExit('a student named a file random.py')")
    with Painter() as painter:
        painter.save_curves(LOSSES, "new folder/curves.png", ylabel="error")
    plot.learning_curves(LOSSES, "error").figure.savefig("here.png", dpi=150)
    assert np.array_equal(Image.open("new folder/curves.png"), Image.open("here.png"))


def test_failed_training_leaves_no_process_and_no_noise(capfd):
    before = set(psutil.Process().children())
    with pytest.raises(ZeroDivisionError), Painter():
        (started,) = set(psutil.Process().children()) - before
        raise ZeroDivisionError
    assert not started.is_running()
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("losses", "name", "reason"),
    [({"training": [[1, 2], [3, 4]]}, "old.png", "shape"), (LOSSES, "old.png/new.png", "old.png")],
)
def test_a_failure_is_one_line_and_keeps_the_old_picture(tmp_path, losses, name, reason):
    (tmp_path / "old.png").write_text("old")
    with Painter() as painter, pytest.raises(InputError, match=f"^.*not drawn: .*{reason}.*$"):
        painter.save_curves(losses, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
