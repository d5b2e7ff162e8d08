"""The speech process. The agent imports none of this, since it loads native libraries."""
