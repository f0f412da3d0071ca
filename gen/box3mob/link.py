"""Joins ES modules into the body of one function, because a Box3 script can have no `import` or `export`."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from box3mob.modules import LinkError, Module, read_module

# Declared by templates/monsters.js.j2, around the modules.
_SHELL_NAMES = ("Box3Mob", "SETTINGS")
_MODULE_SCOPE = ("require", "module", "exports", "__dirname", "__filename")


@dataclass(frozen=True)
class Entry:
    """A module, as a path under the root, and a name that the code after the modules takes from it."""

    module: str
    name: str


def link(root: Path, entries: Iterable[Entry]) -> list[Module]:
    """The modules that `entries` need, each after those that it imports. They are safe to put in one scope."""
    linked: dict[str, Module] = {}

    def visit(path: str, names: Iterable[str], importers: tuple[str, ...]) -> None:
        if path in importers:
            raise LinkError(f"modules import each other: {' -> '.join((*importers[importers.index(path) :], path))}")
        importer = importers[-1] if importers else "the plan"
        if path not in linked:
            if not (root / path).is_file():
                raise LinkError(f"{importer} imports {path}, which does not exist")
            module = read_module(root, path)
            for imported, imported_names in module.imports.items():
                visit(imported, imported_names, (*importers, path))
            linked[path] = module
        if missing := [name for name in names if name not in linked[path].exports]:
            raise LinkError(f"{importer} imports {', '.join(missing)}, which {path} does not export")

    for entry in entries:
        visit(entry.module, [entry.name], ())
    _check_names(linked.values())
    return list(linked.values())


def _check_names(modules: Iterable[Module]) -> None:
    owners = dict.fromkeys(_box3_names(), "the Box3 API") | dict.fromkeys(_SHELL_NAMES, "the script's shell")
    clashes = []
    for module in modules:
        for name in module.names:
            if name in owners:
                clashes.append(f"{module.path} declares {name}, and so does {owners[name]}")
            owners[name] = module.path
    if clashes:
        raise LinkError("; ".join(clashes))


@cache
def _box3_names() -> list[str]:
    table = json.loads((Path(__file__).parent / "sim" / "engine" / "names.json").read_text(encoding="utf-8"))
    classes = [prefix + name for name in table["classes"].split() for prefix in ("Game", "Box3")]
    names = [*_MODULE_SCOPE, *classes, *table["globals"].split(), *table["unprefixedClasses"].split()]
    return [name.rstrip("*") for name in names]
