"""From config files to one validated `Config`: merging, inheritance and settings that cannot work together."""

import contextlib
import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field, ValidationError

from box3mob.i18n import N_, _
from box3mob.problems import MAX_SHOWN_PROBLEMS, InputError, Problem, shorten, suggest
from box3mob.reading import Document, read_document
from box3mob.reading.document import in_reading_order
from box3mob.reading.node import Node, check_limits, node_from_data
from box3mob.reading.tree import EmptyFile
from box3mob.settings import Config, Monster, find_conflicts

MAX_MONSTERS = 500
NAMED_SECTIONS = ("monsters", "spawners", "waves", "safe_zones")
BLOCK_SETTINGS = ("breaks", "costs", "forbidden")

StrPath = str | os.PathLike[str]


class WrittenMonster(Monster):
    extends: str | None = Field(
        None, description=N_("Another monster to start from. Sections merge key by key, and false switches one off.")
    )


class WrittenConfig(Config):
    """A config as a file has it, before `extends` is resolved. It is described to users, and never validated."""

    monsters: dict[str, WrittenMonster] = Field(description=Config.model_fields["monsters"].description)  # type: ignore[assignment]


def load_config(paths: StrPath | Iterable[StrPath]) -> Config:
    """Reads one or more files as one config. Raises `InputError` with the mistakes of all of them."""
    documents: list[Document] = []
    unreadable: list[Problem] = []
    empty: list[Problem] = []
    for path in as_paths(paths):
        try:
            documents.append(read_document(path))
        except EmptyFile as error:
            empty += error.problems
        except InputError as error:
            unreadable += error.problems
    if unreadable or (empty and not documents):
        slips = (each for file in documents for each in file.problems)
        raise InputError(in_reading_order([*unreadable, *empty, *slips]))
    if not documents:
        raise InputError([Problem(_("No config file was given."))])
    documents[0].problems += empty
    return _validate(_merge_files(documents))


def config_from_data(data: Mapping[str, object]) -> Config:
    """The config for dictionaries and lists that are laid out as a config file is."""
    return _validate(Document(node_from_data(data)))


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _validate(document: Document) -> Config:
    orphans: set[str] = set()
    if (monsters := document.root.child("monsters")) and monsters.entries:
        if len(monsters.entries) > MAX_MONSTERS:
            message = _("There are {count} kinds of monster; the limit is {limit}.")
            fix = _("Define each kind once, and spawn it as often as you like.")
            raise InputError(
                [monsters.place.problem(message.format(count=len(monsters.entries), limit=MAX_MONSTERS), fix)]
            )
        whole = _Inheritance(monsters, document.problems).resolve()
        orphans = {name for name, node in whole.items() if node is None}
        resolved = replace(
            monsters, value={name: whole[name] or _alone(node) for name, node in monsters.entries.items()}
        )
        document.root = replace(document.root, value=document.root.entries | {"monsters": resolved})
    # Conflicts are sought even after a slip that the reader got past, so that all are reported together.
    slips, document.problems = document.problems, []
    try:
        config = document.validate(Config, written_as=WrittenConfig)
    except InputError as error:
        conflicts = _conflicts(document, _valid_parts(document), orphans)
        raise InputError(in_reading_order([*slips, *error.problems, *conflicts])) from None
    if problems := [*slips, *_conflicts(document, config, orphans)]:
        raise InputError(in_reading_order(problems))
    return config


def _alone(monster: Node) -> Node:
    """A monster whose parent is in doubt, such that its own settings can be checked and none is reported missing."""
    own = {key: node for key, node in monster.entries.items() if key != "extends"}
    return replace(monster, value={"mesh": Node("any", monster.place), **own})


def _conflicts(document: Document, config: Config, orphans: set[str]) -> list[Problem]:
    def is_certain(path: Sequence[str | int]) -> bool:
        """What an orphan should inherit might resolve any conflict but a wrong block name."""
        return path[0] != "monsters" or path[1] not in orphans or any(key in BLOCK_SETTINGS for key in path[2:])

    certain = (each for each in find_conflicts(config) if is_certain(each.path))
    conflicts = itertools.islice(certain, MAX_SHOWN_PROBLEMS + 1)
    return [document.problem(each.path, each.message, each.fix) for each in conflicts]


def _valid_parts(document: Document) -> Config:
    """Each monster of an invalid config that is valid alone, or failing that its block names."""
    monsters: dict[str, Monster] = {}
    section = document.root.child("monsters")
    for name, node in section.entries.items() if section else ():
        # Phases and skills may summon a monster that is left out here, and a skill may be what a lunge ends in.
        left_out = ("phases", "skills", "lunge") if "skills" in node.entries else ("phases",)
        whole = {key: child.plain() for key, child in node.entries.items() if key not in left_out}
        move = node.nearest(["move"]).entries if "move" in whole else {}
        blocks = {key: move[key].plain() for key in BLOCK_SETTINGS if key in move}
        for part in (whole, {"mesh": "any", "move": blocks}):
            with contextlib.suppress(ValidationError):
                monsters[name] = Monster.model_validate(part)
                break
    return Config.model_construct(monsters=monsters)


def _merge_files(documents: list[Document]) -> Document:
    problems = [problem for document in documents for problem in document.problems]
    roots = [document.root for document in documents]
    if strays := [root for root in roots if not isinstance(root.value, dict)]:
        fix = _('Start the file with the line "monsters:". "box3mob init" writes an example.')
        raise InputError([*problems, *(root.place.problem(_("This is not a config."), fix) for root in strays)])
    merged: dict[str, Node] = {}
    for key, node in (entry for root in roots for entry in root.entries.items()):
        earlier = merged.setdefault(key, node)
        if earlier is node:
            continue
        if key in NAMED_SECTIONS and isinstance(earlier.value, dict) and isinstance(node.value, dict):
            problems += (
                _defined_twice(again, earlier.entries[name])
                for name, again in node.entries.items()
                if name in earlier.entries
            )
            merged[key] = replace(earlier, value=earlier.entries | node.entries | earlier.entries)
        elif earlier.plain() != node.plain():
            problems.append(_defined_twice(node, earlier))
    return Document(replace(roots[0], value=merged), problems)


def _defined_twice(node: Node, earlier: Node) -> Problem:
    message = _("This is defined twice; it is also at {place}.").format(place=earlier.place)
    return node.place.problem(message, _("Rename or remove one of the two."))


class _Inheritance:
    """Replaces each monster's `extends` by the settings that it stands for."""

    def __init__(self, monsters: Node, problems: list[Problem]) -> None:
        self.section = monsters
        self.monsters = monsters.entries
        self.problems = problems
        self.resolved: dict[str, Node | None] = {}
        self.size = 0

    def resolve(self) -> dict[str, Node | None]:
        """None stands for a monster whose parent is in doubt."""
        for name in self.monsters:
            self.resolve_line_of(name)
        return self.resolved

    def resolve_line_of(self, name: str) -> None:
        heirs: list[str] = []
        while name not in self.resolved:
            link = self.monsters[name].child("extends")
            if link is None:
                self.resolved[name] = self.monsters[name]
            elif (parent := self.parent_named_by(link, [*heirs, name])) is None:
                self.resolved[name] = None
            else:
                heirs.append(name)
                name = parent
        inherited = self.resolved[name]
        for heir in reversed(heirs):
            if inherited is not None:
                own = self.monsters[heir]
                inherited = _inherit(
                    inherited, replace(own, value={k: v for k, v in own.entries.items() if k != "extends"})
                )
                self.size += inherited.size
                check_limits(own.place, self.size, 0)
            self.resolved[heir] = inherited

    def parent_named_by(self, link: Node, line: list[str]) -> str | None:
        if link.text in line:
            circle = " -> ".join([*line[line.index(link.text) :], link.text])
            message = _("These monsters extend each other in a circle: {circle}.").format(circle=shorten(circle, 200))
            self.problems.append(link.place.problem(message, _('Remove "extends" from one of them.')))
        elif link.text in self.monsters:
            return link.text
        elif not link.text:
            fix = _('Write it as "extends: zombie".')
            self.problems.append(link.place.problem(_('"extends" takes the name of one monster.'), fix))
        elif len(self.problems) <= MAX_SHOWN_PROBLEMS:
            message = _('There is no monster called "{name}" in the files given.').format(name=shorten(link.text))
            others = (other for other in self.monsters if other != line[-1])
            self.problems.append(link.place.problem(message, suggest(link.text, others) or _("Name its file too.")))
        return None


def _inherit(parent: Node, own: Node) -> Node:
    """Sections merge key by key. Anything else, `false` and lists included, replaces what was inherited."""
    if isinstance(parent.value, dict) and (own.value is True or own.value is None):
        return parent  # It only says that the section is on.
    if not (isinstance(parent.value, dict) and isinstance(own.value, dict)):
        return own
    if len({node.entries["type"].text for node in (parent, own) if "type" in node.entries}) > 1:
        return own  # Another sort of skill under the same name.
    changed = {
        key: _inherit(parent.entries[key], node) if key in parent.entries else node for key, node in own.value.items()
    }
    return replace(own, value=parent.entries | changed)
