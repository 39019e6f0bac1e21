"""Training keeps small products on one core, and leaves the setting as it found it."""

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from dspnn import nn


def threads():
    return min(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")


class Watcher:
    def step(self, params, grads):
        self.threads = threads()


@pytest.mark.skipif(not threadpool_info(), reason="this BLAS has no setting for threads")
@pytest.mark.parametrize(("width", "expected"), [(8, 1), (600, 2)])
def test_only_large_products_are_shared(width, expected):
    x, labels, watcher = np.zeros((100, width)), np.zeros(100, int), Watcher()
    with threadpool_limits(2):
        nn.fit(nn.mlp([width, width, 2]), x, labels, optimizer=watcher, epochs=1)
        assert (watcher.threads, threads()) == (expected, 2)
