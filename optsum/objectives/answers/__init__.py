"""The chance that a sentence holds or supports the answer to a query."""
