"""Two machines share a data directory through a simulated file-sync tool."""

import random
import shutil
from contextlib import closing

import pytest
from support import Clock, delete_index, numbered_cards, review, rounds, run, stats, write_deck

from quizapp.study.agenda import count_reviews
from quizapp.study.collection import Collection
from quizapp.study.exams import set_exam
from quizapp.study.history import memory_of, record_action
from quizapp.study.settings import save_settings
from quizapp.study.sitting import Sitting


def read_files(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


class SyncTool:
    """Copies changes both ways. Where both sides changed a file, either may be the newest, which wins."""

    def __init__(self, directories, keeps_conflict_copies=False, seed=0):
        self.rng = random.Random(seed)
        self.directories = directories
        self.keeps_conflict_copies = keeps_conflict_copies
        self.synced = {}
        self.partial = {}  # what an interrupted transfer left, by path

    def sync(self, rng=None):
        """With `rng`, the transfer is interrupted: some files arrive, some in part, and some not at all."""
        sides = [read_files(directory) for directory in self.directories]
        for name in sorted({*sides[0], *sides[1], *self.synced}):
            paths = [directory / name for directory in self.directories]
            contents = [side.get(name) for side in sides]
            changed = [
                index
                for index, path in enumerate(paths)
                if contents[index] not in (self.synced.get(name), self.partial.get(path, False))
            ]
            if not changed and not rng:
                for path in set(paths) & self.partial.keys():  # the source went back to what was synced
                    self._write_file(path, self.synced.get(name))
                    del self.partial[path]
            if not changed or (rng and rng.random() < 0.4):
                continue
            source = self.rng.choice([index for index in changed if paths[index].exists()] or changed)
            content, target = contents[source], paths[1 - source]
            if rng and content and len(changed) == 1 and rng.random() < 0.4:
                self.partial[target] = content[: rng.randrange(len(content))]
                self._write_file(target, self.partial[target])
                continue
            if self.keeps_conflict_copies and len(changed) == 2 and contents[0] != contents[1]:
                for path in paths:
                    self._write_file(path.with_stem(f"{path.stem} (conflict)"), contents[1 - source])
            self._write_file(target, content)
            self.partial.pop(target, None)
            self.synced[name] = content

    def _write_file(self, path, content):
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink(missing_ok=True)
        else:
            path.write_bytes(content)


def open_machine(directory, clock):
    collection = Collection(directory, clock=clock)
    collection.refresh()
    return closing(collection)


def list_own_cards(collection):
    return list(collection.cards([str(deck.path) for deck in collection.decks.values() if not deck.built_in]))


def describe_schedule(directory, clock):
    with open_machine(directory, clock) as collection:
        cards = {
            (card.deck, card.item.front): (card.due, card.suspended, memory_of(collection, card.key))
            for card in list_own_cards(collection)
        }
        return count_reviews(collection), cards


def has_duplicate_cards(directory):
    """Whether a deck that changed on both machines now exists twice."""
    lines = [line for path in (directory / "decks").iterdir() for line in path.read_text().splitlines()]
    return len(set(lines)) < len(lines)


class Learner:
    """Acts at random on either machine, and counts the acknowledged reviews that it has not undone."""

    def __init__(self, rng, clock):
        self.rng, self.clock, self.review_count = rng, clock, 0

    def generate_text(self):
        return " ".join("".join(self.rng.choices("abcdefghijklmnop", k=6)) for _ in range(4))

    def generate_line(self):
        return f"- {{front: {self.generate_text()}, back: {self.generate_text()}}}\n"

    def study_cards(self, collection, deck):
        sitting = Sitting.review(collection, collection.select([deck.name]), new=3)
        for _ in range(self.rng.randint(1, 6)):
            if sitting.can_undo and self.rng.random() < 0.2:
                sitting.undo()
                self.review_count -= 1
            elif sitting.turn:
                sitting.rate(self.rng.randint(1, 4))
                sitting.advance()
                self.review_count += 1

    def change_card_state(self, collection, deck):
        card = self.rng.choice(list(collection.cards([deck.name])))
        record_action(collection, card, self.rng.choice(["suspend", "unsuspend", "reset"]))

    def change_exam(self, collection, deck):
        set_exam(collection, [deck.key], self.rng.choice([None, collection.today + self.rng.randint(2, 9)]))

    def change_retention(self, collection, deck):
        save_settings(collection.home, {"desired_retention": self.rng.choice([0.8, 0.9, 0.95])})

    def edit_deck(self, collection, deck):
        lines = deck.path.read_text().splitlines(keepends=True)
        index = self.rng.randrange(len(lines))
        match self.rng.choice(["front", "back", "add", "delete", "shuffle"]):
            case "front" | "back" as side:
                lines[index] = lines[index].replace(f"{side}: ", f"{side}: x")
            case "add":
                lines.insert(index, self.generate_line())
            case "delete" if len(lines) > 3:
                del lines[index]
            case _:
                self.rng.shuffle(lines)
        deck.path.write_text("".join(lines))

    def rename_deck(self, collection, deck):
        deck.path.rename(deck.path.with_stem(f"renamed-{self.rng.randrange(10**6)}"))

    def perform_action(self, directory, partial_paths):
        actions = {
            self.study_cards: 8,
            self.change_card_state: 2,
            self.edit_deck: 4,
            self.change_exam: 1,
            self.change_retention: 1,
            self.rename_deck: 0.5,
        }
        with open_machine(directory, self.clock) as collection:
            decks = [deck for deck in collection.decks.values() if not deck.built_in]
            if decks := [deck for deck in decks if deck.path not in partial_paths]:
                (action,) = self.rng.choices(list(actions), list(actions.values()))
                action(collection, self.rng.choice(decks))


@pytest.fixture
def machines(tmp_path, monkeypatch):
    # Indexing the course once for each machine would take most of the time.
    monkeypatch.setattr("quizapp.library.locations.BUILT_IN", tmp_path / "no course")
    return tmp_path / "laptop", tmp_path / "desktop"


@pytest.mark.parametrize("seed", range(rounds(30, 1500)))
def test_random_interleavings_lose_nothing_and_agree(machines, monkeypatch, seed):
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)  # file names and event ids
    rng, clock = random.Random(seed), Clock()
    learner, tool = Learner(rng, clock), SyncTool(machines, keeps_conflict_copies=seed % 2, seed=seed)
    for name in ("first", "second"):
        write_deck(machines[0], name, "".join(learner.generate_line() for _ in range(8)))
    tool.sync()
    for _ in range(40):
        clock.pass_days(rng.choice([0, 0, 0.3, 2]))
        if rng.random() < 0.75:
            machine = rng.choice(machines)
            if machine / "settings.ini" not in tool.partial:
                learner.perform_action(machine, tool.partial)
        else:
            tool.sync(rng if rng.random() < 0.6 else None)
    tool.sync()
    if has_duplicate_cards(machines[0]):
        # Each machine followed the card into the copy that it saw first, and says which when it next writes.
        for machine in machines:
            with open_machine(machine, clock) as collection:
                set_exam(collection, list(collection.decks)[:1], None)
            tool.sync()
    files = read_files(machines[0])
    laptop, desktop = (describe_schedule(machine, clock) for machine in machines)
    assert laptop[0] == learner.review_count
    assert laptop == desktop
    assert files == read_files(machines[0]) == read_files(machines[1])


def test_reading_changes_nothing_that_is_synced(home, tmp_path, monkeypatch):
    write_deck(home, "mine", numbered_cards(9))
    other = shutil.copytree(home, tmp_path / "other")
    run("review", "mine", "--plain", keys="\n3\n" * 8)
    write_deck(home, "mine", [("Question 0", "An edited answer"), *numbered_cards(9)[1:]])
    shutil.copytree(home, other, dirs_exist_ok=True)
    monkeypatch.setenv("QUIZAPP_HOME", str(other))
    get_times = lambda: {path: path.stat().st_mtime_ns for path in other.rglob("*")}  # noqa: E731
    before = get_times()
    for command in (["stats"], ["list"], ["exam"], ["generate", "recall"], ["backup", tmp_path / "all.zip"]):
        assert run(*command).code == 0
    assert (get_times(), stats("mine")["new"], stats()["reviews"]) == (before, 1, 8)


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_of_the_directory_is_another_machine(machines, clock, seed):
    laptop, desktop = machines
    write_deck(laptop, "mine", numbered_cards(4))
    with open_machine(laptop, clock) as collection:
        review(collection, "mine", count=1)
    shutil.copytree(laptop, desktop)
    for machine, rating in ((laptop, 3), (desktop, 4)):
        with open_machine(machine, clock) as collection:
            review(collection, "mine", rating=rating, count=2)
    SyncTool(machines, seed=seed).sync()
    delete_index(laptop)
    # The oracle is one machine that gives the same ratings in the same order.
    review_count, cards = describe_schedule(laptop, clock)
    with open_machine(laptop, clock) as collection:
        scheduler, today = collection.scheduler, collection.today
    assert cards["mine", "Question 1"][2] == scheduler.after(scheduler.after(None, 3, today), 4, today)
    assert (review_count, cards) == describe_schedule(desktop, clock)
    assert review_count == 5


def test_a_journal_that_arrives_before_its_deck(machines, clock):
    laptop, desktop = machines
    write_deck(laptop, "mine", numbered_cards(3))
    with open_machine(laptop, clock) as collection:
        review(collection, "mine", count=2)
    shutil.copytree(laptop / "journal", desktop / "journal")
    with open_machine(desktop, clock) as collection:
        assert count_reviews(collection) == 2
    SyncTool(machines).sync()
    assert describe_schedule(desktop, clock) == describe_schedule(laptop, clock)


def test_edits_in_several_steps_reach_a_new_machine_with_the_next_answer(machines, clock):
    laptop, desktop = machines
    for first_card in (("Old front", "Old back"), ("Old front", "Rewritten"), ("Old fronts", "Rewritten")):
        write_deck(laptop, "mine", [first_card, *numbered_cards(3)])
        with open_machine(laptop, clock) as collection:
            review(collection, "mine", count=1)
    SyncTool(machines).sync()
    delete_index(laptop)
    assert describe_schedule(desktop, clock) == describe_schedule(laptop, clock)
    assert describe_schedule(desktop, clock)[1]["mine", "Old fronts"][0] is not None
