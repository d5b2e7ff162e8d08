"""Real words that are one slip away from a word that rules look for."""

LOOKALIKES = frozenset(["form", "shipping"])
