"""Runs the solver for the console and the command line, and keeps its tables."""

import os

# The solver's matrices are small, so more threads would only cost memory. NumPy reads this on import.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
