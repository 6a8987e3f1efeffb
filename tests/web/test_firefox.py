"""The main flows in Firefox, from conda-forge, which Selenium drives."""

import os

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from config.local.programs import fetch_programs
from config.local.supervisor import free_port
from tests.playing import PASSWORD
from tests.web.rounds import Contest
from tests.web.test_welcome import LESSON

# Its libraries too, which a server has no other use for.
FIREFOX = ("firefox", "geckodriver", "gtk3", "alsa-lib")


class Fox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.until = WebDriverWait(driver, 30, poll_frequency=0.05).until

    def visit(self, path):
        self.driver.get(self.url + path)

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def sees(self, text):
        body = "return document.body.innerText"
        self.until(lambda driver: text in driver.execute_script(body), f"never saw {text}")

    def press(self, text):
        path = f'//*[(self::a or self::button) and normalize-space()="{text}"]'
        self.until(lambda driver: not driver.find_elements(By.CSS_SELECTOR, ".unready"))
        self.until(lambda driver: driver.find_element(By.XPATH, path)).click()

    def card(self, place):
        return self.find(f'[data-place="{place}"]')

    def play(self, moves):
        places = "+".join(moves).replace("r", "d").split("+")
        cards = {place: self.card(place) for place in set(places)}
        mouse = webdriver.ActionChains(self.driver, duration=0)
        for place in places:
            mouse.click(cards[place])
        mouse.perform()


@pytest.fixture
def fox(service, tidy):
    programs = fetch_programs(FIREFOX)
    options = webdriver.FirefoxOptions()
    options.binary_location = str(programs / "FirefoxApp" / "firefox")
    options.add_argument("--headless")
    # Whatever is not for loopback goes to a port on which nothing listens.
    options.set_preference("network.proxy.type", 1)
    options.set_preference("network.proxy.failover_direct", False)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", free_port())
    environment = os.environ | {"LD_LIBRARY_PATH": str(programs.parent / "lib")}
    gecko = webdriver.FirefoxService(str(programs / "geckodriver"), env=environment)
    with webdriver.Firefox(options, gecko) as driver:
        driver.set_window_size(500, 800)
        yield Fox(driver, service.url)


def test_a_newcomer_learns_wins_a_daily_registers_and_races(fox, service, account, name):
    fox.visit("/")
    fox.press("Show me how")
    drag = webdriver.ActionChains(fox.driver, duration=50)
    drag.drag_and_drop(fox.card("6"), fox.card("7")).perform()
    fox.play(LESSON[1:])
    fox.press("Play today’s Relaxed Pyramid")
    fox.sees("Daily ·")
    day, solution = service.todays("relaxed-pyramid")
    fox.play(solution.split()[:5])
    fox.visit(f"/daily/relaxed-pyramid/{day}")
    fox.play(solution.split()[5:])
    fox.sees("Verified and ranked.")
    fox.press("See the board")
    fox.sees("Around me")

    fox.visit("/#/account")
    fox.find("[name=name]").send_keys(f"{name}-fox")
    fox.find("[name=password]").send_keys(PASSWORD)
    fox.press("Create account")
    fox.sees("Your account")
    assert fox.driver.execute_script("return Boolean(navigator.serviceWorker.controller)")

    race = Contest(service, account, kind="race")
    fox.visit(f"/join/{race.code}")
    fox.press("Join the race")
    fox.sees("Waiting for")
    race.call("POST", f"{race.path}/start", account)
    fox.play(["d"])
    fox.sees("Waste · 2")
    race.call("POST", f"{race.round}/resign", account)
    fox.sees("stopped.")
    fox.press("Resign")
    fox.find("dialog .actions button").click()
    fox.sees("You won")
