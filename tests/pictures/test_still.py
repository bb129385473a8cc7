"""A stored notebook holds each style sheet once, and a reader's outputs each carry their own."""

import re

import nbformat
import pytest
from jupyter_client.manager import run_kernel

from tests.pages import CHAPTERS
from tfbook import bundles
from tfbook.pictures.still import Still
from tools.build import ROOT


def sheets_in(html):
    return re.findall(r"<style data-tfbook-style>(.*?)</style>", html)


def test_a_batch_run_sends_each_sheet_once_and_a_reader_gets_it_every_time():
    still, code = (bundles.read(name).strip() for name in ("still.css", "code.css"))
    with run_kernel() as client:

        def show(sheets, *, reader):
            messages = []
            client.execute_interactive(
                f"from tfbook.pictures.still import Still\nStill('', '', sheets={sheets})",
                allow_stdin=reader,
                output_hook=messages.append,
                timeout=120,
            )
            [result] = [m["content"] for m in messages if m["msg_type"] == "execute_result"]
            return sheets_in(result["data"]["text/html"])

        assert show((), reader=False) == [still]
        assert show((), reader=False) == []
        assert show(("code.css",), reader=False) == [code]
        assert show(("code.css",), reader=False) == []
        for _ in range(2):
            assert show(("code.css",), reader=True) == [still, code]


def test_outside_a_kernel_every_picture_carries_its_sheet():
    for _ in range(2):
        assert sheets_in(Still("", "")._repr_html_())


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_stored_notebook_holds_each_sheet_once(name):
    """If this fails, a notebook was saved from Jupyter. Run make refresh."""
    cells = nbformat.read(ROOT / f"{name}.ipynb", as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    pieces = [output.get("data", {}).get("text/html", "") for output in outputs]
    stills = [html for html in pieces if 'class="tfb tfb-still' in html]
    sheets = [sheet for html in pieces for sheet in sheets_in(html)]
    assert len(sheets) == len(set(sheets))
    assert not stills or sheets_in(stills[0])
