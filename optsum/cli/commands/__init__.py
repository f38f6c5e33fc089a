"""One module a command, holding a function of the same name. Its docstring is its help."""

COMMANDS = (
    "summarize",
    "pack",
    "contrast",
    "build",
    "solve",
    "compare",
    "front",
    "sweep",
    "tune",
    "evaluate",
    "train",
    "batch",
    "warm",
)
