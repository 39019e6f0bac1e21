"""A Sphinx extension that gives each figure its description, which MyST-NB would drop."""

from docutils import nodes
from sphinx.application import Sphinx


def describe(app: Sphinx, page: nodes.document) -> None:
    """`plot.show` stores the description as the plain-text form of the picture."""
    for output in page.findall(nodes.container):
        if output.get("nb_element") == "mime_bundle":
            forms = {form["mime_type"]: form for form in output.children}
            for image in output.findall(nodes.image):
                image["alt"] = forms["text/plain"].astext()


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", describe)
