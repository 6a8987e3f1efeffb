"""The main job, over HTTP against the real processes, on a deal that beat made."""

import json
import re
import subprocess
import sys
import uuid

import pytest
import requests

from tests.service import eventually
from tests.shared_data import ROOT


def test_a_player_wins_todays_deal_and_stands_on_the_board(service):
    challenges = service.call("GET", "/challenges").json()["results"]
    assert [each["variant"] for each in challenges] == [
        *("double-pyramid", "pyramid", "relaxed-pyramid", "triangle", "king-tut")
    ]
    day, solution = service.todays("double-pyramid")
    token, path = service.guest(), f"/challenges/double-pyramid/{day}"
    assert len(service.call("POST", f"{path}/attempt", token).json()["deck"].split()) == 104
    body = {"id": str(uuid.uuid4()), "moves": solution}
    game = service.call("POST", f"{path}/games", token, json=body).json()
    assert (game["status"], game["move_count"]) == ("won", challenges[0]["par"])
    own = service.call("GET", f"/leaderboards/double-pyramid/{day}/moves/me?around=0", token).json()
    assert own["rank"] == game["rank"] == own["results"][0]["rank"]


def test_the_example_client_prints_its_rank(service):
    command = [sys.executable, "-I", ROOT / "examples" / "play_daily.py", service.url]
    assert re.search(r"Rank \d+ of \d+\.", subprocess.check_output(command, text=True))


def test_the_readmes_curl_walk_through_runs(service):
    (script,) = [
        block
        for block in re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
        if "curl" in block
    ]
    script = script.replace("http://127.0.0.1:8000", service.url)
    printed = subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True)
    attempt, game, own = map(json.loads, printed.splitlines())
    assert attempt["deck"] == game["deck"]
    assert (game["standing"], own["rank"]) == ("ranked", game["rank"])


def test_the_analysis_worker_answers(service):
    token = service.guest()
    asked = service.call("POST", "/analyses", token, json={"variant": "triangle", "seed": "1"})
    path = f"/analyses/{asked.json()['id']}"
    # Sooner than beat would find it, so the web process reached the broker.
    verdict = eventually(lambda: service.call("GET", path, token).json()["verdict"], seconds=55)
    assert verdict in ("winnable", "lost")


def test_a_chunked_body_is_read_and_limited(service):
    def post(*chunks):
        headers = {"Authorization": f"Bearer {service.guest()}", "Content-Type": "application/json"}
        return requests.post(f"{service.url}/api/v1/me/games", iter(chunks), headers=headers)

    assert post(b'{"games"', b": []}").json() == {"results": []}
    assert post(b" " * 2**21, b"{}").json()["code"] == "too_large"


@pytest.mark.parametrize("parameter", ["charset=hex", "charset=unicode_escape", "x*=bogus''y"])
def test_a_named_charset_is_ignored(service, parameter):
    headers = {"Content-Type": f"application/json; {parameter}"}
    answer = requests.get(f"{service.url}/api/v1/players", {"name": r"\x00"}, headers=headers)
    assert answer.json()["results"] == []


def test_a_body_far_past_the_limit_gets_its_413(service):
    answer = service.call("POST", "/me/games", service.guest(), json={"games": "x" * 10_000_000})
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_web_processes_do_without_numba(service):
    web = service.child("web")
    libraries = {each.path for worker in web.children() for each in worker.memory_maps()}
    assert any("psycopg" in path for path in libraries)
    assert not any("numba" in path or "numpy" in path for path in libraries)


def test_the_api_docs_need_no_other_host(service, browser):
    page, asked, errors = browser.new_page(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(f"{service.url}/api/docs")
    page.get_by_text("Hand in a game, finished or not").wait_for()
    assert [url for url in asked if not url.startswith((service.url, "data:"))] == errors == []
