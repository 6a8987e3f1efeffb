"""`up` and `manage`: the whole service on one machine, and Django's commands on its data."""

import json
import os
import shlex
import socket
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from config.commands.options import data_dir_option, host_option, port_option
from config.commands.roles import (
    QUEUES,
    addresses_behind,
    check_port_is_free,
    set_up_django,
    worker_service,
)
from config.paths import default_data_dir

if TYPE_CHECKING:
    from config.local.supervisor import Service


@click.command()
@host_option
@port_option
@data_dir_option
def up(host: str, port: int, data_dir: Path) -> None:
    """Run the whole service in the foreground."""
    from config.local.data import DataDir
    from config.local.servers import running_servers
    from config.local.supervisor import Service, exit_on_signals, free_port, own_command

    exit_on_signals()
    data = DataDir(data_dir)
    with running_servers(data, first=lambda: check_port_is_free(host, port)) as supervisor:
        click.echo("Updating the database", err=True)
        migrate()
        click.echo("Starting the front, web, live, workers and beat", err=True)
        web_port, live_port = free_port(), free_port()
        for service in _http_roles(host, port, web_port, live_port, data.front):
            supervisor.start(service)
        for queue in QUEUES:
            supervisor.start(worker_service(queue))
        supervisor.start(Service("beat", own_command("beat")))
        click.echo("Waiting for today's deals (the first run compiles the solver)", err=True)
        supervisor.wait_until(lambda: _is_ready("127.0.0.1", web_port), what="today's deals")
        supervisor.wait_until(lambda: _listens(live_port), what="the live role")
        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        supervisor.wait_until(lambda: _is_ready(reachable, port), what="the front")
        _announce(f"[{reachable}]" if ":" in reachable else reachable, port, data.path)
        supervisor.keep_running()


@click.command(
    context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False},
    add_help_option=False,
)
@data_dir_option
@click.argument("words", nargs=-1, type=click.UNPROCESSED)
def manage(data_dir: Path, words: tuple[str, ...]) -> None:
    """Run one of Django's commands, on the same settings and data as `up`."""
    from django.core.management import execute_from_command_line
    from django.db import connections

    from config.local.data import DataDir
    from config.local.servers import reachable_servers

    data = DataDir(data_dir)
    had_database = data.postgres.exists()
    with reachable_servers(data):
        if data.postgres.exists() and not had_database:
            migrate()
        set_up_django()
        try:
            execute_from_command_line(["pyramid-daily manage", *words])
        finally:
            connections.close_all()


def migrate() -> None:
    from config.local.supervisor import own_command

    if subprocess.run(own_command("manage", "migrate", "--verbosity=0")).returncode:
        raise click.ClickException("The database could not be updated; the cause is above.")


def _http_roles(
    host: str, port: int, web_port: int, live_port: int, shared_dir: Path
) -> list["Service"]:
    """Players connect to the front, and `web` and `live` have ports of their own on loopback."""
    from config.local.supervisor import Service, own_command

    front = own_command(
        *("front", f"--host={host}", f"--port={port}"),
        *(f"--web=127.0.0.1:{web_port}", f"--live=127.0.0.1:{live_port}"),
        f"--shared-dir={shared_dir}",
    )
    web = own_command("web", f"--port={web_port}", f"--behind-front={shared_dir}")
    live = own_command("live", f"--port={live_port}", "--behind-front")
    hosts = ",".join([os.environ.get("PYRAMID_ALLOWED_HOSTS", ""), *addresses_behind(host)])
    options = {"env": {**os.environ, "PYRAMID_ALLOWED_HOSTS": hosts}}
    return [
        Service("front", front),
        Service("web", web, options=options),
        Service("live", live, options=options),
    ]


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5):
        return True
    return False


def _is_ready(host: str, port: int) -> bool:
    from http.client import HTTPConnection, HTTPException

    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port, 5)) as web:
        web.request("GET", "/readyz", headers={"Host": "localhost"})
        answer = web.getresponse()
        return answer.status == 200 and bool(json.load(answer)["caught_up"])
    return False


def _announce(host: str, port: int, data_dir: Path) -> None:
    url = os.environ.get("PYRAMID_PUBLIC_URL", "").rstrip("/") or f"http://{host}:{port}"
    command = f"{os.environ.get('PYRAMID_COMMAND', 'pyramid-daily')} manage"
    if data_dir != default_data_dir():
        command += f" --data-dir {shlex.quote(str(data_dir))}"
    click.echo(
        f"\nPyramid Daily is ready. Ctrl-C stops it.\n"
        f"  Play    {url}/\n"
        f"  API     {url}/api/docs\n"
        f"  Admin   {url}/admin/\n"
        f"  Data    {data_dir}\n"
        f"Make the first operator with:  {command} createsuperuser\n"
    )
