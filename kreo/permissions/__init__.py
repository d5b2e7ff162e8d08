"""What Kreo may do unasked, and the record of what it did."""
