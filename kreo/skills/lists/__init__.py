"""Named lists, such as shopping."""
