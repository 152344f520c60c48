"""Moments: pictures, lamps and tunes."""
