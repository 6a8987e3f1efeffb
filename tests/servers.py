"""A pytest plugin that starts a PostgreSQL and a Redis of the tests' own, before Django loads.

The user's settings are dropped first, so no test can reach their data.
"""

import gc
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from config.local.data import DataDir
from config.local.servers import running_servers
from config.paths import keep_compiled_code_in_cache

# The variable that names a folder which all workers of a run share.
RUN_FOLDER = "TEST_RUN_FOLDER"


def without_settings(environment):
    return {
        name: value
        for name, value in environment.items()
        if name == "PYRAMID_CACHE_DIR"
        or not name.startswith(("PYRAMID_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS"))
    }


def scratch_dir():
    """A directory that PostgreSQL's user can reach, as under root it cannot pytest's own."""
    return tempfile.TemporaryDirectory(prefix="pyramid-test-", ignore_cleanup_errors=True)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    gc.set_threshold(50_000)  # As the commands do.
    if worker := os.environ.get("PYTEST_XDIST_WORKER"):
        # The servers are the main process's. Each worker takes two of Redis's databases.
        server = os.environ["REDIS_URL"].rpartition("/")[0]
        os.environ["REDIS_URL"] = f"{server}/{int(worker.removeprefix('gw')) % 8 * 2}"
        return
    for name in os.environ.keys() - without_settings(os.environ).keys():
        del os.environ[name]
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    os.environ[RUN_FOLDER] = stack.enter_context(scratch_dir())
    stack.enter_context(running_servers(DataDir(Path(os.environ[RUN_FOLDER]))))
    keep_compiled_code_in_cache()
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
