"""Where the game stands, as values and as words."""
