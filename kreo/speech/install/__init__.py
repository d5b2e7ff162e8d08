"""Finds and downloads the models that voice needs."""
