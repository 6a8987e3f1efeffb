"""What the site says of itself."""

from urllib.robotparser import RobotFileParser

from django.core import mail

from tests.playing import Caller
from web.release import read_release


def test_the_sites_name_and_contact_are_in_pages_mails_and_the_manifest(client, site, settings):
    settings.SITE_NAME, settings.CONTACT_EMAIL = "Tom & Co", "help@club.example"
    for page in (
        read_release().page,
        client.get("/privacy").text,
        client.get("/accounts/login/").text,
    ):
        assert ("Tom &amp; Co" in page, "Pyramid Daily" in page) == (True, False)
        assert 'href="mailto:help@club.example"' in page
    assert client.get("/manifest.json").json()["name"] == "Tom & Co"
    Caller.account("Sphinx", email="sphinx@example.com")
    assert mail.outbox[0].body.endswith("Tom & Co\ntestserver\nQuestions go to help@club.example.")


def test_the_operator_can_replace_the_privacy_notice_and_add_terms(client, settings):
    usual = client.get("/privacy").text
    assert "Your questions to the solver</td><td>30 days" in usual
    assert ("backup" in usual, "/terms" in usual) == (False, False)
    assert client.get("/terms").status_code == 404
    settings.DAILY_BACKUPS_IN = "/backups"
    assert "the last 7 are kept" in client.get("/privacy").text

    settings.PRIVACY_TEXT, settings.TERMS_TEXT = "# Ours\r\n\r\n{{ 1 }} *only*", "Be kind."
    replaced = client.get("/privacy").text
    assert "<h1>Ours</h1>\n<p>{{ 1 }} <em>only</em></p>" in replaced
    assert ("solver" in replaced, 'href="/terms"' in replaced) == (False, True)
    assert "<h1>Terms</h1>" in client.get("/terms").text


def test_robots_may_read_the_game_and_previews_but_not_accounts(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    paths = ("/", "/join/ABC", "/api/docs", "/admin/", "/api/v1/players", "/accounts/login/")
    assert [path for path in paths if robots.can_fetch("any", path)] == list(paths[:3])
