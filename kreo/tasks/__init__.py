"""Reminders, to-dos, timers, events and lists, and when they fire."""
