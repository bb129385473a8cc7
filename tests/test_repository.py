import subprocess

import pytest

from tfbook.repository import of_checkout


def checkout(folder, setting="", remote=None):
    (folder / "_config.yml").write_text(f"repository:\n  url: '{setting}'\n  branch: main\n")
    if remote is not None:
        subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    if remote:
        subprocess.run(["git", "remote", "add", "origin", remote], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/a.book",
        "https://github.com/owner/a.book.git/",
        "git@github.com:owner/a.book.git",
        "ssh://git@github.com:22/owner/a.book.git",
        "https://name:secret@GitHub.com/owner/a.book.git",
    ],
)
def test_every_form_of_remote_gives_the_same_links(tmp_path, remote):
    assert of_checkout(checkout(tmp_path, remote=remote)).launch_links("n/1.ipynb") == {
        "Binder": "https://mybinder.org/v2/gh/owner/a.book/main?urlpath=lab/tree/n/1.ipynb",
        "Colab": "https://colab.research.google.com/github/owner/a.book/blob/main/n/1.ipynb",
    }


@pytest.mark.parametrize(
    "remote", [None, "", "/srv/book.git", "../book", "file:///srv/a.b/c/d", "C:/a/b"]
)
def test_no_address_is_made_up(tmp_path, remote):
    assert of_checkout(checkout(tmp_path, remote=remote)) is None


def test_the_setting_wins_and_colab_needs_github(tmp_path):
    folder = checkout(tmp_path, "https://gitlab.com/group/sub/book", "git@github.com:a/b.git")
    assert of_checkout(folder).launch_links("1.ipynb") == {
        "Binder": "https://mybinder.org/v2/gl/group%2Fsub%2Fbook/main?urlpath=lab/tree/1.ipynb"
    }


def test_a_setting_that_is_no_address_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"repository\.url in _config\.yml"):
        of_checkout(checkout(tmp_path, "owner/book"))
