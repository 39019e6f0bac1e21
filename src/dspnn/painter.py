"""Drawing a script's learning curves on the core that training leaves idle.

Importing Matplotlib takes a third as long as training the homework's network. A thread cannot do
it meanwhile, because Python runs one thread at a time. A second process can.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from numpy.typing import ArrayLike

from dspnn.errors import InputError
from dspnn.files import drafted


class Painter:
    """A process that gets ready at once, and later draws one `plot.learning_curves`.

    Examples
    --------
    >>> with Painter() as painter:  # doctest: +SKIP
    ...     history = nn.fit(net, x, labels)
    ...     painter.save_curves({"training": history.loss}, "curves.png")
    """

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            # With -P, a student's own file named random.py is not taken for Python's.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"},
        )
        return self

    def save_curves(
        self, history: Mapping[str, ArrayLike], path: str | Path, ylabel: str = "loss"
    ) -> None:
        """Write the curves to `path` as a PNG picture."""
        order = pickle.dumps((history, ylabel, Path(path).absolute()))
        _, complaint = self._process.communicate(order)
        if self._process.returncode:
            reason = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"{path}: not drawn: {reason or 'the painter was stopped'}")

    def __exit__(self, *_: object) -> None:
        # If training failed, the process is still waiting. Closing its input ends it.
        self._process.__exit__(None, None, None)


def _paint() -> None:
    import matplotlib.pyplot as plt

    from dspnn import plot

    history, ylabel, path = pickle.load(sys.stdin.buffer)  # This waits for `save_curves`.
    plot.learning_curves(history, ylabel)
    with drafted(path) as draft:
        plt.gcf().savefig(draft, format="png", dpi=150)
    os._exit(0)  # Tidying Matplotlib away would take as long as the drawing did.


if __name__ == "__main__":
    _paint()
