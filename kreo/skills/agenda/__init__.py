"""Questions about what is stored: the agenda, one task, and what was missed."""
