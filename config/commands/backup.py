"""`backup`, `restore` and the daily backups: the embedded database and its secrets, as one file."""

import json
import os
import subprocess
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from config.commands.options import data_dir_option

if TYPE_CHECKING:
    from config.local.data import DataDir

_LOOK_EVERY_SECONDS, _TRY_AGAIN_AFTER_SECONDS = 60, 3600
_INCOMING = "pyramid_restoring"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Write the database and the secrets to FILE. The service may keep running."""
    from config.local.backups import write_backup
    from config.local.data import DataDir
    from config.local.servers import reachable_servers

    data = DataDir(data_dir)
    _refuse_outside_database()
    if not data.postgres.exists():
        raise click.ClickException(f"There is no database in {data.path}.")
    if file.exists() or not file.parent.is_dir():
        raise click.ClickException(f"{file} must be a new file in a directory that exists.")
    with reachable_servers(data):
        write_backup(file)
    click.echo(f"Wrote {file}. It holds the secrets and the coming deals, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace the database that is there.")
@data_dir_option
def restore(file: Path, replace: bool, data_dir: Path) -> None:
    """Put a backup into a data directory, while the service is stopped."""
    import psycopg

    from config.commands.service import migrate
    from config.local.backups import DUMP, SECRETS
    from config.local.data import DataDir, write_private
    from config.local.servers import DATABASE, running_servers
    from config.local.supervisor import own_command

    data = DataDir(data_dir)
    _refuse_outside_database()
    if data.postgres.exists() and not replace:
        raise click.ClickException(f"{data.path} has a database. Add --replace to discard it.")
    data.create()
    with tempfile.TemporaryDirectory(dir=data.path) as scratch:
        try:
            with zipfile.ZipFile(file) as archive:
                dump, secrets = archive.extract(DUMP, scratch), json.loads(archive.read(SECRETS))
        except (zipfile.BadZipFile, KeyError, ValueError) as error:
            raise click.ClickException(f"{file} is not a whole backup: {error}") from error
        with running_servers(data):
            server = os.environ["DATABASE_URL"].removesuffix(DATABASE)
            with psycopg.connect(f"{server}postgres", autocommit=True) as admin:
                # The present database stays until the new one is whole and up to date.
                admin.execute(f"DROP DATABASE IF EXISTS {_INCOMING}")
                admin.execute(f"CREATE DATABASE {_INCOMING}")
                os.environ["DATABASE_URL"] = server + _INCOMING
                _run_client("pg_restore", server + _INCOMING, "--exit-on-error", "--no-owner", dump)
                migrate()
                subprocess.run(own_command("manage", "restart_feeds"), check=True)
                _run_client("vacuumdb", server + _INCOMING, "--analyze", "--quiet")
                admin.execute(f"DROP DATABASE {DATABASE}")
                admin.execute(f"ALTER DATABASE {_INCOMING} RENAME TO {DATABASE}")
            merged = Path(scratch, SECRETS)
            write_private(merged, data.secrets() | secrets)
            merged.replace(data.secrets_file)
    click.echo(f"Restored {file} into {data.path}.")


@click.command("keep-backups", hidden=True)
def keep_backups() -> None:
    """The child of `up` that takes a backup each day."""
    from config.local.backups import back_up_if_due
    from config.local.supervisor import exit_on_signals

    exit_on_signals()
    os.nice(10)
    directory = Path(os.environ["PYRAMID_DAILY_BACKUPS_IN"])
    while True:
        try:
            back_up_if_due(directory, kept=_backups_kept())
            time.sleep(_LOOK_EVERY_SECONDS)
        except (OSError, click.ClickException) as error:
            with suppress(OSError):
                click.echo(
                    f"Today's backup failed, and is tried again in an hour: {error}", err=True
                )
            time.sleep(_TRY_AGAIN_AFTER_SECONDS)


def plan_daily_backups(data: "DataDir", chosen: Path | None) -> Path | None:
    """Where they go, which Django is told too. Call it before the servers have their URLs."""
    if os.environ.get("DATABASE_URL") or not _backups_kept():
        return None
    directory = Path(chosen or os.environ.get("PYRAMID_BACKUP_DIR", "").strip() or data.backups)
    os.environ["PYRAMID_DAILY_BACKUPS_IN"] = str(directory := directory.expanduser().resolve())
    return directory


def make_backup_dir(directory: Path) -> None:
    try:
        directory.mkdir(0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError as error:
        raise click.ClickException(
            f"Cannot keep backups in {directory}: {error.strerror}."
        ) from error


def _backups_kept() -> int:
    from django.core.exceptions import ImproperlyConfigured

    from config import variables

    try:
        return variables.backups_kept()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from error


def _refuse_outside_database() -> None:
    if os.environ.get("DATABASE_URL"):
        raise click.ClickException(
            "DATABASE_URL is set, and this command is for the embedded database. "
            "Use your server's own tools."
        )


def _run_client(program: str, url: str, *words: str) -> None:
    from config.local.backups import client_call

    if subprocess.run(**client_call(program, url, *words)).returncode:
        raise click.ClickException(f"{program} failed; the cause is above.")
