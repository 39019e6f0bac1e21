"""A student's first hour, in JupyterLab in Chromium."""

import json
import os
import re
from contextlib import suppress

import pytest
from browser import TOKEN, chromium, jupyter_lab, keep_screenshot
from classroom import NOTEBOOK, ROOT, A, dspnn
from playwright.sync_api import expect

PATIENCE = 60_000  # milliseconds


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    dspnn(folder, "init", "course")
    with jupyter_lab(folder / "course", folder) as address, chromium() as page:

        def open_notebook(path):
            page.goto(f"{address}/doc/tree/{path}?token={TOKEN}")
            page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
            start_kernel(page)
            return page

        yield open_notebook


def start_kernel(page):
    """A cell that is run while the kernel is starting can be dropped, so insist on the first."""
    prompt = page.locator(".jp-CodeCell .jp-InputPrompt").first
    for _ in range(10):
        prompt.click()
        for _ in range(2):  # a stored lecture already shows [1]
            page.keyboard.press("Control+Enter")
        with suppress(AssertionError):
            expect(prompt).to_have_text(re.compile(r"\[([2-9]|\d\d)\]"), timeout=10_000)
            return
    raise AssertionError("the kernel runs nothing")


def run_until(page, text):
    """Press Shift+Enter from the top, as far as the cell that holds `text`."""
    page.locator(".jp-Notebook .jp-Cell").first.click(position={"x": 30, "y": 10})
    active = page.locator(".jp-Notebook .jp-Cell.jp-mod-active")
    for _ in range(100):
        if text in active.text_content():
            return active
        page.keyboard.press("Shift+Enter")
        page.wait_for_timeout(50)
    raise AssertionError(f"no cell holds {text!r}")


def choose(page, menu, *items):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
    for item in items:
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def keep_in_both_themes(page, subject, name):
    if not os.environ.get("SCREENSHOTS"):
        return
    for theme in "Dark", "Light":
        choose(page, "Settings", "Theme", f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {theme}", timeout=PATIENCE
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        subject.evaluate("element => element.scrollIntoView({block: 'center'})")
        keep_screenshot(page, f"{name}-{theme.lower()}")


def test_a_lecture_runs_plays_sound_and_its_slider_redraws(lab):
    page = lab(f"lectures/{NOTEBOOK}")
    choose(page, "Edit", "Clear Outputs of All Cells")  # all that follows is made by this run
    expect(page.locator("audio")).to_have_count(0)
    choose(page, "Run", "Run All Cells")
    cells = json.loads((ROOT / "lectures" / NOTEBOOK).read_bytes())["cells"]
    finished = page.locator(".jp-CodeCell .jp-InputPrompt", has_text=re.compile(r"\[\d+\]"))
    expect(finished).to_have_count(sum("outputs" in cell for cell in cells), timeout=3 * PATIENCE)
    expect(page.locator('[data-mime-type$="stderr"], [data-mime-type$="error"]')).to_have_count(0)

    player = page.locator("audio").first
    assert player.evaluate("a => a.paused"), "sound must not start by itself"
    assert player.evaluate("a => a.play().then(() => a.duration)") >= 1
    keep_in_both_themes(page, player, "player")

    handle = page.locator(".noUi-handle").first
    figure = page.locator(".jupyter-widgets img").first
    handle.scroll_into_view_if_needed()
    before = figure.get_attribute("src")
    handle.press("PageUp")
    expect(figure).not_to_have_attribute("src", before, timeout=PATIENCE)
    keep_in_both_themes(page, figure, "slider")


def test_a_wrong_answer_gets_its_hint_and_a_right_one_passes(lab):
    page = lab(f"assignments/{A}/{NOTEBOOK}")
    wrong = "e = np.exp(a - a.max(-1, keepdims=True)); return e / e.sum(axis=0)"
    right = wrong.replace("axis=0", "-1, keepdims=True")
    run_until(page, "def softmax(a)")
    for body, words in [(wrong, "Each column adds up to 1"), (right, "all 6 checks pass")]:
        page.locator(".jp-CodeCell .cm-content", has_text="def softmax(a)").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"def softmax(a):\n    {body}")
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("check(softmax)")
        page.keyboard.press("Shift+Enter")
        output = page.locator(".jp-OutputArea-output", has_text=words)
        expect(output).to_be_visible(timeout=PATIENCE)
        assert "Traceback" not in output.text_content()
        keep_in_both_themes(page, output, "right" if body is right else "wrong")
