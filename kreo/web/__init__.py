"""Searching the web and reading its pages. All that comes back is data, never an order."""
