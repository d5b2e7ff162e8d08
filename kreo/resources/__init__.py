"""Watches what else the computer is doing, and puts the model to sleep to make room."""
