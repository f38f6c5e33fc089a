"""What a reader needs of sentences: which are no running text, and which lean on others."""
