"""The ASGI application. Django is loaded by the first request, so an unused role costs little."""

from functools import cache
from typing import TYPE_CHECKING, Any

import django

if TYPE_CHECKING:
    from config.live.server import Server


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await _server().answer(scope, receive, send)


@cache
def _server() -> "Server":
    django.setup()
    from config.live.server import Server

    return Server()
