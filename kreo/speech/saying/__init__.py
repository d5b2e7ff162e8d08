"""Turns a written reply into what a person would say."""

from kreo.speech.saying.clauses import Clauses

__all__ = ["Clauses"]
