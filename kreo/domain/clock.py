from datetime import UTC, datetime


def now() -> datetime:
    """The wall clock. It can jump either way, so it orders nothing and measures no duration."""
    return datetime.now(UTC)
