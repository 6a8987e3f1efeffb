import gc
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, reset_queries
from django.urls import get_resolver

from config.environ import tidy

_django = get_wsgi_application()
get_resolver().url_patterns  # noqa: B018  Imports every view now, not in the first request.
gc.freeze()  # What is loaded by now stays, so the collector need not look at it again.
gc.set_threshold(20_000)  # The default collects in almost every request.
if not settings.DEBUG:
    # A request starts with no logged queries, and no connection: the last went back to the pool.
    request_started.disconnect(reset_queries)
    request_started.disconnect(close_old_connections)
    request_finished.disconnect(close_caches)  # The Redis cache has nothing to close.


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    response: Any = _django(tidy(environ), start_response)
    if response.streaming:
        return response  # type: ignore[no-any-return]
    # The server sends a list at once, and anything else piece by piece through a channel.
    response.close()
    return [response.content]
