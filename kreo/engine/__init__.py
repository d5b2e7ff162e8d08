"""The language model: getting it, running it and calling it."""
