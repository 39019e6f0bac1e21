"""Turn Markdown, code and stored HTML into HTML that runs nothing and fetches nothing."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from dspnn.grading import limits
from dspnn.grading.work.notebook import dict_of, text_of

# Formgrader runs MathJax over its page, and TeX can make a link that runs a script.
SAFE_START = '<div class="tex2jax_ignore">'

_MATHML = """
    math mrow mi mn mo ms mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover
    mtable mtr mtd mstyle mpadded mphantom menclose
"""
_EMBEDDED = re.compile(r"data:(image/(png|jpeg|gif|svg\+xml)|audio/[\w-]+);base64,[\w+/=\s]*")
_MACRO = re.compile(r"\\(def|(re)?new[a-z]+)")  # a few of these can expand without bound
_BEFORE_DEFINITION = re.compile(r"(?<=\n\n\n)(?=def |class )")
_LONGEST_FORMULA = 2_000


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":
        return value if _EMBEDDED.fullmatch(value) else None
    return None if name == "href" and not re.match("https?://", value) else value


_cleaner = nh3.Cleaner(
    tags=(nh3.ALLOWED_TAGS - {"area", "map"}) | {"audio", "source", *_MATHML.split()},
    attributes={
        "a": {"href"},
        "img": {"src", "alt"},
        "audio": {"src", "controls"},
        "source": {"src"},
        "math": {"display"},
        "mo": {"stretchy", "fence"},
        "mi": {"mathvariant"},
        "mspace": {"width"},
        "ol": {"start"},
    },
    attribute_filter=_attribute,
    url_schemes={"http", "https", "data"},
)


def safe_html(text: str) -> str:
    """Clean HTML on one line, so that it also passes through Markdown unchanged."""
    return SAFE_START + _cleaner.clean(text).replace("\n", "&#10;") + "</div>"


def markdown(text: str, attachments: Mapping[str, Any]) -> str:
    """Render a cell. Any HTML in it stays text, and only pictures stored in it are shown."""
    pictures = {
        f"attachment:{name}": f"data:{kind};base64,{text_of(data)}"
        for name, bundle in attachments.items()
        for kind, data in dict_of(bundle).items()
    }

    def set_aside(picture: re.Match[str]) -> str:  # Colab pastes pictures into the text
        pictures[name := f"attachment:{len(pictures)}.pasted"] = picture[0]
        return name

    text = shortened(_EMBEDDED.sub(set_aside, text), limits.SHOWN_PROSE_CHARACTERS)
    return _render(text, tuple(pictures.items())) if pictures else _render_plain(text)


def code(source: str) -> str:
    """Colour code one definition at a time, as most of a script is the same for everyone."""
    pieces = _BEFORE_DEFINITION.split(source.strip("\n"))
    return f'<div class="highlight"><pre>{"".join(map(_coloured, pieces))}</pre></div>'


@lru_cache(maxsize=512)
def _coloured(source: str) -> str:
    return str(highlight(source, _LEXER, _FORMATTER))


def code_style() -> str:
    return str(_FORMATTER.get_style_defs(".highlight"))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}\n[cut: {len(text):,} characters in all]"


def _render(text: str, pictures: tuple[tuple[str, str], ...] = ()) -> str:
    return safe_html(_parser.render(text, {"pictures": dict(pictures)}))


def _formula(latex: str, options: dict[str, Any]) -> str:
    if len(latex) <= _LONGEST_FORMULA and not _MACRO.search(latex):
        try:
            return convert(latex, display="block" if options["display_mode"] else "inline")
        except Exception:  # it has a dozen kinds of error, with no common base
            pass
    return f"<code>{html.escape(latex)}</code>"


def _picture(_: object, tokens: Sequence[Token], i: int, __: object, env: dict[str, Any]) -> str:
    address, words = str(tokens[i].attrs["src"]), html.escape(tokens[i].content)
    # Popping shows each picture once, however often it is named.
    if picture := env["pictures"].pop(_parser.normalizeLinkText(address), None):
        return f'<img alt="{words}" src="{html.escape(picture)}">'
    return f"[picture not stored in the notebook: {html.escape(address)}]"


_render_plain = lru_cache(maxsize=512)(_render)
_LEXER, _FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
_parser = MarkdownIt("js-default").use(dollarmath_plugin, renderer=_formula, double_inline=True)
_parser.add_render_rule("image", _picture)
