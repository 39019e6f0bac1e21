"""How many cores a run of matrix products should use."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

from threadpoolctl import ThreadpoolController

# About a third of a millisecond's work. Handing a smaller product to other cores, and fetching
# the result back from their caches, takes longer than the product itself.
WORTH_SHARING = 30_000_000


def threads_for(multiplications: int) -> AbstractContextManager[object]:
    """Keep NumPy to one core within a `with` block, if each step of the work is this small."""
    if multiplications >= WORTH_SHARING:
        return nullcontext()
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
