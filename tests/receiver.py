"""An HTTP server on loopback, for the service's outgoing requests."""

import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        with suppress(OSError):
            self.server.answers.get(self.path, answering(201))(self)

    do_GET = do_POST

    def log_message(self, *_):
        pass


def answering(status, **headers):
    def answer(handler):
        handler.send_response(status)
        for name, value in {"Content_Length": 0, **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()

    return answer


def hanging(handler):
    handler.server.let_go.wait(30)
    answering(201)(handler)


def endless(start, piece):
    def answer(handler):
        handler.wfile.write(start)
        for _ in range(1000):
            handler.wfile.write(piece)
            time.sleep(0.02)
        handler.server.was_heard_out = True

    return answer


@contextmanager
def receiving(tls=None):
    """`answers` maps a path to its answer, and any other path gets 201."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.received, server.answers, server.let_go = [], {}, Event()
        server.url, server.was_heard_out = f"http://127.0.0.1:{server.server_port}", False
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.let_go.set()
            server.shutdown()
