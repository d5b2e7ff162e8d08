"""The kreo command."""
