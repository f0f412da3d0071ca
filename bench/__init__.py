"""Benchmarks of the generated script beside its peers: `python -m bench --help`."""
