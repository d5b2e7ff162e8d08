"""The terminal client that `kreo chat` runs."""
