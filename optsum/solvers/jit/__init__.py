"""Speed-ups that reach into numba, and so are used only with the versions they were tested on."""
