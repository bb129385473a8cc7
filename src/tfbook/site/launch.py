"""Binder and Colab buttons under each chapter's title, when the repository's address is known."""

from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from tfbook.messages import CHINESE, gettext
from tfbook.repository import Repository, of_checkout
from tfbook.site import editions


def _find_repository(app: Sphinx, config: Config) -> None:
    config.tfbook_repository = of_checkout(Path(app.srcdir))


def _links(repository: Repository, notebook: str) -> dict[str, str]:
    """Binder writes a translation's notebooks as it installs. Colab reads what is committed."""
    if editions.is_translation():
        return {"Binder": repository.launch_links(f"{CHINESE}/{notebook}")["Binder"]}
    return repository.launch_links(notebook)


def _add_buttons(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    repository = app.config.tfbook_repository
    if repository is None or Path(app.env.doc2path(docname)).suffix != ".ipynb":
        return
    buttons = ""
    for service, url in _links(repository, f"{docname}.ipynb").items():
        label = gettext("Run in {service}", service=service)
        buttons += f'<a href="{escape(url)}">{escape(label)}</a>'
    title = next(doctree.findall(nodes.title))
    title.parent.insert(1, nodes.raw("", f'<p class="tfb-launch">{buttons}</p>', format="html"))


def setup(app: Sphinx) -> None:
    app.add_config_value("tfbook_repository", None, "html", [Repository])
    app.connect("config-inited", _find_repository)
    app.connect("doctree-resolved", _add_buttons)
