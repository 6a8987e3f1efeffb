import re
from datetime import timedelta
from functools import partial

import pytest
from django.core.mail import EmailMessage, send_mail
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts import emails
from config.local.supervisor import free_port
from core.limits import redis_at
from events import outbox
from events.models import Delivery
from tests.concurrency import at_once
from tests.dashboard.staff import Staff
from tests.playing import Caller
from tests.service import eventually
from tests.smtp import running_mail_server

MINUTE = timedelta(minutes=1)


@pytest.fixture
def server(site, settings):
    settings.EMAIL_BACKEND = "events.backends.OutboxEmailBackend"
    settings.EMAIL_SENDING_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with running_mail_server() as running:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running.port
        yield running


def write(to="sphinx@example.com"):
    send_mail("Subject", "Body", None, [to])


def tile(staff):
    (found,) = [each for each in staff.get("").context["tiles"] if "deliveries" in each.label]
    return found.value, found.tone, found.note


def test_a_request_only_writes_the_mail_and_a_worker_sends_it_once(server):
    account = Caller.account("Sphinx 金", email="sphinx@example.com")
    assert (server.begun, Delivery.objects.count()) == (0, 1)
    outbox.drain()
    outbox.drain()
    (mail,) = server.received
    assert (mail["To"], Delivery.objects.count()) == ("sphinx@example.com", 0)
    assert "Sphinx 金" in mail.get_content()
    Client().post(re.search(r"http://testserver(\S+)", mail.get_content())[1])
    assert account.read("/me")["email_verified"]


@pytest.mark.django_db(transaction=True)
def test_a_mail_and_its_wake_up_go_with_their_transaction(server, settings):
    broker = redis_at(settings.CELERY_BROKER_URL)
    broker.delete("daily")
    with transaction.atomic():
        write()
        transaction.set_rollback(True)
    assert (Delivery.objects.count(), broker.llen("daily")) == (0, 0)
    write()
    assert b"events.tasks.drain_outbox" in broker.rpop("daily")


@pytest.mark.parametrize(
    ("command", "reply"),
    [("RCPT", "451 Greylisted"), ("DATA", "452 Disk full"), ("MAIL", "530 Log in first")],
)
def test_a_refusal_that_may_pass_is_retried_with_back_off(server, clock, command, reply):
    server.replies[command] = reply
    write()
    for tries, pause in enumerate([1, 2, 4, 8, 16, 32, 60, 60], start=1):
        outbox.drain()
        assert Delivery.objects.get().due_at == timezone.now() + pause * MINUTE
        clock.shift(pause * MINUTE - timedelta(seconds=1))
        outbox.drain()
        assert server.begun == tries
        clock.shift(1)
    assert outbox.measure_backlog() == (1, 1, 0, f"The mail server said {reply}")
    server.replies.clear()
    outbox.drain()
    assert (len(server.received), outbox.measure_backlog()) == (1, (0, 0, 0, ""))


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_refusal_for_good_is_given_up_and_shown_without_the_address(server, clock, command):
    staff = Staff("Moderator", "moderator")
    assert tile(staff) == ("0", "good", "0 waiting to be sent")
    server.replies[command] = "550 <sphinx@example.com> is unknown"
    write()
    outbox.drain()
    note = "0 to retry, 1 given up. The mail server said 550 … is unknown"
    assert tile(staff) == ("1", "warn", note)
    assert "sphinx" not in str(Delivery.objects.values())
    clock.shift(timedelta(days=7, seconds=1))
    outbox.drain()
    assert (server.begun, Delivery.objects.count()) == (1, 0)


def test_a_server_that_is_down_is_tried_for_a_day(server, settings, clock):
    settings.EMAIL_PORT = free_port()
    write()
    outbox.drain()
    assert tile(Staff("Moderator", "moderator"))[:2] == ("1", "bad")
    clock.shift(timedelta(days=1))
    outbox.drain()
    assert outbox.measure_backlog()[:3] == (0, 0, 1)


def test_a_server_that_hangs_after_taking_a_mail_gets_it_again_under_one_id(
    server, settings, clock
):
    settings.EMAIL_TIMEOUT, server.hangs_at = 0.5, "DATA"
    write()
    outbox.drain()
    assert "timed out" in Delivery.objects.get().last_error
    settings.EMAIL_TIMEOUT, server.hangs_at = 15, None
    clock.shift(MINUTE)
    outbox.drain()
    first, second = server.received
    assert first["Message-ID"] == second["Message-ID"]


def test_a_bad_goodbye_does_not_send_a_mail_again(server):
    server.replies["QUIT"] = "421 " + "x" * 10_000
    write()
    outbox.drain()
    assert (len(server.received), Delivery.objects.count()) == (1, 0)


def test_a_mail_that_cannot_be_built_does_not_block_the_next(server):
    EmailMessage("Two\nlines", "Body", to=["sphinx@example.com"]).send()
    write("scarab@example.com")
    outbox.drain()
    assert [mail["To"] for mail in server.received] == ["scarab@example.com"]
    assert outbox.measure_backlog().retrying == 1


def test_a_worker_that_dies_while_sending_loses_nothing(server, monkeypatch):
    def die(payload):
        raise SystemExit

    write()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setitem(outbox.SENDERS, "mail", die)
        outbox.drain()
    outbox.drain()
    assert len(server.received) == 1


@pytest.mark.django_db(transaction=True)
def test_a_hanging_server_holds_one_worker_and_no_request(server):
    server.hangs_at = "MAIL"
    write()

    def meanwhile():
        eventually(lambda: server.begun)
        Caller.account("Scarab", email="scarab@example.com")
        outbox.drain()
        begun, server.hangs_at = server.begun, None
        return begun

    assert at_once(outbox.drain, meanwhile) == [None, 1]
    assert [mail["To"] for mail in server.received] == ["sphinx@example.com", "scarab@example.com"]


def test_erasing_a_player_withdraws_their_mail(server):
    Caller.account("Scarab", email="scarab@example.com")
    Caller.account("Sphinx", email="Sphinx@example.com").call("delete", "/me")
    outbox.drain()
    assert [mail["To"] for mail in server.received] == ["scarab@example.com"]


@pytest.mark.parametrize("door", ["api", "page"])
@pytest.mark.parametrize(("email", "mails"), [("sphinx@example.com", 2), ("who@example.com", 1)])
def test_a_reset_waits_until_the_same_moment_for_any_address(
    server, monkeypatch, door, email, mails
):
    Caller.account("Sphinx", email="sphinx@example.com")
    slept = []
    monkeypatch.setattr(emails, "monotonic", partial(next, iter([50, 50.03])))
    monkeypatch.setattr(emails, "sleep", slept.append)
    if door == "api":
        Caller().post("/auth/password-reset", {"email": email})
    else:
        Client().post("/accounts/password/reset/", {"email": email})
    assert (slept, Delivery.objects.count(), server.begun) == ([pytest.approx(0.07)], mails, 0)
