"""The committed bundles are what their sources give."""

import json
import os

import pytest
import quickjs

from tfbook import bundles
from tools import bundle


def test_no_source_has_changed_since_it_was_bundled():
    """Run `make bundles`."""
    recorded = json.loads(bundles.read(bundle.SOURCES))
    assert recorded == {name: bundle.digest(bundle.PACKAGE / name) for name in recorded}


def test_every_entry_has_its_bundle():
    assert all(
        (bundles.FOLDER / name).exists() for name in bundle.entries() | bundle.entries_on_kit()
    )


@pytest.mark.skipif(
    not (bundle.ROOT / "node_modules").exists() and not os.environ.get("CI"),
    reason="esbuild comes with `make lint`",
)
def test_bundling_keeps_the_meaning(tmp_path):
    (tmp_path / "both.js").write_text("export const a = 1, b = 2;\n")
    (tmp_path / "main.js").write_text(
        'import { a, b } from "./both.js";\n'
        "export const code = `y = ${a} // ${b}\n  // floor division`;\n"
    )
    bundle.build({"trial.js": tmp_path / "main.js"}, tmp_path / "built")
    script = (tmp_path / "built" / "trial.js").read_text()
    code = quickjs.Context().eval(f"{script}{bundles.EXPORTS}.code")
    assert code == "y = 1 // 2\n  // floor division"
