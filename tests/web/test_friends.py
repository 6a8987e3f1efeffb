import uuid

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def hand_in(service, token, variant="pyramid"):
    day, solution = service.todays(variant)
    service.call("POST", f"/challenges/{variant}/{day}/attempt", token)
    game = {"id": str(uuid.uuid4()), "moves": solution}
    assert service.call("POST", f"/challenges/{variant}/{day}/games", token, json=game).ok


def test_an_invite_link_leads_to_the_leagues_board_and_names_stay_text(arrive, service):
    owner, friend = arrive(), arrive()
    owner.visit("/friends").submit("Create", name=MARKUP)
    link = owner.page.get_by_label("Invite link", exact=True).input_value()
    friend.page.goto(link)
    friend.button("Join the league").click()
    friend.sees("2 members")
    service.call("PATCH", "/me", friend.token, json={"name": MARKUP})
    hand_in(service, friend.token)

    owner.link("League board").click()
    owner.page.get_by_label("Game").select_option("pyramid")
    expect(owner.page.locator("tbody th")).to_have_text([MARKUP])
    owner.link(MARKUP).click()
    expect(owner.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(owner.page.locator("main img")).to_have_count(0)

    friend.button("Leave the league").click()
    friend.dialog.get_by_role("button", name="Leave the league").click()
    friend.sees("A league is a private board")


def test_following_narrows_the_board(player, service, account, name):
    hand_in(service, account)
    player.visit("/friends").submit("Follow", name=f"not-{name}")
    player.sees("No player has this name.")
    player.submit("Follow", name=name.upper())
    player.link("Their board").click()
    player.page.get_by_label("Game").select_option("pyramid")
    expect(player.page.locator("tbody th")).to_have_text([name])
    player.link("Time").click()
    expect(player.page.locator("thead th")).to_have_text(["Rank", "Player", "Time"])
    for period in ("Week", "Month", "All time"):
        player.link(period).click()
        expect(player.link(period)).to_have_attribute("aria-current", "true")
        player.sees("No points yet")


def test_a_long_board_comes_in_pages(player, service):
    for _ in range(21):
        hand_in(service, service.guest())
    player.visit("/boards?variant=pyramid")
    rows = player.page.locator("tbody tr")
    expect(rows).to_have_count(20)
    player.button("Show more").click()
    expect(rows.nth(20)).to_be_visible()
