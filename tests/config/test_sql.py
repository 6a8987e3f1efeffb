import pytest
from django.db import DataError, OperationalError, connection, transaction

from core import sql

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_first_statement_opens_djangos_transaction():
    with transaction.atomic():
        sql.write("INSERT INTO challenges_dailyvariant VALUES (%(name)s, true)", name="pyramid")
        transaction.set_rollback(True)
    assert sql.row("SELECT * FROM challenges_dailyvariant") is None


def test_text_stays_text():
    text = "'); DROP TABLE games_game; -- %(x)s $1 \\ 金"
    assert sql.row("SELECT %(a)s::text, %(b)s::text[], %(a)s::text", a=text, b=[text]) == (
        text,
        [text],
        text,
    )


def test_errors_are_djangos_and_a_statement_outlives_them():
    with pytest.raises(DataError), transaction.atomic():
        sql.row("SELECT 1 / %(by)s::int", by=0)
    assert sql.row("SELECT 1 / %(by)s::int", by=1) == (1,)


def test_a_lost_connection_is_an_operational_error():
    for _ in range(2):
        with pytest.raises(OperationalError):
            sql.row("SELECT pg_terminate_backend(pg_backend_pid())")
    connection.close()
    assert sql.row("SELECT 1") == (1,)


def test_statements_are_prepared_once_and_survive_a_rollback():
    statement, known = "SELECT %(n)s::int + 13", "SELECT statement FROM pg_prepared_statements"
    with transaction.atomic():
        sql.row(statement, n=0)
        transaction.set_rollback(True)
    assert [sql.row(statement, n=n) for n in (1, 2)] == [(14,), (15,)]
    assert sql.rows(known).count(("SELECT $1::int + 13",)) == 1
