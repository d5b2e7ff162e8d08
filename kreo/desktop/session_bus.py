"""Asks things of a Linux desktop's message bus, which may be missing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from dbus_fast import AuthError, InvalidAddressError, Message, MessageType
from dbus_fast.aio import MessageBus

_PATIENCE_SECONDS = 5


class Address(NamedTuple):
    service: str
    path: str
    interface: str


_BUS = Address("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


class SessionBus:
    def __init__(self, listener: tuple[Address, Callable[[Message], None]] | None = None) -> None:
        """The listener hears the signals from its address."""
        self._listener = listener
        self._connection: MessageBus | None = None
        self._connecting = asyncio.Lock()

    async def connect(self) -> MessageBus | None:
        async with self._connecting:
            if not (self._connection and self._connection.connected):
                self._connection = None
                # The library looks for the address under HOME and DISPLAY, which may be unset.
                with suppress(OSError, EOFError, KeyError, AuthError, InvalidAddressError):
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        self._connection = await self._open()
            return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.disconnect()

    async def call(
        self, address: Address, method: str, signature: str, *values: object
    ) -> list[Any] | None:
        """What the method returns, or None if it can't be called."""
        if connection := await self.connect():
            message = Message(*address, method, signature=signature, body=list(values))
            with suppress(OSError, EOFError):
                reply = await asyncio.wait_for(connection.call(message), _PATIENCE_SECONDS)
                if reply and reply.message_type == MessageType.METHOD_RETURN:
                    return list(reply.body)
        return None

    async def find_owner(self, service: str) -> str | None:
        """The connection that provides a service. It changes when that program restarts."""
        reply = await self.call(_BUS, "GetNameOwner", "s", service)
        return reply[0] if reply else None

    async def read_property(self, address: Address, name: str) -> object:
        properties = address._replace(interface="org.freedesktop.DBus.Properties")
        reply = await self.call(properties, "Get", "ss", address.interface, name)
        return reply[0].value if reply else None

    async def _open(self) -> MessageBus:
        connection = await MessageBus().connect()
        if self._listener:
            address, hear = self._listener

            def pass_on(message: Message) -> None:
                if message.interface == address.interface:
                    hear(message)

            connection.add_message_handler(pass_on)
            rule = f"type='signal',sender='{address.service}',interface='{address.interface}'"
            await connection.call(Message(*_BUS, "AddMatch", signature="s", body=[rule]))
        return connection
