"""The daily backups in a directory. A file has such a name only once it is whole."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

_NAME = "daily-%Y-%m-%d-%H%M%S.zip"


def name_at(moment: datetime) -> str:
    return moment.strftime(_NAME)


def backups_in(directory: Path) -> list[tuple[datetime, Path]]:
    """Oldest first. Any other file there is somebody else's."""
    found = []
    for file in directory.glob("daily-*.zip"):
        with suppress(ValueError):
            found.append((datetime.strptime(file.name, _NAME).replace(tzinfo=UTC), file))
    return sorted(found)
