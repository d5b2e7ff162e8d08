"""Measurements of a real Kreo process. `python -m benchmarks` runs them all."""
