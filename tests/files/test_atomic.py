import os

import pytest

from quizapp.errors import UserError
from quizapp.files.atomic import refuse_overwrite, replacing, safe_name, write_atomic


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing(tmp_path):
    path = tmp_path / "new" / "deck.yaml"
    write_atomic(path, "ŷ\n")
    with pytest.raises(KeyboardInterrupt), replacing(path) as temporary:
        temporary.write_bytes(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == "ŷ\n".encode()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="permission bits and links")
def test_permissions_are_ordinary_or_kept_and_links_are_followed(tmp_path):
    plain, path, link = tmp_path / "plain", tmp_path / "file", tmp_path / "link"
    plain.touch()
    write_atomic(path, b"1")
    assert path.stat().st_mode == plain.stat().st_mode
    path.chmod(0o600)
    link.symlink_to(path)
    write_atomic(link, b"2")
    assert (path.read_bytes(), path.stat().st_mode & 0o777, link.is_symlink()) == (b"2", 0o600, True)


def test_overwriting_needs_force(tmp_path):
    refuse_overwrite(tmp_path / "new", force=False)
    refuse_overwrite(tmp_path, force=True)
    with pytest.raises(UserError, match="--force"):
        refuse_overwrite(tmp_path, force=False)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../../up/there", "up-there"),
        ("Stats::Week 1?", "Stats-Week 1"),
        ("統計 हिन्दी", "統計 हिन्दी"),
        ("NUL.txt", "_NUL.txt"),
        ("a\x1b\nb. ", "a b"),
        ("..", "untitled"),
        ("語" * 500, "語" * 40),
    ],
)
def test_safe_name(text, name):
    assert safe_name(text) == name
