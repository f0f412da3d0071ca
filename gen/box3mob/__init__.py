"""Monsters for Box3 voxel maps: from YAML to one tested script."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from box3mob.building import Build as Build
    from box3mob.building import build as build
    from box3mob.config import config_from_data as config_from_data
    from box3mob.config import load_config as load_config
    from box3mob.i18n import use_language as use_language
    from box3mob.json_schema import schema as schema
    from box3mob.presets import init as init
    from box3mob.presets import preset_names as preset_names
    from box3mob.problems import CheckFailed as CheckFailed
    from box3mob.problems import InputError as InputError
    from box3mob.problems import Problem as Problem
    from box3mob.replay import Preview as Preview
    from box3mob.replay import preview as preview
    from box3mob.sim.testing import run_tests as run_tests

__version__ = "0.1.0"

# Each public name is imported on first use, so that `box3mob --help` does not wait for pydantic.
_MODULE_OF = {
    "Build": "building",
    "build": "building",
    "config_from_data": "config",
    "load_config": "config",
    "use_language": "i18n",
    "schema": "json_schema",
    "init": "presets",
    "preset_names": "presets",
    "CheckFailed": "problems",
    "InputError": "problems",
    "Problem": "problems",
    "Preview": "replay",
    "preview": "replay",
    "run_tests": "sim.testing",
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULE_OF]
