"""A console at work: its parts wired together, and its main loop."""
