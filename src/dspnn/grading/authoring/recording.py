"""Make an exercise's key by running its checks on the solution and on each known mistake."""

from collections.abc import Sequence

from dspnn.checks.exercise import Exercise
from dspnn.checks.judge import judged_traces, wrong_seeds
from dspnn.checks.key import Case, Form, Hint, Key
from dspnn.checks.plain import MAX_ITEMS, description_in
from dspnn.checks.probe import Observation, observe
from dspnn.grading.authoring.calls import calls_behind
from dspnn.grading.authoring.master import Master

PUBLIC_SEEDS = [0, 1, 2]


def record_keys(master: Master, seeds: Sequence[int] = PUBLIC_SEEDS) -> dict[str, Key]:
    """The key to every exercise. Only the public one has the calls that messages quote."""
    return {name: _key(master, master.blank.exercises[name], seeds) for name in master.blank.tests}


def observe_source(
    master: Master, exercise: Exercise, source: str, seeds: Sequence[int], *, supplied: bool = False
) -> Observation:
    """Probe another version of an answer, with the solved notebook around it."""
    names = master.names(exercise.name)
    try:
        exec(source, names)
    except SyntaxError as error:
        raise master.error(f"an edit to {exercise.name} is not Python: {error.text!r}") from None
    return observe(exercise, names, seeds, supplied=supplied)


def _key(master: Master, exercise: Exercise, seeds: Sequence[int]) -> Key:
    key = Key(list(seeds), [], [], {})
    names = master.names(exercise.name)
    solved = judged_traces(exercise, key.seeds, observe(exercise, names, seeds))
    for check, traces in zip(exercise.checks, solved, strict=True):
        cases = []
        for seed, trace in zip(seeds, traces, strict=True):
            if trace.failure or not trace.values:
                reason = trace.failure.message if trace.failure else "it yields nothing"
                raise master.error(
                    f"check {check.title!r} fails on the solution of {exercise.name}: {reason}. "
                    "A check calls the answer and yields `label, value`."
                )
            if description := description_in(trace.values):
                raise master.error(
                    f"check {check.title!r} of {exercise.name} yields {description}, which cannot "
                    f"be compared. Yield numbers or text, at most {MAX_ITEMS:,} at a time."
                )
            case = Case(trace.values)
            if seed in PUBLIC_SEEDS:
                calls = calls_behind(check, names[exercise.name], exercise.name, seed)
                last = list(calls.values())[-1]
                case.calls = {label: calls.get(label, last) for label in trace.values}
            cases.append(case)
        key.cases.append(cases)

    for mistake in (m for m in master.mistakes if m.exercise == exercise.name):
        key.hints[mistake.id] = Hint(mistake.hint, mistake.see or exercise.see)
        for form in mistake.forms:
            seen = observe_source(master, exercise, master.edited(mistake, form), seeds)
            if (failure := seen.traces[0][0].failure) and failure.type == "NameError":
                raise master.error(f"an edit of mistake {mistake.id!r} fails: {failure.message}")
            rows = judged_traces(exercise, key.seeds, seen)
            fails = {c: row for c, row in enumerate(rows) if wrong_seeds(exercise, key, rows, c)}
            key.forms.append(Form(mistake.id, fails))
    return key
