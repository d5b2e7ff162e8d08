"""Calendar files (RFC 5545). These modules load `icalendar`, so import them on first use."""
