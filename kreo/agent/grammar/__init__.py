"""The first reader of a message: the skills' own phrases, tried in about a millisecond."""

from kreo.agent.grammar.message import read_requests

__all__ = ["read_requests"]
