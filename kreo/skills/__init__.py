"""What Kreo can do, one declaration each."""
