"""Asks things of a Linux desktop's message bus, which may be missing."""

import asyncio
from contextlib import suppress

from dbus_fast import AuthError, InvalidAddressError, Message, MessageType
from dbus_fast.aio import MessageBus

_PATIENCE_SECONDS = 5
_BUS_ITSELF = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


class SessionBus:
    def __init__(self) -> None:
        self._connection: MessageBus | None = None
        self._connecting = asyncio.Lock()

    async def connect(self) -> MessageBus | None:
        async with self._connecting:
            if not (self._connection and self._connection.connected):
                self._connection = None
                # The library looks for the address under HOME and DISPLAY, which may be unset.
                with suppress(OSError, EOFError, KeyError, AuthError, InvalidAddressError):
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        self._connection = await MessageBus().connect()
            return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.disconnect()

    async def call(
        self, service: str, path: str, interface: str, member: str, *texts: str
    ) -> list[object] | None:
        """What the method returns, or None if it can't be called."""
        if connection := await self.connect():
            message = Message(
                service, path, interface, member, signature="s" * len(texts), body=list(texts)
            )
            with suppress(OSError, EOFError):
                reply = await asyncio.wait_for(connection.call(message), _PATIENCE_SECONDS)
                if reply and reply.message_type == MessageType.METHOD_RETURN:
                    return list(reply.body)
        return None

    async def find_owner(self, service: str) -> str | None:
        """The connection that provides a service. It changes when that program restarts."""
        reply = await self.call(*_BUS_ITSELF, "GetNameOwner", service)
        return str(reply[0]) if reply else None

    async def read_property(self, service: str, path: str, interface: str, name: str) -> object:
        properties = "org.freedesktop.DBus.Properties"
        reply = await self.call(service, path, properties, "Get", interface, name)
        return getattr(reply[0], "value", None) if reply else None
