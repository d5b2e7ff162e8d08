"""Removing things for good, with all that was derived from them."""
