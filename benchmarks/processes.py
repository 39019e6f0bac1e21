"""Run a command as a user would, in a copy of the course, and note its time and memory."""

import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parents[1]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the most that all the command's processes held together


def measure(folder: Path, *commands: str) -> Cost:
    """Run the commands one after another. Their output is left in `folder`, in log.txt."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    log_file, memory = folder / "log.txt", [0]
    start = time.perf_counter()
    for command in commands:
        with log_file.open("w") as log:
            process = subprocess.Popen(
                shlex.split(command),
                cwd=folder,
                env=os.environ | {"PATH": path},
                stdout=log,
                stderr=log,
            )
        threading.Thread(target=_watch_memory, args=(process.pid, memory), daemon=True).start()
        if process.wait():
            sys.exit(f"{command} failed:\n{log_file.read_text()[-2000:]}")
    return Cost(time.perf_counter() - start, max(memory) / 2**20)


def _watch_memory(pid: int, samples: list[int]) -> None:
    """Look often at first, to catch short commands, then seldom, so as not to slow long ones."""
    pause = 0.02
    while psutil.pid_exists(pid):
        with suppress(psutil.Error):
            parent = psutil.Process(pid)
            family = [parent, *parent.children(recursive=True)]
            samples.append(sum(member.memory_info().rss for member in family))
        time.sleep(pause := min(1.2 * pause, 0.25))


def copy_course(folder: Path, name: str = "") -> Path:
    """Copy one assignment, or all of them, so that no benchmark writes into the real course."""
    ignore = shutil.ignore_patterns("results", "__pycache__")
    for part in ("solutions", "autograder", "assignments"):
        shutil.copytree(ROOT / part / name, folder / part / name, ignore=ignore)
    shutil.copy(ROOT / "nbgrader_config.py", folder)
    return folder
