"""What can go wrong while a daily backup is written. The database is the tests' own."""

import errno
import os
import shutil
import signal
import zipfile
from datetime import timedelta
from types import SimpleNamespace

import click
import pytest

from challenges.oversight.health import measure_health
from config.local import backups
from dashboard.pages.health import health_tiles

A_DAY = timedelta(days=1)


def contents(directory):
    return {each.name: each.is_file() and each.read_bytes() for each in directory.iterdir()}


def test_one_is_taken_each_day_and_the_health_page_says_how_old_it_is(
    site, clock, settings, tmp_path
):
    def tile():
        return next(each[1:3] for each in health_tiles(measure_health()) if "backup" in each.label)

    assert tile() == ("Not taken here", "warn")
    settings.DAILY_BACKUPS_IN = str(tmp_path)
    assert tile() == ("Never", "bad")
    taken = []
    for _ in range(6):
        taken.append(backups.back_up_if_due(tmp_path, kept=2))
        clock.shift(A_DAY / 2)
    assert (taken[1::2], sorted(tmp_path.iterdir())) == ([None] * 3, taken[2::2])
    assert tile() == ("24 h 0 min ago", "good")
    clock.shift(A_DAY / 8)
    assert tile() == ("27 h 0 min ago", "bad")


def test_a_full_disk_a_failed_dump_or_a_kill_spoils_no_earlier_one(clock, tmp_path, monkeypatch):
    backups.back_up_if_due(tmp_path, kept=1)
    before = contents(tmp_path)
    clock.shift(A_DAY)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    for fault in (
        lambda patch: patch.setattr(os, "fsync", full),
        lambda patch: patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10)),
        lambda patch: patch.setenv("DATABASE_URL", os.environ["DATABASE_URL"] + "_missing"),
    ):
        with monkeypatch.context() as patch:
            fault(patch)
            with pytest.raises((OSError, click.ClickException)):
                backups.back_up_if_due(tmp_path, kept=1)
        assert contents(tmp_path) == before

    if (child := os.fork()) == 0:
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
        try:
            backups.back_up_if_due(tmp_path, kept=1)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    assert before.items() < contents(tmp_path).items()

    new = backups.back_up_if_due(tmp_path, kept=1)
    assert list(tmp_path.iterdir()) == [new]
    assert zipfile.ZipFile(new).testzip() is None
