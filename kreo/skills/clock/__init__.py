"""The time and the date, here and elsewhere, and counting days."""
