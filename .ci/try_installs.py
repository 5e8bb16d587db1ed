"""Installs the last commit outside the checkout, from a wheel and from a git URL, and runs it there."""

import json
import os
import subprocess
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def output(*command: object, folder: Path, keys: str = "") -> str:
    env = {**os.environ, "QUIZAPP_HOME": tempfile.mkdtemp(dir=folder), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    env["QUIZAPP_CACHE"] = str(folder / "cache")
    words = list(map(str, command))
    return subprocess.run(
        words, cwd=folder, env=env, input=keys, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def try_out(quizapp: Path, folder: Path) -> None:
    decks = {card["deck"] for card in json.loads(output(quizapp, "list", "--json", folder=folder))}
    assert decks == {path.stem for path in (ROOT / "decks").glob("*.yaml")}, decks
    assert "1 answered" in output(quizapp, "review", "--plain", folder=folder, keys="\n3\n")
    # These need the templates and SQL files that ship beside the code.
    output(quizapp, "export", "recall", "-o", "out.apkg", "--force", folder=folder)
    (folder / "week.yaml").write_text("title: Week\nvariants: 2\nquestions:\n  - ask: recall\n")
    (folder / "roster.csv").write_text("id,name\n1,First\n")
    output(quizapp, "class", "build", "week.yaml", "-o", "week.quiz", "--force", folder=folder)
    sheets = tempfile.mkdtemp(dir=folder)
    output(quizapp, "class", "print", "week.quiz", "--roster", "roster.csv", "-o", sheets, folder=folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        tools = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        pip = (tools / "python", "-m", "pip", "--quiet")
        output("git", "clone", "--quiet", ROOT, "clone", folder=folder)
        output(*pip, "wheel", "--no-deps", "./clone", folder=folder)
        for source in (next(folder.glob("*.whl")), f"git+{(folder / 'clone').as_uri()}"):
            output(*pip, "install", "--no-compile", source, folder=folder)
            try_out(tools / "quizapp", folder)
            output(*pip, "uninstall", "--yes", "quizapp-ml", folder=folder)
            print(f"Runs when installed from {'a wheel' if isinstance(source, Path) else 'a git URL'}.")


if __name__ == "__main__":
    main()
