"""How the game's files are made lighter when `web` collects them."""

import re

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedStaticFilesStorage

from web.release import SCRIPTS, STATIC

STYLESHEET = "web/css/game.css"
# They are served inside it, so they need not be collected.
STYLESHEET_PARTS = "web/css/game/*"
_IMPORT = re.compile(rb'^@import "(.+)";$', re.MULTILINE)
# Only where it has lines to itself, so that no string or expression is taken for one.
_COMMENT = re.compile(rb"^ *(//.*|/\*\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)


def without_comments(script: bytes) -> bytes:
    """They hold the types, and a fifth of the weight. Every line keeps its number."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def _with_its_parts(stylesheet: bytes) -> bytes:
    folder = (STATIC / STYLESHEET).parent
    return _IMPORT.sub(lambda line: (folder / line[1].decode()).read_bytes(), stylesheet)


class StaticStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str, content: "File[bytes]", max_length: int | None = None) -> str:
        if name == STYLESHEET:
            content = ContentFile(_with_its_parts(content.read()))
        elif name.startswith(SCRIPTS) and name.endswith(".js"):
            content = ContentFile(without_comments(content.read()))
        return str(super().save(name, content, max_length))
