"""The commands that need a console, real or mock."""
