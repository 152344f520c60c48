"""Consoles to try things on, for the tests and the tools alike."""
