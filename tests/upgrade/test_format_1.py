"""Data that commit db12b8c wrote, and the answers that it gave on that data."""

import json
import os
import subprocess
import uuid
import zipfile
from base64 import b64decode
from datetime import timedelta
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from config.celery import app
from config.commands.roles import QUEUES
from config.local.programs import fetch_programs
from core.limits import redis_at
from tests.playing import Caller, winning
from tests.servers import scratch_dir
from tests.service import QUICK, Service

FOLDER = Path(__file__).with_name("format-1")
HELD = json.loads((FOLDER / "held.json").read_text())
RECORDED = [json.loads(line) for line in (FOLDER / "answers.jsonl").read_text().splitlines()]
SERVER = os.environ["DATABASE_URL"].rpartition("/")[0]
BACKUP = FOLDER / "backup.zip"


def new_database(template="template1"):
    name = f"upgrade_{uuid.uuid4().hex}"
    with psycopg.connect(f"{SERVER}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return name


def use_database(name):
    connection.close()
    before, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], name
    return before


@pytest.fixture(scope="module")
def migrated(django_db_blocker):
    name = new_database()
    command = [fetch_programs() / "pg_restore", "--exit-on-error", f"--dbname={SERVER}/{name}"]
    subprocess.run(command, input=zipfile.Path(BACKUP, "database.dump").read_bytes(), check=True)
    with django_db_blocker.unblock():
        usual = use_database(name)
        try:
            call_command("migrate", verbosity=0)
        finally:
            use_database(usual)
    return name


@pytest.fixture
def upgraded(migrated, django_db_blocker, clock, settings):
    """A copy of the migrated database, with real commits, at the time of the backup."""
    secrets = json.loads(zipfile.Path(BACKUP, "secrets.json").read_text())
    settings.SECRET_KEY = secrets["PYRAMID_SECRET_KEY"]
    redis_at(settings.CACHE_URL).flushdb()
    with django_db_blocker.unblock():
        usual = use_database(new_database(template=migrated))
        yield
        use_database(usual)


def ask(who, method, path, body, headers):
    token = HELD["tokens"].get(who)
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    return Client().generic(method, f"/api/v1{path}", body, headers=headers | bearer)


def without_additions(new, old):
    """A later release may add fields, and nothing else."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: without_additions(new[name], old[name]) for name in new.keys() & old.keys()}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


def test_the_api_gives_the_same_statuses_headers_and_bodies(upgraded):
    call_command("rebuild", "--check")
    for recorded in RECORDED:
        request, wanted = recorded["request"], recorded["answer"]
        answer = ask(**request)
        if wanted["status"] == 401 and wanted["body"]["code"] == "invalid_token":
            # Corrected: RFC 6750 has the header name the error.
            assert wanted["headers"]["WWW-Authenticate"] == "Bearer"
            corrected = {"WWW-Authenticate": 'Bearer error="invalid_token"'}
            wanted = wanted | {"headers": wanted["headers"] | corrected}
        body = json.loads(answer.getvalue() or "null")
        assert answer.status_code == wanted["status"], request
        assert without_additions(body, wanted["body"]) == wanted["body"], request
        for name, value in wanted["headers"].items():
            follows_the_body = name in ("ETag", "Content-Length") and body != wanted["body"]
            assert answer[name] == value or follows_the_body, (request, name)
    call_command("rebuild", "--check")


def test_the_data_has_games_of_every_standing(upgraded):
    with connection.cursor() as cursor:
        cursor.execute("SELECT DISTINCT standing FROM games_game ORDER BY 1")
        assert cursor.fetchall() == [("held",), ("ranked",), ("unranked",), ("void",)]


def test_an_attempt_begun_before_is_finished_on_its_old_clock_and_earns_points(upgraded, clock):
    starter = Caller(HELD["tokens"]["starter"])
    game = starter.submit(winning()).json()
    since_start = timedelta(hours=12) - timedelta(hours=9, minutes=9, seconds=42)
    assert (game["standing"], game["rank"]) == ("ranked", 3)
    assert timedelta(milliseconds=game["elapsed_ms"]) == since_start

    clock.shift(timedelta(days=1))
    app.tasks["challenges.tasks.close_final_days"].apply(throw=True)
    page = starter.read("/leaderboards/pyramid/all-time/points")
    assert [entry["points"] for entry in page["results"]] == [400, 375, 100, 64]
    call_command("rebuild", "--check")


def test_passwords_sessions_and_oauth_grants_still_work(upgraded):
    assert Caller().log_in("sphinx 金").status_code == 200
    browser = Client()
    browser.cookies["sessionid"] = HELD["session"]
    assert "Card Coach" in browser.get("/o/allowed/").text
    for form in HELD["token_requests"]:
        token = Client().post("/o/token/", form).json()["access_token"]
        assert Caller(token).read("/me")["name"] == "Sphinx 金"


@pytest.mark.parametrize(("in_game", "stays"), [("sphinx", True), (None, False)])
def test_a_session_from_before_follows_the_game_and_gives_it_no_token(upgraded, in_game, stays):
    browser = Client()
    browser.cookies["sessionid"] = HELD["session"]
    answer = browser.post("/accounts/game/", {"token": HELD["tokens"].get(in_game, "")}).json()
    assert (answer["new_account"], answer["pages_open"]) == (None, stays)
    Caller(HELD["tokens"]["sphinx"]).post("/auth/logout")
    assert browser.get("/o/allowed/").status_code == 302


def test_a_task_that_was_queued_before_is_run(upgraded):
    message = HELD["message"]
    args, keywords, _ = json.loads(b64decode(message["body"]))
    assert message["properties"]["delivery_info"]["routing_key"] in QUEUES
    app.tasks[message["headers"]["task"]].apply(args, keywords, throw=True)
    assert Caller(HELD["tokens"]["sphinx"]).read(f"/analyses/{args[0]}")["state"] == "done"


def test_the_backup_restores_and_up_plays_a_ranked_daily_on_it():
    with scratch_dir() as folder:
        service = Service(folder, QUICK | {"PYRAMID_DAILY_VARIANTS": "triangle"})
        service.run("restore", BACKUP)
        try:
            token = HELD["tokens"]["sphinx"]
            assert service.start().call("GET", "/me/stats", token).json()["won"] == 9
            day, solution = service.todays("triangle")
            service.call("POST", f"/challenges/triangle/{day}/attempt", token)
            body = {"id": str(uuid.uuid4()), "moves": solution}
            game = service.call("POST", f"/challenges/triangle/{day}/games", token, json=body)
            assert (game.json()["standing"], game.json()["rank"]) == ("ranked", 1)
            assert "No differences" in service.run("manage", "rebuild", "--check").stdout
        finally:
            service.stop()
