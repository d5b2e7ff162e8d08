"""Cities, their zones and their sun."""
