"""Hearing and speaking: the models, the devices and the words to say."""
