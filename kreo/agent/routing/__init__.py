"""What reads a message when the grammar can't: two small classifiers, then perhaps the model."""
