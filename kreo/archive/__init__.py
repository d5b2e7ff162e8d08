"""Backups, and everything in forms that other programs read."""
