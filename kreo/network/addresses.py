"""Which addresses a link may lead to: never this computer, nor the network that it is on."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from kreo.network.errors import NetworkError

_NAT64 = ip_network("64:ff9b::/96")
#: Some versions of Python call these global.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "fec0::/10", "2002::/16")))


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return is_public(IPv4Address(address.packed[-4:]))
    special = address.is_multicast or address.is_reserved
    return address.is_global and not special and not any(address in one for one in _SPECIAL)


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


async def find_public_addresses(host: str) -> list[str]:
    """Connect to one of these and not to the name, which may resolve differently next time."""
    try:
        addresses = [ip_address(host)]
    except ValueError:
        try:
            addresses = [ip_address(found) for found in await resolve(host)]
        except (OSError, UnicodeError):
            raise NetworkError(
                f"{host} can't be found. The name may be wrong, or the internet may be down."
            ) from None
    if not all(map(is_public, addresses)):
        raise NetworkError(
            f"{host} isn't a public address. I never open links to this computer or its network."
        )
    return [str(address) for address in addresses]
