"""The lectures as slides, in JupyterLab in Chromium."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from browser import TOKEN, chromium, jupyter_lab, keep_screenshot
from playwright.sync_api import expect

LECTURES = sorted((Path(__file__).parents[2] / "lectures").glob("*.ipynb"))
MEASURE = Path(__file__).with_name("measure_cells.js").read_text()
# A screen's width and height, and the smallest prose and code that it may show, in pixels.
SCREENS = [(1280, 720, 24, 20), (1024, 768, 24, 16)]
MARGIN = 10  # pixels to spare, because systems draw the same font a little differently
SLIDER = 32  # the height of a live slider, which a stored lecture does not show

OPEN = """async ([path, shouldStart]) => {
  const app = window.jupyterapp;
  await app.commands.execute("deck:stop");
  for (const widget of [...app.shell.widgets("main")]) if (widget.context) widget.dispose();
  const kernelPreference = { shouldStart, canStart: shouldStart };
  const panel = await app.commands.execute("docmanager:open", { path, kernelPreference });
  await panel.context.ready;
  await panel.revealed;
}"""
START = "window.jupyterapp.commands.execute('deck:start')"
GO_TO = "n => { window.jupyterapp.shell.currentWidget.content.activeCellIndex = n; }"
ON_SCREEN = """() => {
  const all = window.jupyterapp.shell.currentWidget.content.widgets;
  const cells = all.flatMap((cell, n) => (cell.hasClass("jp-deck-mod-onscreen") ? n : []));
  const boxes = cells.map((n) => all[n].node.getBoundingClientRect());
  return { cells, fits: boxes.every((box) => box.top >= 0 && box.bottom <= innerHeight) };
}"""
DRAWN = """() => {
  const cells = window.jupyterapp.shell.currentWidget.content.widgets;
  const prose = [...document.querySelectorAll(".jp-Deck .jp-MarkdownOutput")];
  return cells.every((cell) => cell.node.isConnected && !cell.isPlaceholder())
    && prose.length === cells.filter((cell) => cell.model.type === "markdown").length
    && prose.every((node) => node.textContent && !node.textContent.includes("$"));
}"""


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def slides(cells):
    """The numbers of the cells on each slide, with all its fragments."""
    groups = []
    for number, cell in enumerate(cells):
        if slide_type(cell) in ("slide", "subslide"):
            groups.append([])
        if slide_type(cell) != "skip":
            groups[-1].append(number)
    return groups


def room_for_sliders(cell):
    """How much taller the cell is when it has been run: sliders take the place of one line."""
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    return sum(SLIDER * text.count(" = ") - 20 for text in texts if text.startswith("Slider at "))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the lectures, because JupyterLab saves what it runs."""
    return shutil.copytree(LECTURES[0].parent, tmp_path_factory.mktemp("slides") / "lectures")


@pytest.fixture(scope="module")
def page(folder):
    scratch = folder.parent
    (scratch / "config").mkdir()
    settings = {"LabApp": {"expose_app_in_browser": True}}
    (scratch / "config" / "jupyter_server_config.json").write_text(json.dumps(settings))
    with jupyter_lab(folder, scratch) as address, chromium() as page:
        page.goto(f"{address}/lab?token={TOKEN}")
        page.locator(".jp-Launcher").wait_for()
        yield page


def measure(page, name):
    """The sizes of a notebook's cells on each of the screens."""
    page.evaluate(OPEN, [name, False])
    page.evaluate(START)
    page.wait_for_function(DRAWN)
    for width, height, *_ in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"document.querySelector('.jp-Deck').clientHeight === {height}")
        yield page.evaluate(MEASURE)


def faults(cells, sizes, screen):
    width, height, prose, code = screen
    for slide in slides(cells):
        place = f"at {width} by {height}, the slide that starts {cells[slide[0]].source[:40]!r}"
        needed = sum(sizes[n]["height"] + room_for_sliders(cells[n]) for n in slide) + MARGIN
        if needed > height:
            yield f"{place} is too tall by {needed - height:.0f} pixels"
        if (cut_off := max(sizes[n]["cut_off"] for n in slide)) > 0:
            yield f"{place} is too wide by {cut_off:.0f} pixels"
        for kind, least in [("prose", prose), ("code", code)]:
            if any(size < least for n in slide for size in sizes[n][kind]):
                yield f"{place} has {kind} smaller than {least} pixels"


def faults_on_every_screen(page, path):
    cells = nbformat.read(path, as_version=4).cells
    measured = zip(measure(page, path.name), SCREENS, strict=True)
    return [fault for sizes, screen in measured for fault in faults(cells, sizes, screen)]


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_no_cell_is_lost_from_the_slides(path):
    """jupyterlab-slideshow never shows a cell of the type "-". One with no type joins its slide."""
    types = {slide_type(cell) for cell in nbformat.read(path, as_version=4).cells}
    assert types <= {"slide", "subslide", "fragment", "skip", None}


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)
def test_every_slide_fits_the_screen_in_large_type(page, path):
    assert faults_on_every_screen(page, path) == []


def test_a_slide_that_does_not_fit_is_found(page, folder):
    new = {"slideshow": {"slide_type": "slide"}}
    cells = [
        nbformat.v4.new_markdown_cell("Tall" + "\n\nline" * 9, metadata=new),
        nbformat.v4.new_markdown_cell(
            "line\n\n" * 9, metadata={"slideshow": {"slide_type": "fragment"}}
        ),
        nbformat.v4.new_code_cell("wide = " + "1" * 110, metadata=new),
        nbformat.v4.new_markdown_cell("$$" + " + ".join("x" * 60) + "$$", metadata=new),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "faulty.ipynb")
    found = [
        fault.split(" is too ")[1][:4]
        for fault in faults_on_every_screen(page, folder / "faulty.ipynb")
    ]
    assert found == ["tall", "wide", "wide"] * len(SCREENS)


def test_a_lecture_presents_live_with_sliders_and_sound(page):
    path = LECTURES[2]
    cells = nbformat.read(path, as_version=4).cells
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.evaluate(OPEN, [path.name, True])
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    page.evaluate(GO_TO, 0)
    page.locator("[data-command='deck:toggle']").click()
    page.wait_for_function(DRAWN)

    # The keys go through the same slides that the test above measures, and each one fits.
    for slide in slides(cells):
        assert page.evaluate(ON_SCREEN) == {"cells": slide, "fits": True}
        for number in slide:
            page.keyboard.press("Space" if number % 2 else "PageDown")

    page.evaluate(GO_TO, next(n for n, c in enumerate(cells) if "plot.slider(pedal" in c.source))
    slide = page.locator(".jp-deck-mod-visible")
    figure, player = slide.locator("img"), slide.locator("audio").first
    picture, sound = figure.get_attribute("src"), player.get_attribute("src")
    assert slide.locator(".widget-slider").first.bounding_box()["height"] <= SLIDER
    slide.locator(".noUi-base").first.click(position={"x": 5, "y": 1})
    expect(figure).not_to_have_attribute("src", picture, timeout=60_000)
    expect(player).not_to_have_attribute("src", sound, timeout=60_000)
    player.click(position={"x": 25, "y": 18})  # its play button
    page.wait_for_function("audio => audio.currentTime > 0", arg=player.element_handle())
    keep_screenshot(page, "slide")
    assert not [url for url in asked if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))]
