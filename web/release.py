"""The files that make up the game, as the page and the service worker need to know them."""

import json
import posixpath
import re
from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from allauth.socialaccount.providers import registry
from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import escape

from web import previews

APP = Path(__file__).parent
STATIC = APP / "static"
# The browser fetches the large icons itself, when the game is installed.
KEPT_OFFLINE = (".js", ".css", ".svg")
_ORIGIN = "https://origin.invalid"
SCRIPTS = "web/js/"
STATIC_IMPORT = re.compile(
    r'^(?:import|export)\b(?:[\w\s{},*$]*\bfrom)? "(\.[^"]+)";', re.MULTILINE
)


@dataclass(frozen=True)
class Release:
    page: str
    worker: str

    def page_at(self, origin: str) -> str:
        """A preview needs whole addresses, and the page is rendered only once."""
        return self.page.replace(_ORIGIN, escape(origin))


def read_release() -> Release:
    # The hashes must be those of the files that are served, though their source may change.
    served = Path(settings.STATIC_ROOT) if settings.STATIC_ROOT and not settings.DEBUG else STATIC
    contents = {
        static(path.relative_to(served).as_posix()): path.read_bytes()
        for path in sorted((served / "web").rglob("*"))
        if path.suffix in KEPT_OFFLINE
    }
    files = {url: _integrity(content) for url, content in contents.items()}
    folder = static(SCRIPTS)
    imports = _imports(contents, folder)
    first = _needed_by("main.js", imports)
    # js/loading.js fetches these when they are needed, and takes no other release's.
    later = {
        path: {"integrity": files[folder + path], "imports": sorted(imported - first)}
        for path, imported in imports.items()
        if path not in first
    }
    modules = [folder + path for path in sorted(first)]
    page = render_to_string(
        "web/shell.html",
        {
            "modules": modules,
            "later_modules": later,
            "providers": _providers(),
            "preview": previews.of_site(),
            "origin": _ORIGIN,
            "path": "/",
        },
    )
    version = sha256(json.dumps([files, page]).encode()).hexdigest()[:16]
    # The page goes unchecked, since some proxies rewrite HTML.
    manifest = json.dumps({"version": version, "files": {**files, "/": "", "/manifest.json": ""}})
    return Release(page, f"const RELEASE = {manifest};\n\n{(APP / 'worker.js').read_text()}")


def _providers() -> dict[str, str]:
    """Each sign-in provider's name, by its id."""
    return {
        app.get("provider_id", provider): app.get("name") or registry.get_class(provider).name
        for provider, options in settings.SOCIALACCOUNT_PROVIDERS.items()
        for app in options["APPS"]
    }


def _imports(contents: dict[str, bytes], folder: str) -> dict[str, set[str]]:
    """What each module cannot run without, all by their paths from the folder."""
    sources = {
        url.removeprefix(folder): content.decode()
        for url, content in contents.items()
        if url.startswith(folder) and url.endswith(".js")
    }
    return {
        path: {
            posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            for relative in STATIC_IMPORT.findall(source)
        }
        for path, source in sources.items()
    }


def _needed_by(entry: str, imports: dict[str, set[str]]) -> set[str]:
    needed = {entry}
    while more := {other for path in needed for other in imports[path]} - needed:
        needed |= more
    return needed


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
