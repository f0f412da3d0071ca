"""Makers of the generated files that are committed."""
