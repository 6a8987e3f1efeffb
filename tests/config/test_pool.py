"""The web role's connections, which go back to a pool after each request."""

import pytest
from django.db import DatabaseError, connection
from psycopg.pq import TransactionStatus

from core.postgres.base import DatabaseWrapper

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    """Two threads' wrappers, which have both used the pool's only connection."""
    options = {**connection.settings_dict["OPTIONS"], "pool": {"min_size": 1, "timeout": 5}}
    settings = {**connection.settings_dict, "OPTIONS": options}
    wrappers = [DatabaseWrapper(settings), DatabaseWrapper(settings)]
    for wrapper in wrappers:
        request(wrapper)
    yield wrappers
    wrappers[0].close_pool()


def request(wrapper, statement="SELECT pg_backend_pid()"):
    try:
        with wrapper.cursor() as cursor:
            cursor.execute(statement)
            assert wrapper.connection.info.transaction_status == TransactionStatus.IDLE
            return cursor.fetchone()
    finally:
        wrapper.close_if_unusable_or_obsolete()
        assert wrapper.connection is None


def test_requests_share_a_connection(pair):
    assert len({request(wrapper) for wrapper in pair * 2}) == 1


@pytest.mark.parametrize("next_user", [0, 1])
def test_a_transaction_left_open_does_not_reach_the_next_request(pair, next_user):
    pair[0].set_autocommit(False)
    pair[0].cursor().execute("SET application_name = 'left open'")
    pair[0].close()
    assert request(pair[next_user], "SHOW application_name") != ("left open",)


@pytest.mark.parametrize("next_user", [0, 1])
def test_a_lost_connection_is_replaced(pair, next_user):
    lost = request(pair[0])
    with pytest.raises(DatabaseError):
        request(pair[0], "SELECT pg_terminate_backend(pg_backend_pid())")
    assert request(pair[next_user]) != lost
