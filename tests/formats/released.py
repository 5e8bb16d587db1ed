"""Load the format fixtures. Each directory was written by the release that names it: never regenerate one."""

import gzip
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
FIRST_RELEASE = FIXTURES / "0.1.0"


def read_fixture(path):
    data = path.read_bytes()
    return gzip.decompress(data) if path.suffix == ".gz" else data


def find_fixtures(*patterns):
    """The files of every release that match one of `patterns`."""
    return sorted(path for pattern in patterns for path in FIXTURES.glob(f"*/{pattern}"))


def find_quiz_fixtures():
    return find_fixtures("*.quiz", "*.key", "*.key.gz")


def find_submission_fixtures():
    return find_fixtures("*.handin", "home/papers/*.json")
