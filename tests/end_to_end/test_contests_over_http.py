import subprocess
import sys
import uuid
from pathlib import Path

import requests

from games.engine.rules import VARIANTS
from tests.service import QUICK, eventually, running_service

EXAMPLE = Path(__file__).parents[2] / "examples" / "duel.py"


def test_workers_stock_every_variant_and_the_example_plays_a_duel():
    settings = QUICK | {"PYRAMID_CONTEST_STOCK": "1", "PYRAMID_DAILY_VARIANTS": "pyramid"}
    with running_service(settings) as service:
        bearer = {"Authorization": f"Bearer {service.stored('secrets')['PYRAMID_METRICS_TOKEN']}"}

        def stocked():
            lines = requests.get(f"{service.url}/metrics", headers=bearer).text.splitlines()
            return [line for line in lines if "contest_stock{" in line and line.endswith(" 1.0")]

        eventually(lambda: len(stocked()) >= len(VARIANTS), seconds=150)
        printed = subprocess.check_output([sys.executable, "-I", EXAMPLE, service.url], text=True)
        assert "The duel is final. Winner: Guest" in printed

        # The deal that the duel took is made again.
        rounds = [{"variant": name, "difficulty": "easy"} for name in VARIANTS]
        terms = {"id": str(uuid.uuid4()), "kind": "tournament", "rounds": rounds}
        token = service.guest()
        eventually(lambda: service.call("POST", "/contests", token, json=terms).ok, seconds=150)
