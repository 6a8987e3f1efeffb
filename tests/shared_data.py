"""The reference games and decks, which live beside the checkout."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT.parent / "shared" / "data"
NO_FOLDER = "there is no ../shared, which holds the reference data"


def shared_path(name):
    if not FOLDER.parent.exists():
        pytest.skip(NO_FOLDER)
    if not (FOLDER / name).exists():
        pytest.skip(f"the reference file ../shared/data/{name} is absent")
    return FOLDER / name


def shared_records(name):
    return [json.loads(line) for line in shared_path(name).read_text().splitlines()]
