"""Runs the benchmarks, all or those named, and prints a Markdown table."""

import compileall
import os
import sys
import sysconfig
import tempfile
from importlib import import_module
from pathlib import Path

import quizapp

AREAS = ("app", "scale", "exercises", "lab", "classroom", "score", "exchange", "exam_simulation")


def main() -> None:
    # As after an install, even where Python is told to write no bytecode.
    for folder in (Path(quizapp.__file__).parent, sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)
    print("| What | quizapp | Peer | Target | Met |\n|---|---|---|---|---|")
    for area in sys.argv[1:] or AREAS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["QUIZAPP_HOME"] = str(Path(scratch, "home"))
            os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
            for row in import_module(area).run(Path(scratch)):
                met = {True: "yes", False: "**no**", None: ""}[row.met]
                print(f"| {row.what} | {row.ours} | {row.peer} | {row.target} | {met} |", flush=True)


if __name__ == "__main__":
    main()
