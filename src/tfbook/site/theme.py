"""Fits the Furo theme to the book: its templates, its style sheet and script, and lighter code."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pygments.formatters.html import HtmlFormatter
from pygments.token import Name, Punctuation, Text, Whitespace
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.locale import get_translation

from tfbook import bundles
from tfbook.messages import gettext, translatable
from tfbook.site import libraries, outline, tasks
from tfbook.site.widgets import write_script

TEMPLATES = Path(__file__).with_name("templates")
_FOR_SPHINXS_SEARCH = ("doctools.js", "sphinx_highlight.js", "translations.js")
_THEMES_LABELS = [
    translatable("Toggle site navigation sidebar"),
    translatable("Toggle table of contents sidebar"),
    translatable("Toggle Light / Dark / Auto color theme"),
]
_THEMES_WORDS = [
    translatable("Skip to content"),
    translatable("Back to top"),
    translatable("On this page"),
]


class SparingFormatter(HtmlFormatter):
    """Gives no element to names, punctuation and spaces, which look like ordinary text.

    They are most of the tokens, and would add a third to a chapter's HTML.
    """

    def format(self, tokens: Iterable[tuple[Any, str]], file: Any) -> None:
        plain = (Name, Punctuation, Whitespace)
        super().format(((Text if kind in plain else kind, text) for kind, text in tokens), file)


def _configure(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(TEMPLATES)]
    config.html_theme_options["enable_search_shortcuts"] = False  # Sphinx's would take "/"
    # `_config.yml` cannot name the dark style, since it is read before the theme is loaded.
    config.pygments_style = "a11y-high-contrast-light"
    config.pygments_dark_style = "a11y-high-contrast-dark"


def _prepare(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.highlighter.formatter = SparingFormatter
    totals = json.dumps(tasks.totals(Path(app.srcdir)))
    write_script(app, "theme.js", f"{bundles.EXPORTS}.start({totals})")
    Path(app.outdir, "_static", "tfbook.css").write_text(bundles.read("site.css"), "utf-8")


def _add_script(app: Sphinx, page: str, *_: Any) -> None:
    """A chapter's own script has this one in it."""
    if not outline.chapter_at(page):
        app.add_js_file("tfbook/theme.js")


def _drop_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    scripts = context["script_files"]
    scripts[:] = [each for each in scripts if not str(each.filename).endswith(_FOR_SPHINXS_SEARCH)]


def _minify_styles(app: Sphinx, error: Exception | None) -> None:
    static = Path(app.outdir, "_static")
    if not error:
        libraries.minify([static / "pygments.css", *static.glob("mystnb.*.css")])


def _add_words(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    """The templates' own words, and the theme's, which has no catalog. Sphinx has the rest."""
    context["labels"] = {f'aria-label="{x}"': f'aria-label="{gettext(x)}"' for x in _THEMES_LABELS}
    sphinx_gettext = get_translation("sphinx")
    context["gettext"] = lambda text: (gettext if text in _THEMES_WORDS else sphinx_gettext)(text)
    if context.get("page_source_suffix") == ".ipynb":
        download = gettext("Download this notebook")
    else:
        download = gettext("Download this page's source")
    without_script = gettext("With JavaScript on, this is a picture that moves.")
    context["words"] = {
        "author": gettext("By {author}", author=app.config.author),
        "copyright": gettext("© Copyright {year}.", year=app.config.copyright),
        "download": download,
        "close": gettext("Close"),
        "search_label": gettext("Ask the book"),
        "search_prompt": gettext("Question, error, name…"),
        "search_needs_script": gettext("The search needs JavaScript."),
        "without_script": json.dumps(without_script, ensure_ascii=False),  # a string for CSS
    }


def setup(app: Sphinx) -> None:
    app.add_css_file("tfbook.css", priority=900)
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _prepare)
    app.connect("html-page-context", _add_script, priority=400)
    app.connect("html-page-context", _drop_scripts)
    app.connect("html-page-context", _add_words)
    app.connect("build-finished", _minify_styles, priority=900)  # once the theme has written them
