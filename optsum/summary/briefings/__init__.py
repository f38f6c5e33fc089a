"""Summaries that are trimmed, leave out what is known, or stand under headings or dates."""
