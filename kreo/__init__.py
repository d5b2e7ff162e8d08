"""Kreo, a private local assistant."""
