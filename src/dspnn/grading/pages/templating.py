"""The Jinja environment of the pages. Everything put into a template is escaped by default."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape


def with_code(text: str) -> Markup:
    """Plain text, with what stands between backticks shown as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


templates = Environment(
    loader=PackageLoader("dspnn.grading.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["number"] = lambda value: f"{round(value, 2):g}"
templates.filters["with_code"] = with_code
