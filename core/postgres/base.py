"""Django's PostgreSQL backend, made to fail fast while the server is down."""

from functools import partial
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from core.breaker import Breaker

_breaker = Breaker("PostgreSQL", PoolTimeout, pause_seconds=1)


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None
    unsent: list[bytes] | None = None  # The writes that wait, while in `core.sql.batched`.

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        return _breaker.call(partial(super().get_new_connection, conn_params))

    def close(self) -> None:
        broken = self.connection is not None and self.connection.broken
        super().close()
        if broken and self.pool:
            # The server went away, so the idle connections are dead too.
            self.pool.check()
