"""A Sphinx extension that makes links of mentions such as "lecture 3" and `audio.stft`."""

import re

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx

LECTURE = re.compile(r"\b([Ll]ecture \d+)\b")
NAME = re.compile(r"(?:dspnn\.)?((?:nn|audio|datasets|plot|checks|projects)\.[\w.]+)(?:\(.*\))?")


def link(app: Sphinx, page: nodes.document) -> None:
    others = app.env.found_docs - {app.env.docname}
    lectures = {int(m[1]): m[0] for doc in others if (m := re.match(r"lectures/(\d+).*", doc))}

    def link_lecture(words: str) -> nodes.Node:
        target = LECTURE.fullmatch(words) and lectures.get(int(words.split()[1]))
        if not target:
            return nodes.Text(words)
        options = {"refdomain": "std", "reftype": "doc", "refexplicit": True}
        return pending_xref("", nodes.inline(text=words), reftarget=f"/{target}", **options)

    for paragraph in list(page.findall(nodes.paragraph)):
        for child in list(paragraph.children):
            if isinstance(child, nodes.Text) and LECTURE.search(child):
                paragraph.replace(child, [link_lecture(part) for part in LECTURE.split(child)])
            elif isinstance(child, nodes.literal) and (name := NAME.fullmatch(child.astext())):
                # Sphinx leaves a name that the API reference lacks as it is.
                options = {"refdomain": "py", "reftype": "obj", "reftarget": f"dspnn.{name[1]}"}
                paragraph.replace(child, pending_xref("", child.deepcopy(), **options))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link)
