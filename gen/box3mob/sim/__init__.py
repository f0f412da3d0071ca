"""Runs scripts under Node on a mock of the Box3 engine."""
