"""Word lists, by language."""
