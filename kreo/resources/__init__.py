"""When the model should give its memory back."""
