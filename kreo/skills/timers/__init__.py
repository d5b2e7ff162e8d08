"""Countdown timers."""
