"""A sweep of seeded fights that checks the guarantees: `python run.py fights`. docs/scenarios.md describes it."""
