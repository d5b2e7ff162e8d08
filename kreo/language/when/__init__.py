"""Time language: rules read a `When` from words, and a pure resolver puts it on the calendar."""
