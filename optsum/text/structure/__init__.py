"""The blocks that a format did not name: turns in any prose, and markup in plain text."""
