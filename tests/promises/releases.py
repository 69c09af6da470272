"""What each release left behind, in a folder named for its version. `record.py` writes it."""

import json
import lzma
from pathlib import Path

FOLDER = Path(__file__).parent / "released"
VERSIONS = sorted(folder.name for folder in FOLDER.glob("*"))
DATABASES = ("sqlite", "postgresql")


def surface(version, part):
    return json.loads((FOLDER / version / f"{part}.json").read_text())


def backup(version, database, moment):
    """`spider backup` at the story's `middle` or its `end`."""
    return FOLDER / version / database / f"{moment}.zip"


def recording_file(version, database):
    return FOLDER / version / database / "recording.json.xz"


def recording(version, database):
    """The story's `cast`, its `writes` from the middle on, and the `answers` given at its `end`."""
    return json.loads(lzma.decompress(recording_file(version, database).read_bytes()))
