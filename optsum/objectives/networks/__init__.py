"""Small neural models, from a folder or the Hugging Face hub, without torch."""
