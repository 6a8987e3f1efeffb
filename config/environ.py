"""Making the server's description of a request fit for Django."""

import re
from io import BytesIO
from typing import Any

from django.conf import settings

_REQUEST_KEYS = ("HTTP_", "wsgi.", "CONTENT_", "PATH_", "QUERY_", "REMOTE_", "REQUEST_", "SERVER_")
_MEDIA_TYPE = re.compile(r"[^;]*(;\s*boundary=[^;]*)?")


def clean_environ(given: dict[str, Any]) -> dict[str, Any]:
    # The server adds the process's whole environment, secrets included, to every request.
    environ = {key: value for key, value in given.items() if key.startswith(_REQUEST_KEYS)}
    # All text is UTF-8. Django would decode the query string with whatever charset is named.
    if media_type := _MEDIA_TYPE.match(environ.get("CONTENT_TYPE", "")):
        environ["CONTENT_TYPE"] = media_type[0]
    # Django takes a body without a length for an empty one.
    if "HTTP_TRANSFER_ENCODING" in environ:
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    return environ
