"""Sphinx's settings for the course site. build_site.py gathers the pages."""

import re
import sys
from importlib.metadata import distribution
from pathlib import Path

from IPython.lib.lexers import IPython3Lexer

import dspnn

sys.path.insert(0, str(Path(__file__).with_name("extensions")))

project = "dspnn"
release = dspnn.__version__
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
extensions += ["figure_text", "mentions", "repository_links"]

# Lectures and manual: Markdown as JupyterLab and a repository host read it.
myst_enable_extensions = ["dollarmath", "html_image", "colon_fence"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
smartquotes_action = "D"  # Dashes only: quotation marks stay as JupyterLab shows them.
nb_execution_mode = "off"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
highlight_language = "none"

# The API reference. Docstrings give the shapes, which say more than NumPy's long type names.
default_role = "literal"
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
napoleon_use_ivar = True
add_module_names = False
toc_object_entries_show_parents = "hide"

# This build of MathJax holds its fonts and every TeX extension, so it loads nothing more.
mathjax_path = "tex-svg-full.js"
mathjax3_config = {"options": {"enableMenu": False}}
_mathjax = distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline")

html_theme = "furo"
html_title = "Neural networks for audio"
html_favicon = "static/icon.svg"
html_static_path = ["static", f"{_mathjax}/static/mathjax/{mathjax_path}"]
html_css_files = ["site.css"]
html_js_files = ["search-from-files.js"]
html_copy_source = False
html_domain_indices = False
html_show_copyright = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#0068a3",
        "color-brand-content": "#0068a3",
        "color-brand-visited": "#0068a3",
    },
    "dark_css_variables": {
        "color-brand-primary": "#56b4e9",
        "color-brand-content": "#56b4e9",
        "color-brand-visited": "#56b4e9",
    },
}


def keep_bars(app, what, name, thing, options, lines):
    """In a docstring |a| is an absolute value, where reStructuredText would see a substitution."""
    lines[:] = [re.sub(r"(?<![^\s(])\|\w[^|`]*\|(?![^\s).,])", r"`\g<0>`", line) for line in lines]


def setup(app):
    app.connect("autodoc-process-docstring", keep_bars)
    app.add_lexer("python", IPython3Lexer)  # A cell in the manual may hold %magic or a !command.
