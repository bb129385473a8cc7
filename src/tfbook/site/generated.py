"""What the directives that write parts of a page have in common."""

from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from tfbook.site import anchors


class GeneratingDirective(SphinxDirective):
    @property
    def book(self) -> Path:
        """The folder that holds `book/` and `notebooks/`."""
        return Path(self.env.srcdir)

    def section(self, identifier: str, heading: str, markdown: str = "") -> nodes.section:
        section = nodes.section()
        section[anchors.ID] = identifier
        self.set_source_info(section)
        words, _ = self.parse_inline(heading, lineno=self.lineno)
        section += nodes.title(heading, "", *words)
        section += self.parse_text_to_nodes(markdown)
        return section
