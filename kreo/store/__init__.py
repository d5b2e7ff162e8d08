"""The SQLite database: its tables, transactions and migrations."""
