import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from dspnn.checks import Draws
from dspnn.checks.plain import plain, same, shape_of, show

shapes = hnp.array_shapes(min_dims=0, max_dims=3, max_side=4)
arrays = hnp.arrays(np.float64, shapes, elements=st.floats(-1e6, 1e6) | st.just(np.nan))


@given(arrays, st.sampled_from([0, 1e-7, 1e-2]))
def test_same_agrees_with_numpy(a, error):
    b = a * (1 + error)
    expected = np.allclose(a, b, rtol=1e-4, atol=0, equal_nan=True)
    assert same(plain(a), plain(b), 1e-4, 0) == expected
    assert shape_of(plain(a)) == a.shape


def test_same_never_broadcasts():
    assert not same([1.0], 1.0, 0, 0) and not same([[1.0], [1.0]], [1.0, 1.0], 0, 0)


def test_containers_and_kinds_of_number_do_not_matter():
    for value in ((1, 0), [True, False], np.array([1, 0], np.int8), iter([1.0, np.float32(0)])):
        assert same(plain(value), [1.0, 0.0], 0, 0)


def test_complex_numbers_are_compared_and_shown():
    z = np.array([1 + 2j, -0.5j])
    assert same(plain(z), plain([1 + 2.00001j, -0.5j]), 1e-4, 1e-6)
    assert not same(plain(z), plain(z.conj()), 1e-4, 1e-6)
    assert eval(show(plain(z))) == z.tolist()


def test_a_value_is_copied():
    x = np.zeros(2)
    copy = plain({"x": x})
    x += 1
    assert copy == {"x": [0, 0]}


def test_values_without_end_are_described():
    loop = []
    loop.append(loop)
    for value in (itertools.count(), loop, np.zeros(10**6)):
        assert plain(value).startswith("<a very large")


@given(
    st.integers(0, 2**32 - 1), st.integers(1, 300), st.sampled_from([(-3, 3), (0, 0.5), (-9, -1)])
)
def test_drawn_numbers_differ_are_in_range_and_are_not_zero(seed, size, bounds):
    x = Draws(seed).numbers(size, low=bounds[0], high=bounds[1])
    assert len(set(x)) == size and x.all() and bounds[0] <= x.min() and x.max() <= bounds[1]


def test_a_seed_draws_what_the_released_keys_were_made_with():
    """NumPy's own tests fix this stream for `RandomState(0)`."""
    assert Draws(0).random_sample() == pytest.approx(0.5488135039273248, abs=0)
