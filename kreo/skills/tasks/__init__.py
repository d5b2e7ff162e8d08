"""Reminders, alarms, to-dos and events."""
