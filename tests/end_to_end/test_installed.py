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


@pytest.fixture(scope="module")
def folder():
    """One virtual environment for both sources, so that Python and numba compile only once."""
    with scratch_dir() as made:
        subprocess.run([UV, "venv", "-q", "--python", sys.executable, f"{made}/venv"], check=True)
        yield made


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_a_daily_its_pages_and_the_admin(folder, source):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    venv, package = Path(folder, "venv"), f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([UV, "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
        (package,) = Path(folder).glob("*.whl")
    pinned = ["--constraint", ROOT / "requirements.lock"]
    # Nothing of the other source stays: neither its files, nor a package that only it needs.
    anew = ["--exact", "--reinstall-package=pyramid-daily"]
    install = [UV, "pip", "install", "-q", "--python", venv, *pinned, *anew, package]
    subprocess.run(install, check=True)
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
