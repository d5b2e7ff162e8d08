"""Answers from the web: look-ups, links, and questions about what is recent."""
