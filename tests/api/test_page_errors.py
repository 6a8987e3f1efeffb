"""What the server's pages say when something is wrong."""

import pytest
from django.test import Client

from config.local.supervisor import free_port
from tests.playing import PASSWORD, Caller

AS_BROWSER = {"Accept": "text/html,*/*"}


@pytest.mark.parametrize(
    "target", ["http://[", "//[", "nowhere", "//other.example/", "http://localhost:9/", "/" * 3000]
)
def test_a_bad_next_address_is_ignored(site, target):
    Caller.account("Sphinx")
    browser, query = Client(), {"next": target}
    for page in ("login", "password/reset"):
        assert browser.get(f"/accounts/{page}/", query).status_code == 200
    assert browser.get("/admin/login/", query).url.startswith("/accounts/login/")
    login = {"login": "Sphinx", "password": PASSWORD}
    assert browser.post("/accounts/login/", login | query).url == "/"
    assert browser.post("/accounts/logout/", query).url == "/"


@pytest.mark.parametrize(
    "path", ["password/reset", "password/reset/done", "confirm-email", "password/reset/key/1-x"]
)
def test_no_page_speaks_of_tokens_or_of_a_contact_that_is_none(site, path):
    page = Client().get(f"/accounts/{path}/")
    assert page.status_code == 200
    assert "contact us" not in page.text
    assert "Token" not in page.text


def test_a_stale_form_gets_a_page_of_ours(site):
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert (page.status_code, "CSRF" in page.text) == (403, False)
    assert "This page was out of date" in page.text


def test_a_person_gets_a_page_where_a_program_gets_a_problem(site, settings):
    page = Client(headers=AS_BROWSER).get("/accounts/login/?x=%00")
    assert (page.status_code, "The link or the form is damaged" in page.text) == (400, True)
    assert Client().get("/accounts/login/?x=%00").json()["code"] == "invalid"
    assert Client(headers=AS_BROWSER).get("/api/v1/me").json()["code"] == "not_authenticated"

    dead = f"redis://127.0.0.1:{free_port()}/0"
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": dead}}
    page = Client(headers=AS_BROWSER).post("/accounts/login/")
    assert (page.status_code, "Try again in a moment" in page.text) == (503, True)
