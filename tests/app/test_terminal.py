"""The real program in a real terminal."""

import re
import sys

import pytest
from support import COMMAND, stats

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1", "COLORTERM": "truecolor"}])
def test_study_a_card_and_quit_with_ctrl_c(home, env):
    from terminal import Terminal

    with Terminal(COMMAND, **env) as terminal:
        terminal.wait_for("All decks")
        for key, shown in [("\r", "Show the answer"), (" ", "Easy"), ("3", "2/20")]:
            terminal.press(key)
            terminal.wait_for(shown)
        colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", terminal.seen)
        assert not env or all(red == green == blue for red, green, blue in colours)
        terminal.press("\x03")
        terminal.wait_for("\x1b[?1049l")  # the screen is given back
        terminal.settle(20)
        assert (terminal.process.wait(), b"Traceback" in terminal.seen) == (0, False)
    assert stats()["reviews"] == 1
    assert len(list(home.glob("backups/journal/*"))) == 1
