"""What programs written against a release may import, call or send."""

from pathlib import Path
from wsgiref.util import setup_testing_defaults

from config.celery import app
from tests.upgrade.interface import describe

RELEASED_TASKS = {
    "challenges.tasks.clear_expired_logins": "daily",
    "challenges.tasks.clear_idle_guests": "daily",
    "challenges.tasks.close_final_days": "daily",
    "challenges.tasks.keep_deals_ahead": "daily",
    "challenges.tasks.record_beat": "daily",
    "dashboard.tasks.refresh_figures": "daily",
    "games.tasks.requeue_lost_analyses": "daily",
    "games.tasks.run_analysis": "analyses",
}


def test_the_engine_and_the_solver_keep_their_names_and_parameters():
    released = (Path(__file__).parent / "format-1" / "interface.txt").read_text().splitlines()
    assert set(released) - set(describe()) == set()


def test_tasks_keep_their_names_and_queues_and_beat_sends_only_known_ones():
    app.loader.import_default_modules()
    assert {*RELEASED_TASKS, *app.conf.beat_schedule} <= app.tasks.keys()
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in RELEASED_TASKS}
    assert queues == RELEASED_TASKS


def test_any_wsgi_server_can_serve_the_application(transactional_db):
    from config.wsgi import application

    environ, statuses = {"PATH_INFO": "/api/v1/challenges", "REMOTE_ADDR": "::1"}, []
    setup_testing_defaults(environ)
    body = b"".join(application(environ, lambda status, headers: statuses.append(status)))
    assert (statuses, body) == (["200 OK"], b'{"results":[],"next":null,"previous":null}')
