from kreo.domain.errors import KreoError


class NetworkError(KreoError):
    """A server can't be reached, or didn't give what was asked for."""


class OfflineError(NetworkError):
    """The `offline` setting forbids the request."""


class MissingError(NetworkError):
    """The server says that there is no such thing."""


class DiskError(KreoError):
    """A download can't be saved."""
