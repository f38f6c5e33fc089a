"""One module a command, holding a function of the same name. Its docstring is its help."""

COMMANDS = (
    "summarize",
    "contrast",
    "build",
    "solve",
    "compare",
    "sweep",
    "tune",
    "evaluate",
    "train",
    "batch",
    "warm",
)
