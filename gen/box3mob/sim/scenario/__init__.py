"""Scenarios: a terrain, monsters, scripted players and what is expected of them.

A `Scenario` is what a user writes. `prepare` turns it into trials, one for each editor and orientation, and
`run_trials` plays those on the mock engine and returns an `Outcome` for each.
"""

from box3mob.sim.scenario.format import Scenario
from box3mob.sim.scenario.outcome import Outcome
from box3mob.sim.scenario.run import Observer, run_trials
from box3mob.sim.scenario.trial import Trial, load_trials, prepare

__all__ = ["Observer", "Outcome", "Scenario", "Trial", "load_trials", "prepare", "run_trials"]
