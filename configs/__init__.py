"""Ready monsters and example maps."""
