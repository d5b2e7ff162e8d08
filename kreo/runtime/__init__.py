"""Builds each service once, and opens and closes them in order."""
