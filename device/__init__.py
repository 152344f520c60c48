"""The console. Nothing here is a public interface; the command line is."""
