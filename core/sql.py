"""Hand-written SQL as prepared statements, for the paths where the ORM costs too much.

They go straight to libpq on Django's connection, in its transaction. The layers in between would
take longer than the server does to run them.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from psycopg import Connection, OperationalError, abc
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.pq import DiagnosticField, Escaping, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult

_PARAMETER = re.compile(r"%\((\w+)\)s")


class _Prepared(NamedTuple):
    name: bytes
    parameters: list[str]
    converter: abc.Transformer


def rows(statement: str, **values: Any) -> list[Any]:
    """Run a statement with `%(name)s` parameters, whose types the server infers."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    with database.wrap_database_errors:
        prepared, texts = _bind(database, statement, values)
        libpq = database.connection.pgconn
        if database.unsent or _must_begin(database):
            result = _send(database, _as_text(libpq, prepared, texts))
        else:
            result = _checked(libpq.exec_prepared(prepared.name, texts))
        prepared.converter.set_pgresult(result)
        return prepared.converter.load_rows(0, result.ntuples, tuple)


def row(statement: str, **values: Any) -> Any:
    """The first row, or None."""
    return next(iter(rows(statement, **values)), None)


def write(statement: str, **values: Any) -> None:
    """Run a statement that has no answer: at once or, in `batched`, with the next one."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.unsent is None:
        rows(statement, **values)
        return
    with database.wrap_database_errors:
        prepared, texts = _bind(database, statement, values)
        database.unsent.append(_as_text(database.connection.pgconn, prepared, texts))


@contextmanager
def batched() -> Iterator[None]:
    """`transaction.atomic`, in which a `write` waits to travel with the next read or the commit.

    That saves round trips, and the last writes' locks are not held while Python runs. An error
    in a write is raised where it is sent.
    """
    database: Any = connections[DEFAULT_DB_ALIAS]
    if not database.get_autocommit():  # The commit is the outer transaction's.
        with transaction.atomic():
            yield
        return

    def after_the_writes(execute: Callable[..., Any], *query: Any) -> Any:
        if database.unsent:
            with database.wrap_database_errors:
                _send(database)
        return execute(*query)

    with transaction.atomic(), database.execute_wrapper(after_the_writes):
        database.unsent = []
        try:
            yield
            if database.unsent and not database.needs_rollback:
                with database.wrap_database_errors:
                    _send(database, b"COMMIT")
        finally:
            database.unsent = None


def try_lock(name: str) -> bool:
    """Take a named lock until the transaction ends, unless somebody holds it."""
    statement = "SELECT pg_try_advisory_xact_lock(hashtextextended(%(name)s, 0))"
    return bool(row(statement, name=name)[0])


def _bind(database: Any, statement: str, values: dict[str, Any]) -> tuple[_Prepared, Any]:
    if database.connection is None:
        database.ensure_connection()
    if database.queries_logged:
        database.queries_log.append({"sql": statement, "time": "0"})
    prepared = _prepare(database.connection, statement)
    in_order = [values[each] for each in prepared.parameters]
    return prepared, prepared.converter.dump_sequence(in_order, [PyFormat.TEXT] * len(in_order))


def _as_text(libpq: PGconn, prepared: _Prepared, texts: list[bytes | None]) -> bytes:
    quote = Escaping(libpq).escape_literal
    literals = b",".join([b"NULL" if text is None else quote(text) for text in texts])
    return b"EXECUTE %b(%b)" % (prepared.name, literals) if texts else b"EXECUTE " + prepared.name


def _must_begin(database: Any) -> bool:
    """As psycopg does, a transaction is opened by its first statement."""
    status = database.connection.pgconn.transaction_status
    return not database.autocommit and status == TransactionStatus.IDLE


def _send(database: Any, *last: bytes) -> PGresult:
    """Send all that waits in one message. The result is the last one, or the first error."""
    statements = [b"BEGIN"] if _must_begin(database) else []
    if database.unsent:
        statements += database.unsent
        database.unsent.clear()
    return _checked(database.connection.pgconn.exec_(b";".join([*statements, *last])))


def _prepare(connection: Connection[Any], statement: str) -> _Prepared:
    known: dict[str, _Prepared] = vars(connection).setdefault("statements", {})
    if statement not in known:
        parameters = list(dict.fromkeys(_PARAMETER.findall(statement)))
        numbered = _PARAMETER.sub(lambda found: f"${parameters.index(found[1]) + 1}", statement)
        name = b"pyramid_%d" % len(known)
        _checked(connection.pgconn.prepare(name, numbered.encode()))
        known[statement] = _Prepared(name, parameters, Transformer(connection))
    return known[statement]


def _checked(result: PGresult) -> PGresult:
    if result.status == ExecStatus.FATAL_ERROR:
        if result.error_field(DiagnosticField.SQLSTATE) is None:  # Not the server's answer.
            raise OperationalError(result.get_error_message())
        raise error_from_result(result)
    return result
