"""Making the server's description of a request fit for Django."""

import re
import sys
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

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


def environ_of(scope: dict[str, Any]) -> dict[str, Any]:
    """From an ASGI request, without its body and any header with an underscore in its name."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" not in name:
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


def remove_the_fronts_hop(environ: dict[str, Any]) -> None:
    """The front appends the address that it saw, and PYRAMID_TRUSTED_PROXIES does not count it."""
    earlier, _, peer = environ.pop("HTTP_X_FORWARDED_FOR", "").rpartition(",")
    if peer:
        environ["REMOTE_ADDR"] = peer.strip()
    if earlier:
        environ["HTTP_X_FORWARDED_FOR"] = earlier
