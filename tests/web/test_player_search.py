from playwright.sync_api import expect


def test_the_start_of_a_name_lists_players_to_follow(player, account, name):
    player.visit("/friends").submit("Follow", name=name[:-1].upper())
    match = player.page.get_by_role("listitem").filter(has_text=name)
    match.get_by_role("button", name="Follow", exact=True).click()
    expect(match.get_by_role("button", name="Unfollow")).to_be_visible()
