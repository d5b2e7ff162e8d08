"""Outbound HTTP and downloads."""
