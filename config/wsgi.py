import gc
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config.environ import clean_environ

_django = get_wsgi_application()
get_resolver().url_patterns  # noqa: B018  Imports every view now, not in the first request.
gc.freeze()  # What is loaded by now stays, so the collector need not look at it again.


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    response: Any = _django(clean_environ(environ), start_response)
    if response.streaming:
        return response  # type: ignore[no-any-return]
    # The server sends a list at once, and anything else piece by piece through a channel.
    response.close()
    return [response.content]
