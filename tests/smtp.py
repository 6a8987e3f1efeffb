"""A real mail server on loopback, which accepts, refuses or hangs as a test tells it to."""

import asyncio
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from config.local.supervisor import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.received, self.begun = [], 0
        # The reply to a command, such as "RCPT", and the command that gets none.
        self.replies, self.hangs_at = {}, None

    async def _reply(self, command, usual):
        while self.hangs_at == command:
            await asyncio.sleep(0.02)
        return self.replies.get(command, usual)

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.begun += 1
        envelope.mail_from = address
        return await self._reply("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return await self._reply("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.replies:
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return await self._reply("DATA", "250 OK")

    async def handle_QUIT(self, server, session, envelope):
        return await self._reply("QUIT", "221 Bye")


@contextmanager
def running_mail_server():
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, server_hostname="mail.example")
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
