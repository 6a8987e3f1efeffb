"""Caddy, in front of `web`: it waits for slow clients, so that web's few threads never do."""

import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

from config.local.programs import fetch_programs
from config.local.supervisor import Service

CADDY = ("caddy=2.11",)
CADDYFILE = Path(__file__).with_name("Caddyfile")


class SharedDir:
    """Where `web` leaves files for the front to send."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.caddy = self.path / "caddy"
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
    host: str, port: int, *, web: str, live: str | None = None, shared_dir: Path
) -> Service:
    """Caddy on `host` and `port`, before the `web --behind-front=shared_dir` at HOST:PORT."""
    shared = SharedDir(shared_dir)
    address = str(socket.getaddrinfo(host, port)[0][4][0])
    public_url = urlsplit(os.environ.get("PYRAMID_PUBLIC_URL", "").strip())
    # All that Caddy gets: it has no use for the secrets.
    environment = {
        # Under plain "tcp", Go would take 0.0.0.0 to mean IPv6 too.
        "FRONT_BIND": f"tcp/[{address}]" if ":" in address else f"tcp4/{address}",
        "FRONT_PORT": str(port),
        "FRONT_WEB": web,
        "FRONT_LIVE": live or web,  # `web` answers that there is no stream.
        "FRONT_PUBLIC": str(shared.public),
        "FRONT_EXPORTS": str(shared.exports),
        "FRONT_HTTPS_ONLY": str(public_url.scheme == "https"),
        **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(shared.caddy)),
    }
    command = [fetch_programs(CADDY) / "caddy", "run", f"--config={CADDYFILE}"]
    return Service("front", command, options={"env": environment})
