"""On PYTHONPATH, this takes from every Python process what Windows does not have.

Libraries see that they are on Linux, so they keep their Unix modules. The course's code loses them.
"""

import builtins
import os
import re
import signal
import socket
import warnings

OURS = r"(dspnn|__main__|train|eval|checks)($|\.)"
MODULES = {"fcntl", "resource", "pwd", "grp", "termios", "pty", "landlockpy", "pyseccomp"}
NAMES = {
    os: "fork getuid geteuid getgid killpg setsid sched_getaffinity getloadavg O_NOFOLLOW",
    signal: "SIGALRM alarm setitimer SIGHUP",
    socket: "send_fds recv_fds",
}
real_import = builtins.__import__


def import_without_unix(name, globals=None, *arguments, **options):
    if name in MODULES and re.match(OURS, (globals or {}).get("__name__", "")):
        raise ModuleNotFoundError(f"No module named {name!r}")
    return real_import(name, globals, *arguments, **options)


builtins.__import__ = import_without_unix
for module, names in NAMES.items():
    for name in names.split():
        vars(module).pop(name, None)
# Stricter than a cp1252 locale, which would misread UTF-8 in silence.
warnings.filterwarnings("error", category=EncodingWarning, module=OURS)
