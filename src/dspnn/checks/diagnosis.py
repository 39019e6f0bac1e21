"""Say something useful about a wrong result that matches no known mistake."""

import textwrap

import numpy as np
from numpy.typing import NDArray

from dspnn.checks.exercise import UNCHANGED, Check
from dspnn.checks.key import Case
from dspnn.checks.plain import Plain, plain, same, shape_of, show
from dspnn.checks.probe import Failure, Trace
from dspnn.checks.verdict import Finding

SCALAR_ONLY = (
    "scalar-only",
    "The code works on one number, but it is given an array. Python's `if`, `and`, `or`, "
    "`max`, `min`, `math` and chains such as `a < b != c` take single numbers. NumPy's functions "
    "work on every element, and so do `&` and `|` between comparisons in brackets.",
)
SHAPES = (None, "Two arrays have shapes that do not fit. Print the `.shape` of each on that line.")
CARET = ("caret-for-power", "In Python `^` is exclusive or. A power is written `**`.")
WHOLE_NUMBER = (None, "A size or an index must be an integer. `/` gives a float; `//` does not.")

# Words in an error, and what they usually mean.
MEANINGS: dict[str, tuple[str | None, str]] = {
    "truth value of an array": SCALAR_ONLY,
    "converted to Python scalars": SCALAR_ONLY,
    "broadcast": SHAPES,
    "mismatch in its core dimension": SHAPES,
    "not aligned": SHAPES,
    "bitwise_xor": CARET,
    "for ^:": CARET,
    "inhomogeneous": (None, "An array is being made from pieces of different lengths."),
    "cannot reshape": (None, "A new shape must hold exactly as many numbers as the old one."),
    "interpreted as an integer": WHOLE_NUMBER,
    "indices must be integers": WHOLE_NUMBER,
    "UnboundLocalError": (
        None,
        "A variable is used before it has a value. Is it set only inside an `if` or a loop?",
    ),
    "NotImplementedError": ("no-answer", "A `raise NotImplementedError()` is still in the code."),
    "NameError": (
        None,
        "A name is not defined. Check its spelling. An answer should need only its arguments, "
        "imports and functions that you have defined.",
    ),
    "AxisError": (None, "The array has no such axis. Does the code work for 1-D and 2-D input?"),
    "IndexError": (None, "An index does not fit its array. Check the shape and each end."),
    "positional argument": (None, "A function is called with other arguments than it takes."),
    "'NoneType'": (None, "Something is None where a value is needed. Is a `return` missing?"),
    "AttributeError": (
        None,
        "An object lacks what is asked of it. Check the spelling, and in a class that the value "
        "was stored with `self.`",
    ),
    "Cannot cast ufunc": (None, "Floats are being stored in an integer array, in place."),
}


def diagnose(check: Check, case: Case, trace: Trace, *, printed: bool) -> Finding:
    """Describe the first value that is missing or wrong, with the calls that led to it."""
    values = {label: plain(value) for label, value in trace.values.items()}
    wrong = (
        label
        for label, expected in case.values.items()
        if label not in values or not same(values[label], expected, check.rtol, check.atol)
    )
    label = next(wrong, list(case.values)[-1])
    rows = [("called", case.calls[label])]
    if trace.failure and trace.failure.type and (label not in values or check.judged_by):
        mistake, text = _explain_error(trace.failure)
        rows += [("raised", f"{trace.failure.type}: {trace.failure.message}")]
        rows += [("at", trace.failure.line)] if trace.failure.line else []
    elif label not in values:
        got = next(iter(values.values()), None)
        mistake, text = None, "The result does not have the form that the exercise describes."
        if got is None:
            mistake, text = _explain_none("The result", printed)
        rows += [("got", show(got))]
    elif label == UNCHANGED:
        mistake = "changes-input"
        text = (
            "The result is right, but the caller's array has been changed. `x -= 1` and "
            "`x[i] = 0` write into the array that was passed in; `x = x - 1` makes a new one."
        )
    elif check.judged_by and case.values[label] is True:
        mistake, text = None, f"This should be true, but it is not: {label}."
    else:
        got, expected = values[label], case.values[label]
        subject = label[0].upper() + label[1:] if label.startswith("the ") else f"`{label}`"
        mistake, text = None, f"{subject} {_explain_value(got, expected)}"
        if got is None:
            mistake, text = _explain_none(subject, printed)
        rows += [] if label == "the result" else [("look at", label)]
        rows += [("got", show(got)), ("expected", show(expected))]
    example = "\n".join(f"{name:<9}{textwrap.indent(body, ' ' * 9)[9:]}" for name, body in rows)
    return Finding(check.title, mistake, text, example=example)


def _explain_error(failure: Failure) -> tuple[str | None, str]:
    error = f"{failure.type} {failure.message}"
    meanings = (meaning for words, meaning in MEANINGS.items() if words in error)
    return next(meanings, (None, "The code raised an error. Try this call in a cell of your own."))


def _explain_none(subject: str, printed: bool) -> tuple[str, str]:
    if printed:
        advice = "`print` only shows a value on the screen; `return` hands it to the caller."
        return "prints-result", f"{subject} is None, though something was printed. {advice}"
    return "returns-nothing", f"{subject} is None. Is a `return`, or an assignment, missing?"


def _explain_value(got: Plain, expected: Plain) -> str:
    shape, expected_shape = shape_of(got), shape_of(expected)
    if isinstance(got, list) and isinstance(expected, list) and expected_shape is None:
        if len(got) != len(expected):
            return f"has {len(got)} parts, but should have {len(expected)}."
        wrong = (n for n, part in enumerate(expected) if not same(got[n], part, 1e-4, 1e-9))
        if (n := next(wrong, None)) is not None:
            return f"has a part [{n}] that {_explain_value(got[n], expected[n])}"
    if expected_shape is None:
        if isinstance(got, float) and not np.isfinite(got):
            return _explain_numbers(np.array(got), np.array(0.0))
        return "is not as expected."
    if shape is None and "'imag':" in repr(got):
        return "is complex, but should be real. Is `np.abs` or `.real` missing?"
    if shape is None:
        return f"should be {_describe(expected_shape)}, but it is something else."
    a, b = np.array(got, dtype=float), np.array(expected, dtype=float)
    with np.errstate(all="ignore"):
        if a.ndim > 1 and a.T.shape == b.shape and _close(a.T, b):
            return "is transposed: its rows should be its columns."
        if shape != expected_shape:
            right = a.size == b.size and _close(a.ravel(), b.ravel())
            problem = f"is {_describe(shape)}, but should be {_describe(expected_shape)}."
            return problem + (" The values themselves are right." if right else "")
        return _explain_numbers(a, b)


def _explain_numbers(a: NDArray[np.float64], b: NDArray[np.float64]) -> str:
    if np.isnan(a).any():
        return "holds NaN. Look for 0 / 0, inf / inf or the logarithm of a negative number."
    if np.isinf(a).any():
        return "is infinite. Look for an overflow in `exp`, a division by 0 or log(0)."
    if _close(-a, b):
        return "has the wrong sign."
    if not a.any():
        return "is zero. Is it never filled in, or are fractions stored in an integer array?"
    if _close(np.trunc(b), a):
        return "has lost its fractions. Is it stored in an integer array, or divided with `//`?"
    if np.unique(b).size > 1:
        factor = np.vdot(a, b) / np.vdot(b, b)
        if factor != 0 and _close(a, factor * b):
            return f"is {factor:.4g} times what it should be. Check what you divide or multiply by."
        if _close(a - (a - b).mean(), b):
            return f"is off by {(a - b).mean():.4g} everywhere."
        if _close(np.sort(a, axis=None), np.sort(b, axis=None)):
            return "has the right values in the wrong order."
    if np.allclose(a, b, rtol=0.02, atol=1e-3):
        return "is close, but not close enough. Is something rounded, or a constant added?"
    return "is wrong. Work this case by hand and compare it with your code, line by line."


def _close(a: NDArray[np.float64], b: NDArray[np.float64]) -> bool:
    return np.allclose(a, b, rtol=1e-4, atol=1e-9)


def _describe(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"
