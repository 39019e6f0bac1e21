"""One corrected assignment, as a zip that cannot harm a student's work however it is unpacked."""

import tempfile
import zipfile
import zlib
from pathlib import Path

from dspnn.checks.key import BLANK_FILE, CHECKS_FILE, KEY_FILE, read_keys
from dspnn.errors import InputError
from dspnn.files import drafted
from dspnn.grading import limits
from dspnn.material import CORRECTION_NOTE, StudentsCopy, read_folder

# Notebooks and scripts travel under this ending, so that none has the name of a student's file.
_ENDING = ".new"
_NOTE = """This is a correction to {name}. To take it in, save your work and run:

    dspnn update my-course {name}-correction.zip

Give your own course folder and the path of the zip. Your answers are kept.
"""


def write_correction(release: Path, out: Path) -> None:
    """Pack the released assignment in the folder `release`."""
    # Finder replaces a whole folder by another of the same name, so ours has a name of its own.
    top = f"{release.name}-correction"
    with drafted(out) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{top}/{CORRECTION_NOTE}", _NOTE.format(name=release.name))
        for name, data in read_folder(release).items():
            archive.writestr(f"{top}/{name}" + ("" if "/" in name else _ENDING), data)


def take_correction(copy: StudentsCopy, source: Path) -> None:
    """Take in a correction or a released assignment, zipped or not. All is read first."""
    if not (copy.root / "assignments").is_dir():
        raise InputError(f"{copy.root} is not your course folder: it has no assignments folder.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = _assignment_in(source if source.is_dir() else _unzipped(source, Path(scratch)))
        if folder is None:
            raise InputError(f"{source} does not hold one assignment with its checks folder.")
        name, files = read_keys(folder).assignment, read_folder(folder)
        renamed = {path.stem: path.read_bytes() for path in folder.glob(f"[!.]*{_ENDING}")}
    if renamed:  # if it was unpacked over the student's folder, the others here are their own
        files = {n: data for n, data in files.items() if "/" in n} | renamed
    if f"{name}.ipynb" not in files or Path(name).name != name:
        raise InputError(f"{source} does not hold the notebook of {name}.")
    target = f"assignments/{name}"
    if not renamed and folder.resolve() == (copy.root / target).resolve():
        raise InputError(f"{source} is your own folder. Give the one that you were sent.")
    copy.take(target, files | {CORRECTION_NOTE: _NOTE.format(name=name).encode()})


def _unzipped(source: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(source) as archive:
            sizes = [entry.file_size for entry in archive.infolist()]
            if sum(sizes) > limits.SUBMISSION_BYTES or len(sizes) > limits.SUBMISSION_ENTRIES:
                raise InputError(f"{source} is far too large to be a correction.")
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(f"{source} is not a zip file, or is damaged. Download it again.") from None
    return folder


def _assignment_in(folder: Path) -> Path | None:
    """Unzipping and zipping again can each add a folder around it."""
    places = [folder, *folder.glob("*/"), *folder.glob("*/*/")]
    needed = (KEY_FILE, CHECKS_FILE, BLANK_FILE)
    found = [place for place in places if all((place / file).is_file() for file in needed)]
    return found[0] if len(found) == 1 else None
