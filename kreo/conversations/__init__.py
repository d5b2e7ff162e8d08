"""The event log, and the conversations in it."""
