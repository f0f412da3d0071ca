"""The typed config. Each setting is declared here once; the schema and the reference page derive from it."""

from box3mob.settings.conflicts import Conflict, find_conflicts
from box3mob.settings.encounters import Config
from box3mob.settings.monster import Monster

__all__ = ["Config", "Conflict", "Monster", "find_conflicts"]
