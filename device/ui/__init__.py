"""What the console shows and how it answers a press, as pure functions of a model and the time."""
