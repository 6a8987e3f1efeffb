"""Django's PostgreSQL backend, quick to reuse a connection and to fail while the server is down."""

from functools import partial
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from core.breaker import Breaker

_breaker = Breaker("PostgreSQL", PoolTimeout, pause_seconds=1)


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None
    unsent: list[bytes] | None = None  # The writes that wait, while in `core.sql.batched`.

    def connect(self) -> None:
        pool = self.pool
        left_clean = self.autocommit and not (self.closed_in_transaction or self.errors_occurred)
        if not (left_clean and pool and not pool.closed):
            super().connect()
            return
        # Django would derive its parameters and state again, in a twentieth of a read's time.
        self.connection = _breaker.call(pool.getconn)
        if not self.connection.autocommit:  # Another thread closed it inside a transaction.
            self.connection.autocommit = True

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        return _breaker.call(partial(super().get_new_connection, conn_params))

    def close(self) -> None:
        broken = self.connection is not None and self.connection.broken
        super().close()
        if broken and self.pool:
            # The server went away, so the idle connections are dead too.
            self.pool.check()
