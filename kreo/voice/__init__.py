"""Talking with Kreo aloud."""
