"""One module for each screen or family of screens: its presses and its drawing together."""
