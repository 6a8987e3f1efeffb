"""How static files are prepared when `web` starts."""

import re

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedStaticFilesStorage

from web.release import SCRIPTS

# Only where it has lines to itself, so that no string or expression is taken for one.
_COMMENT = re.compile(rb"^ *(//.*|/\*\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)


def without_comments(script: bytes) -> bytes:
    """Every line keeps its number, so a stack trace fits the source."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


class StaticStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """The scripts' comments hold their types, and are a fifth of their weight."""

    def save(self, name: str, content: "File[bytes]", max_length: int | None = None) -> str:
        if name.startswith(SCRIPTS) and name.endswith(".js"):
            content = ContentFile(without_comments(content.read()))
        return str(super().save(name, content, max_length))
