"""An app's author in a real browser, from the API reference to a request with an OAuth token."""

from playwright.sync_api import expect

from tests.playing import PASSWORD


def log_in_on(page, name):
    page.locator('[name="login"]').fill(name)
    page.locator('[name="password"]').fill(PASSWORD)
    page.locator('[name="password"]').press("Enter")


def test_the_reference_gets_a_token_through_oauth_and_uses_it(arrive, service, account, name):
    author = arrive()
    author.page.goto(f"{service.url}/api/docs")
    redirect_uri = author.page.locator("#redirect-uri").inner_text()
    author.link("Register an app").click()
    log_in_on(author.page, name)
    author.submit("Register", name="Tomb", redirect_uris=redirect_uri)
    client_id = author.page.locator("#client-id").inner_text()
    author.page.reload()
    author.link("Back to your apps").click()
    expect(author.page.get_by_role("listitem")).to_have_count(1)

    page = arrive().page  # Logged out, so the way leads through the login page too.
    page.goto(f"{service.url}/api/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_label("client_id").fill(client_id)
    authorize = page.get_by_role("button", name="Apply given OAuth2 credentials")
    with page.context.expect_page() as opened:
        authorize.click()
    log_in_on(opened.value, name)
    opened.value.get_by_role("button", name="Deny").click()
    expect(page.locator(".modal-ux")).to_contain_text("access_denied")
    with page.context.expect_page() as opened:
        authorize.click()
    opened.value.get_by_role("button", name="Allow").click()
    expect(page.get_by_role("heading", name="Authorized")).to_be_visible()

    page.locator(".modal-ux").get_by_role("button", name="Close").last.click()
    operation = page.locator("#operations-me-get_profile")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text(name)


def test_the_reference_leads_to_the_rules(player, service):
    player.page.goto(f"{service.url}/api/docs")
    player.link("Rules").click()
    expect(player.page.locator('main[data-path="/rules"]')).to_contain_text("Double Pyramid")
