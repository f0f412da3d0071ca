"""Values that remember where they were written."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from box3mob.i18n import _
from box3mob.problems import MAX_SHOWN_PROBLEMS, InputError, KeyPath, Problem

MAX_DEPTH = 32
MAX_VALUES = 100_000
CHARACTERS_PER_VALUE = 20


@dataclass(frozen=True)
class Source:
    file: Path | None = None
    lines: Sequence[str] = field(default=(), repr=False)


@dataclass(frozen=True)
class Place:
    source: Source = Source()
    line: int | None = None
    path: KeyPath = ()

    def problem(self, message: str, fix: str = "") -> Problem:
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path).removeprefix(".")
        text = self.source.lines[self.line - 1] if self.line else ""
        return Problem(message, fix, self.source.file, self.line, key, text)

    def __str__(self) -> str:
        return f"{self.source.file}:{self.line}"


@dataclass(eq=False)
class Node:
    """A mapping of nodes, a list of nodes, or a scalar with the `text` that it was read from.

    Aliases and inheritance share nodes, so a small file can stand for a huge value. No node past the limits can be
    made, and whatever walks one is safe.
    """

    value: "dict[str, Node] | list[Node] | str | float | bool | None"
    place: Place
    text: str | None = None
    size: int = field(init=False)
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        children = self.value.values() if isinstance(self.value, dict) else self.items
        characters = len(self.text or "") + sum(map(len, self.entries))
        self.size = 1 + characters // CHARACTERS_PER_VALUE + sum(child.size for child in children)
        self.depth = 1 + max((child.depth for child in children), default=0)
        check_limits(self.place, self.size, self.depth)

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else []

    def child(self, key: str | int) -> "Node | None":
        if isinstance(key, int) and 0 <= key < len(self.items):
            return self.items[key]
        return self.entries.get(str(key))

    def nearest(self, path: Iterable[str | int]) -> "Node":
        """The node at `path`, or the last one on the way to it."""
        node = self
        for key in path:
            child = node.child(key)
            if child is None:
                break
            node = child
        return node

    def plain(self) -> object:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value


def check_limits(place: Place, size: int, depth: int) -> None:
    if depth > MAX_DEPTH:
        message = _("Settings are nested more than {limit} levels deep.").format(limit=MAX_DEPTH)
        raise InputError([place.problem(message, _("Check the brackets and the indentation."))])
    if size > MAX_VALUES:
        message = _("There are more than {limit} values, counting each use of an alias (*name) or of extends.")
        raise InputError([place.problem(message.format(limit=MAX_VALUES), _("Repeat fewer or smaller sections."))])


def add_problem(problems: list[Problem], problem: Problem) -> None:
    """Notes a mistake that can be read past, but gives up on a file that is full of them."""
    if len(problems) >= MAX_SHOWN_PROBLEMS:
        raise InputError([problem])
    problems.append(problem)


def node_from_data(data: object, path: KeyPath = ()) -> Node:
    """The node for data that a program made. It has keys but no lines."""
    place = Place(path=path)
    check_limits(place, 0, len(path))
    if isinstance(data, Mapping):
        return Node({str(key): node_from_data(value, (*path, str(key))) for key, value in data.items()}, place)
    if isinstance(data, list | tuple):
        return Node([node_from_data(value, (*path, index)) for index, value in enumerate(data)], place)
    if data is None or isinstance(data, str | int | float):
        return Node(data, place, data if isinstance(data, str) else None)
    raise InputError([place.problem(_("A setting cannot hold a {type}.").format(type=type(data).__name__))])
