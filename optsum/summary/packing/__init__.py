"""`pack()`: the context for a language model that is likeliest to keep the answer."""
