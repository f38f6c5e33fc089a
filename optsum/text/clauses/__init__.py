"""What can be cut from an English sentence, so that the rest is grammatical and means the same."""
