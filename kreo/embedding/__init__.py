"""Sentence vectors, computed on the CPU in a worker process."""
