"""A YAML file on its way into a pydantic model."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from box3mob.points import three_numbers
from box3mob.problems import InputError, Problem
from box3mob.reading.explain import Mistake, explain, locate_mistakes
from box3mob.reading.node import Node
from box3mob.reading.text import read_source
from box3mob.reading.tidy import tidy
from box3mob.reading.tree import parse_tree, read_scalar

ModelT = TypeVar("ModelT", bound=BaseModel)


@dataclass
class Document:
    """Values that know their lines, and the mistakes found in them so far."""

    root: Node
    problems: list[Problem] = field(default_factory=list)

    def problem(self, path: Iterable[str | int], message: str, fix: str = "") -> Problem:
        """A problem at the line of the key `path`, or of the nearest section above it that the file has."""
        return self.root.nearest(path).place.problem(message, fix)

    def validate(self, model: type[ModelT], written_as: type[BaseModel] | None = None) -> ModelT:
        """The document as a `model`. Raises `InputError` with every mistake.

        Keys to suggest come from `written_as`, if a file may hold some that are gone before validation.
        """
        reread: set[Node] = set()
        while True:
            try:
                result = model.model_validate(self.root.plain())
            except ValidationError as error:
                mistakes = locate_mistakes(error, self.root)
                if _reread(mistakes, reread):
                    continue
                raise InputError(in_reading_order([*self.problems, *explain(mistakes, written_as or model)])) from None
            if self.problems:
                raise InputError(in_reading_order(self.problems))
            return result


def read_document(path: str | os.PathLike[str]) -> Document:
    """Raises `InputError` if the file is not YAML at all. Lesser mistakes wait for `Document.validate`."""
    source = read_source(Path(path))
    problems: list[Problem] = []
    try:
        return Document(parse_tree(tidy(source, problems), source, problems), problems)
    except InputError as error:
        raise type(error)(in_reading_order([*problems, *error.problems])) from None


def load_document(path: str | os.PathLike[str], model: type[ModelT]) -> ModelT:
    return read_document(path).validate(model)


def in_reading_order(problems: Iterable[Problem]) -> list[Problem]:
    """Sorts by line, and drops repeats: a value that three monsters inherit is one mistake."""
    return sorted(dict.fromkeys(problems), key=lambda problem: (str(problem.file), problem.line or 0))


def _reread(mistakes: list[Mistake], reread: set[Node]) -> bool:
    """Reads `"4"` as a number, `007` as a name, `Swim` as `swim`, `1 2 1` as a list or `false` as an empty table.

    It does so only where that is wanted, and at most once for each node. Says whether anything changed.
    """
    before = len(reread)
    for mistake in mistakes:
        node, kind = mistake.node, mistake.error["type"]
        if node in reread:
            continue
        if mistake.wants_longer_list and (numbers := three_numbers(node.plain())):
            node.value = [Node(number, node.place) for number in numbers]
        elif not mistake.is_about_value:
            continue
        elif node.value is False and kind == "dict_type":
            node.value = {}
        elif isinstance(node.value, str) and mistake.is_wrong_shape:
            text = unicodedata.normalize("NFKC", node.value).replace("。", ".").rstrip(" ,、;")
            value = read_scalar(text.strip().lower())
            if not (isinstance(value, int | float) or value in mistake.choices):
                continue
            node.value = value
        elif kind == "string_type" and node.value is not None and node.text not in (None, "true", "false"):
            node.value = node.text
        else:
            continue
        reread.add(node)
    return len(reread) > before
