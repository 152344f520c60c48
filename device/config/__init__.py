"""Settings files, which people type by hand, and where they are found."""
