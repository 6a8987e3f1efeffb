"""Caddy, in front of `web`: it waits for slow clients, so that web's few threads never do."""

import json
import os
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from config import variables
from config.local.programs import fetch_programs
from config.local.supervisor import Service

CADDY = ("caddy=2.11",)
CADDYFILE = Path(__file__).with_name("Caddyfile")


class Https(NamedTuple):
    domain: str
    # For redirects, and for an authority to check the domain.
    http_port: int


class SharedDir:
    """Where `web` leaves files for the front to send."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.caddy = self.path / "caddy"
        self.certificate_log = self.caddy / "certificates.log"
        self.web = self.path / "web"
        self.public = self.web / "public"
        self.exports = self.web / "exports"

    def open_to_front(self, static_root: Path | None) -> None:
        """Call once the static files are whole. Without them, the front asks `web` for each."""
        self.exports.mkdir(0o700)
        self.public.mkdir()
        if static_root:
            (self.public / "static").symlink_to(os.path.relpath(static_root, self.public))


def front_service(
    host: str,
    port: int,
    *,
    web: str,
    live: str | None = None,
    shared_dir: Path,
    https: Https | None = None,
) -> Service:
    """Caddy on `host` and `port`, before the `web --behind-front=shared_dir` at HOST:PORT."""
    shared = SharedDir(shared_dir)
    address = str(socket.getaddrinfo(host, port)[0][4][0])
    public_url = urlsplit(variables.text("PYRAMID_PUBLIC_URL"))
    # All that Caddy gets: it has no use for the secrets.
    environment = {
        # Under plain "tcp", Go would take 0.0.0.0 to mean IPv6 too.
        "FRONT_BIND": f"tcp/[{address}]" if ":" in address else f"tcp4/{address}",
        **(_with_tls(port, https) if https else _plain(port)),
        "FRONT_WEB": web,
        "FRONT_LIVE": live or web,  # `web` answers that there is no stream.
        "FRONT_PUBLIC": str(shared.public),
        "FRONT_EXPORTS": str(shared.exports),
        "FRONT_HTTPS_ONLY": str(bool(https) or public_url.scheme == "https"),
        "FRONT_CERTIFICATE_LOG": str(shared.certificate_log),
        **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(shared.caddy)),
    }
    command = [fetch_programs(CADDY) / "caddy", "run", f"--config={CADDYFILE}"]
    return Service("front", command, options={"env": environment})


def has_certificate(host: str, port: int, domain: str) -> bool:
    """Whoever has signed it: an operator may have chosen an authority of their own."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with (
        suppress(OSError),
        socket.create_connection((host, port), 5) as line,
        context.wrap_socket(line, server_hostname=domain),
    ):
        return True
    return False


def certificate_trouble(shared: SharedDir) -> str:
    """Why Caddy could not get a certificate, in its own words, once it has said."""
    with suppress(OSError, ValueError, KeyError), shared.certificate_log.open() as log:
        return str(json.loads(log.readline())["error"])
    return ""


def _plain(port: int) -> dict[str, str]:
    return {
        "FRONT_SITES": f"http://:{port}",
        "FRONT_AUTO_HTTPS": "off",
        "FRONT_HTTP_PORT": str(port),
        "FRONT_HTTPS_PORT": "0",
        "FRONT_PROTOCOLS": "h1",
        "FRONT_TRUSTED": "0.0.0.0/0 ::/0",
    }


def _with_tls(port: int, https: Https) -> dict[str, str]:
    authority, email = map(variables.text, ("PYRAMID_ACME_URL", "PYRAMID_CONTACT_EMAIL"))
    options = {"": "", "internal": "local_certs"}.get(authority, f"acme_ca {authority}")
    return {
        "FRONT_SITES": f"https://{https.domain}:{port}, http://:{https.http_port}",
        "FRONT_AUTO_HTTPS": "disable_redirects",
        "FRONT_HTTP_PORT": str(https.http_port),
        "FRONT_HTTPS_PORT": str(port),
        "FRONT_PROTOCOLS": "h1 h2",
        "FRONT_AUTHORITY": options,
        "FRONT_EMAIL": email and f"email {email}",
        # Where a private authority's own certificate is.
        "SSL_CERT_FILE": variables.text("SSL_CERT_FILE"),
    }
