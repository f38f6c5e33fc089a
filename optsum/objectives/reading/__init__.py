"""What a summary costs its reader, as terms of the objective: see `flow.py`."""
