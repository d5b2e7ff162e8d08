"""Puts a model and a llama-server in place: the catalogue, downloads and conversion."""
