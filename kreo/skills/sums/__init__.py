"""Sums, percentages and units."""
