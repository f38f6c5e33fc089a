"""Small helpers that know nothing of summaries."""
