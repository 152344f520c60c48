"""What the console can do. The screens and the owner's page both call these, and each does all of its job or raises."""
