"""Scratch servers, the real web role, and the load tools, for the service's benchmarks."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import urlopen
from uuid import uuid4

import psutil
import psycopg

from config.commands.roles import set_up_django
from config.commands.service import migrate
from config.local.data import DataDir
from config.local.front import front_service
from config.local.servers import running_servers
from config.local.supervisor import Service, Supervisor, free_port

ROOT = Path(__file__).resolve().parent.parent
CONNECTIONS = 8
# Runs on whichever checkout's code is given, so it uses only what every release has.
_FILL = """
import sys
from config.commands.roles import set_up_django
from config.commands.service import migrate
migrate()
set_up_django()
from benchmarks import population as db
db.add_players(int(sys.argv[1]))
db.add_played_day(db.add_challenge(db.days_ago(0)), int(sys.argv[1]))
db.settle()
"""


@dataclass(frozen=True)
class Checkout:
    """This code or a release's, with its `.venv`, and a database of its own."""

    root: Path
    database_url: str

    @property
    def python(self) -> str:
        return str(self.root / ".venv" / "bin" / "python")

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "DATABASE_URL": self.database_url}

    def fill(self, players: int) -> None:
        """Players, each with a game on today's Double Pyramid."""
        command = [self.python, "-c", _FILL, str(players)]
        subprocess.run(command, cwd=self.root, env=self.environment, check=True)

    def query(self, statement: str, *params: object) -> list[Any]:
        with psycopg.connect(self.database_url) as database:
            return database.execute(statement, params).fetchall()


@dataclass
class Stage:
    folder: Path
    supervisor: Supervisor

    def checkout(self, root: Path = ROOT) -> Checkout:
        name, server = f"checkout_{uuid4().hex}", os.environ["DATABASE_URL"].rpartition("/")[0]
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return Checkout(root.resolve(), f"{server}/{name}")

    def start_web(
        self, checkout: Checkout | None = None, *, with_front: bool = False, live: str | None = None
    ) -> str:
        """Its address. By default it runs this code, on the stage's own database."""
        checkout = checkout or Checkout(ROOT, os.environ["DATABASE_URL"])
        port = free_port()
        command = [checkout.python, "-I", "-m", "config", "web", f"--port={port}"]
        name, shared = f"web-{port}", self.folder / f"front-{port}"
        if with_front:
            command.append(f"--behind-front={shared}")
            web, port = f"127.0.0.1:{port}", free_port()
            front = front_service("127.0.0.1", port, web=web, live=live, shared_dir=shared)
            self.supervisor.start(replace(front, log=self.folder / "front.log"))
        options = {"env": checkout.environment}
        self.supervisor.start(Service(name, command, log=self.folder / name, options=options))
        url = f"http://127.0.0.1:{port}"

        def answers() -> bool:
            with suppress(OSError), urlopen(f"{url}/healthz"):
                return True
            return False

        self.supervisor.wait_until(answers, what="the web role")
        return url

    def largest_web_process_mb(self, url: str) -> float:
        flag = f"--port={urlsplit(url).port}"
        (web,) = (each for each in psutil.Process().children() if flag in each.cmdline())
        return float(max(each.memory_info().rss for each in (web, *web.children()))) / 1e6

    def wrk(
        self, url: str, requests: Sequence[tuple[str, str]], *, seconds: int, body: str = ""
    ) -> float:
        """Requests a second, going through (path, token) pairs. `$ID` in a body is a new UUID."""
        if not shutil.which("wrk"):
            sys.exit("This benchmark needs wrk on the PATH.")
        listed = self.folder / "requests.txt"
        listed.write_text("".join(f"{path} {token}\n" for path, token in requests))
        script = Path(__file__).with_name("requests.lua")
        flags = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", f"--script={script}"]
        printed = subprocess.check_output(["wrk", *flags, url, "--", listed, body], text=True)
        if "Non-2xx" in printed or "Socket errors" in printed:
            sys.exit(f"Some requests failed:\n{printed}")
        return float(re.findall(r"Requests/sec: +([\d.]+)", printed)[0])


@contextmanager
def scratch_stage(*, throttle: bool = False) -> Iterator[Stage]:
    """An empty, migrated database that is thrown away afterwards, with Django set up on it."""
    for name in list(os.environ):
        if name.endswith(("DATABASE_URL", "REDIS_URL", "_CACHE_URL", "_PUBLIC_URL")):
            del os.environ[name]
    os.environ["PYRAMID_THROTTLE"] = "on" if throttle else "off"
    os.environ["PYRAMID_MIN_MS_PER_MOVE"] = "0"
    with (
        tempfile.TemporaryDirectory(prefix="pyramid-benchmark-") as folder,
        running_servers(DataDir(Path(folder))) as supervisor,
    ):
        migrate()
        set_up_django()
        yield Stage(Path(folder), supervisor)
