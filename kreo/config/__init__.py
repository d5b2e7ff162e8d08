"""Kreo's folders and settings."""
