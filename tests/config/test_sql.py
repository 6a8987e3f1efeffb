import pytest
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from psycopg.pq import TransactionStatus

from challenges.models import DailyVariant
from core import sql
from tests.concurrency import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_first_statement_opens_djangos_transaction():
    with transaction.atomic():
        sql.rows("INSERT INTO challenges_dailyvariant VALUES (%(name)s, true)", name="pyramid")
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


def add(name):
    sql.write("INSERT INTO challenges_dailyvariant VALUES (%(name)s, true)", name=name)


def added():
    return [name for name, _ in sql.rows("SELECT * FROM challenges_dailyvariant ORDER BY 1")]


def test_a_write_outside_a_batch_is_not_held_back():
    add("a")
    assert at_once(added) == [["a"]]


def test_a_batch_sends_its_last_writes_with_its_commit():
    committed = []
    with sql.batched():
        add("a")
        add("b")
        transaction.on_commit(lambda: committed.extend(at_once(added)))
        assert connection.connection.info.transaction_status == TransactionStatus.IDLE
    assert committed == [["a", "b"]]


def test_reads_in_a_batch_see_its_writes_and_nobody_else_does():
    with sql.batched():
        add("a")
        assert added() == ["a"]
        add("b")
        assert DailyVariant.objects.count() == 2
        assert at_once(added) == [[]]
    assert added() == ["a", "b"]


@pytest.mark.parametrize("text", ["'); DROP TABLE games_game; -- %(x)s $1 %b 金", "\\'", ""])
def test_text_stays_text_in_a_batch(text):
    with sql.batched():
        add(text)
        echo = "SELECT %(a)s::text[], %(b)s::bytea, %(c)s::text"
        assert sql.row(echo, a=[text], b=b"\0'\\", c=None) == ([text], b"\0'\\", None)
    assert added() == [text]


@pytest.mark.parametrize("then", [lambda: None, added, DailyVariant.objects.count])
def test_a_failed_write_undoes_its_batch_wherever_it_is_sent(then):
    committed = []

    @sql.batched()
    def add_twice():
        transaction.on_commit(lambda: committed.append(True))
        add("a")
        add("a")
        then()

    with pytest.raises(IntegrityError):
        add_twice()
    assert (added(), committed) == ([], [])


@sql.batched()
def add_and_fail(name):
    add(name)
    raise ZeroDivisionError


def test_a_batch_that_is_given_up_writes_nothing():
    with pytest.raises(ZeroDivisionError):
        add_and_fail("a")
    with sql.batched():
        add("b")
        transaction.set_rollback(True)
    assert added() == []


def test_batches_and_savepoints_nest():
    with sql.batched():
        add("a")
        with pytest.raises(ZeroDivisionError):
            add_and_fail("b")
        add("c")
    with transaction.atomic():
        with sql.batched():
            add("d")
        transaction.set_rollback(True)
    assert added() == ["a", "c"]
