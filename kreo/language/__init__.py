"""English in and out: tokens, numbers and time."""
