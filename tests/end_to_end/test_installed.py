import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from tests.servers import scratch_dir
from tests.service import QUICK, running_service
from tests.shared_data import ROOT

UV = Path(sys.executable).parent / "uv"


def files_under(folder):
    return {path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.fixture
def folder():
    with scratch_dir() as made:
        yield Path(made)


def build_wheel(source, folder):
    subprocess.run([UV, "build", "-q", "--wheel", "-o", folder, source], check=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def test_a_git_address_installs_what_the_wheel_of_its_commit_does(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    subprocess.run(["git", "clone", "-q", ROOT, folder / "clone"], check=True)
    sources = {"git": f"git+{ROOT.as_uri()}", "wheel": build_wheel(folder / "clone", folder)}
    for name, package in sources.items():
        alone = ["--no-deps", "--python", sys.executable, "--target", folder / name]
        subprocess.run([UV, "pip", "install", "-q", *alone, package], check=True)
    from_git, from_wheel = (
        {file.relative_to(folder / name): file.read_bytes() for file in files_under(folder / name)}
        for name in sources
    )
    differing = {path.name for path, _ in from_git.items() ^ from_wheel.items()}
    assert differing <= {"RECORD", "direct_url.json", "uv_cache.json", "uv_build.json"}
    assert Path("config/cli.py") in from_git


def test_installed_outside_the_checkout_it_serves_a_daily_its_pages_and_the_admin(folder):
    venv, wheel = folder / "venv", build_wheel(ROOT, folder)
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, venv], check=True)
    pinned = ["--constraint", ROOT / "requirements.lock"]
    subprocess.run([UV, "pip", "install", "-q", "--python", venv, *pinned, wheel], check=True)
    installed = files_under(venv)

    # Compiled code is cached by the path of its source, and this path will not come again.
    settings = QUICK | {
        "PYRAMID_DAILY_VARIANTS": "pyramid",
        "NUMBA_CACHE_DIR": f"{folder}/numba",
    }
    with running_service(settings, [venv / "bin" / "pyramid-daily"], from_nothing=True) as service:
        day, _ = service.todays("pyramid")
        assert service.call("POST", f"/challenges/pyramid/{day}/attempt", service.guest()).ok
        browser = requests.Session()
        service.run(
            "manage",
            "createsuperuser",
            "--no-input",
            "--name=Warden",
            DJANGO_SUPERUSER_PASSWORD="nine rows down",
        )
        login = browser.get(f"{service.url}/admin/")
        form = {"login": "Warden", "password": "nine rows down"}
        browser.post(login.url, {**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        for path in ("/", "/api/docs", "/admin/"):
            page = browser.get(service.url + path, allow_redirects=False)
            assets = re.findall(r'"(/static/[^"]+)"', page.text)
            assert (page.status_code, bool(assets)) == (200, True), path
            assert [url for url in assets if not browser.get(service.url + url).ok] == []
    assert files_under(venv) == installed
