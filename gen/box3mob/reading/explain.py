"""Words pydantic's errors for people who do not program."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from box3mob.i18n import N_, _
from box3mob.problems import MAX_SHOWN_PROBLEMS, KeyPath, Problem, closest, shorten, suggest
from box3mob.reading.node import Node

_NUMBER = N_("a number")
_WHOLE_NUMBER = N_("a whole number")
_SWITCH = N_("true or false")
_LIST = N_("a list such as [1, 2, 1]")
_SECTION = N_('a section of "key: value" lines')
_EXPECTED_TYPES = {
    **dict.fromkeys(["float_type", "float_parsing", "finite_number"], _NUMBER),
    **dict.fromkeys(["int_type", "int_parsing", "int_parsing_size", "int_from_float"], _WHOLE_NUMBER),
    **dict.fromkeys(["bool_type", "bool_parsing"], _SWITCH),
    **dict.fromkeys(["list_type", "tuple_type", "set_type", "frozen_set_type"], _LIST),
    **dict.fromkeys(["dict_type", "mapping_type", "model_type", "model_attributes_type"], _SECTION),
    **dict.fromkeys(["string_type", "string_unicode", "path_type"], N_("text")),
}
_EXPECTED_RANGES = {
    "greater_than": N_("a number above {gt}"),
    "greater_than_equal": N_("a number that is at least {ge}"),
    "less_than": N_("a number below {lt}"),
    "less_than_equal": N_("a number that is at most {le}"),
    "multiple_of": N_("a multiple of {multiple_of}"),
    "too_short": N_("at least {min_length} item(s)"),
    "too_long": N_("at most {max_length} item(s)"),
    "string_too_short": N_("text of at least {min_length} character(s)"),
    "string_too_long": N_("text of at most {max_length} characters"),
    "string_pattern_mismatch": N_("text of the form {pattern}"),
}
_CHOICES = ("literal_error", "enum")
_MOST_LISTED_KEYS = 8
# Keys that people try on a monster, and whose closest spelling would mislead.
_SET_ELSEWHERE = {
    "level": N_("Give the `level` to its spawner or its waves, or to `spawn`."),
    "owner": N_("Write `team: players`, and give the `owner` to `spawn`."),
    "heal": N_("Make it a skill, such as `skills: {mend: {type: heal}}`."),
    "summon": N_("Make it a skill, such as `skills: {call: {type: summon, monsters: {pup: 2}}}`."),
}


@dataclass(frozen=True)
class Mistake:
    error: ErrorDetails
    path: KeyPath
    node: Node
    in_union: bool

    @property
    def is_about_value(self) -> bool:
        return self.error["type"] not in ("missing", "extra_forbidden") and "[key]" not in self.error["loc"]

    @property
    def wants_longer_list(self) -> bool:
        kind = self.error["type"]
        return kind == "tuple_type" or (kind == "missing" and isinstance(self.error["loc"][-1], int))

    @property
    def is_wrong_shape(self) -> bool:
        return self.error["type"] in _EXPECTED_TYPES or self.error["type"] in _CHOICES

    @property
    def choices(self) -> list[str]:
        """The values allowed, as YAML spells them. pydantic lists them in one text: "'a', 'b' or False"."""
        listed = self.error["ctx"]["expected"] if self.error["type"] in _CHOICES else ""
        return [text or other.lower() for text, other in re.findall(r"'([^']*)'|(?!or\b)\b([\w.]+)", listed)]


def locate_mistakes(error: ValidationError, root: Node) -> list[Mistake]:
    """Finds each error's node, and keeps of a union's errors those of the branch that the user must have meant."""
    mistakes = [_locate(details, root) for details in error.errors(include_url=False)]
    entered = {mistake.path[:length] for mistake in mistakes for length in range(len(mistake.path))}
    # pydantic counts a list's length after dropping its bad items.
    parents = {each.error["loc"][:length] for each in mistakes for length in range(len(each.error["loc"]))}
    mistakes = [each for each in mistakes if each.error["type"] != "too_short" or each.error["loc"] not in parents]
    entered |= {mistake.path for mistake in mistakes if not mistake.is_wrong_shape}
    return [
        mistake for mistake in mistakes if not (mistake.in_union and mistake.is_wrong_shape and mistake.path in entered)
    ]


def _locate(error: ErrorDetails, root: Node) -> Mistake:
    node, path = root, []
    for key in error["loc"]:
        # pydantic puts the names of a union's branches among the keys.
        if (child := node.child(key)) is not None:
            node = child
            path.append(key)
    return Mistake(error, tuple(path), node, in_union=len(path) < len(error["loc"]))


def explain(mistakes: list[Mistake], model: type[BaseModel]) -> Iterator[Problem]:
    by_node: dict[Node, list[Mistake]] = {}
    for mistake in mistakes:
        by_node.setdefault(mistake.node, []).append(mistake)
    problems = (problem for group in by_node.values() for problem in _explain_node(group, model))
    return itertools.islice(problems, MAX_SHOWN_PROBLEMS + 1)


def _explain_node(mistakes: list[Mistake], model: type[BaseModel]) -> Iterator[Problem]:
    node = mistakes[0].node
    expected: list[str] = []
    choices: list[str] = []
    problems: list[Problem | None] = []
    for mistake in mistakes:
        kind, context = mistake.error["type"], mistake.error.get("ctx", {})
        if kind == "extra_forbidden":
            problems.append(_unknown_key(mistake, model))
        elif kind == "missing":
            problems.append(_missing_key(mistake, model))
        elif kind in _CHOICES:
            choices += mistake.choices
            expected += mistake.choices
        elif template := _EXPECTED_TYPES.get(kind) or _EXPECTED_RANGES.get(kind):
            expected.append(_(template).format_map({key: _plain_number(value) for key, value in context.items()}))
        else:
            message = str(context.get("error", mistake.error["msg"]))
            problems.append(node.place.problem(message, str(context.get("fix", ""))))
    if expected:
        wanted = _(" or ").join(dict.fromkeys(expected))
        # The value at fault may be a key, or part of something that a validator rearranged.
        found = mistakes[0].error["input"]
        shown = Node(found, node.place) if isinstance(found, str | int | float) and found != node.value else node
        message = _("Expected {expected}, but found {found}.").format(expected=wanted, found=_describe(shown))
        fix = _fix_value(shown, wanted, choices)
        if wanted == _(_SECTION):
            fix = _with_keys(fix, _keys_at(model, mistakes[0].path))
        problems.append(node.place.problem(message, fix))
    yield from filter(None, dict.fromkeys(problems))


def _with_keys(fix: str, keys: list[str]) -> str:
    is_short = 0 < len(keys) <= _MOST_LISTED_KEYS
    return _("{fix} This section's keys are: {names}.").format(fix=fix, names=", ".join(keys)) if is_short else fix


def _plain_number(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _describe(node: Node) -> str:
    if isinstance(node.value, dict):
        return _("a section")
    if isinstance(node.value, list):
        return _("a list of {count}").format(count=len(node.value))
    if node.value is None:
        return _("nothing")
    return f'"{shorten(str(node.value) if node.text is None else node.text)}"'


def _fix_value(node: Node, wanted: str, choices: list[str]) -> str:
    text = node.value if isinstance(node.value, str) else ""
    if node.value is None:
        return _('Write a value after the colon, or remove the line. Text that starts with "#" needs quotes.')
    if closest(text, choices):
        return suggest(text, choices)
    is_word_in_braces = [child.value for child in node.entries.values()] == [None]
    if (isinstance(node.value, bool) or is_word_in_braces) and wanted == _("text"):
        return _("Put the text in quotes.")
    if (measure := re.fullmatch(r"(\d+(?:\.\d+)?) ?[%％°度秒格s]", text)) and wanted == _(_NUMBER):
        return _("Write the number alone: {number}").format(number=measure[1])
    if "#" in text:
        return _('Put a space before the "#" of a comment.')
    if re.match(r"\w+[:：]", text):
        return _('Write it as "key: value", with an ordinary colon and a space.')
    if re.fullmatch(r"[-+]?\d+[,，]\d+", text) and wanted == _(_NUMBER):
        return _("Write the number without a comma, such as 1.5 or 1500.")
    if re.search("[，；、【】（）]", text):
        return _("Replace the full-width punctuation: switch your input method to English.")
    return _("Change it to {expected}.").format(expected=wanted)


def _unknown_key(mistake: Mistake, model: type[BaseModel]) -> Problem:
    *section, key = mistake.path
    known = _keys_at(model, tuple(section), mistake.error["loc"][-2:-1])
    fix = suggest(str(key), known)
    owner = next((name for name in known if key in _keys_at(model, (*section, name))), None)
    outer = [tuple(section[:length]) for length in range(len(section))]
    # The top level's `effects` is a mere switch, and an attack's is a section.
    is_outer = any(
        key in _keys_at(model, path) and (not mistake.node.entries or not owner or _keys_at(model, (*path, key)))
        for path in outer
    )
    if section[:-1] == ["monsters"] and key in _SET_ELSEWHERE:
        fix = _(_SET_ELSEWHERE[str(key)])
    elif is_outer:
        fix = _with_keys(_("It belongs to an outer section: indent it less."), known)
    elif owner:
        fix = _('It belongs inside "{section}:": indent it under that line.').format(section=owner)
    place = replace(mistake.node.place, path=(*mistake.node.place.path[:-1], key))
    return place.problem(_('There is no setting called "{key}" here.').format(key=shorten(str(key))), fix)


def _missing_key(mistake: Mistake, model: type[BaseModel]) -> Problem | None:
    key, node = mistake.error["loc"][-1], mistake.node
    if isinstance(key, int):
        message = _("The list is too short: it has {count} item(s).").format(count=len(node.items))
        return node.place.problem(message, _("Add the missing items, with commas between them."))
    known = _keys_at(model, mistake.path)
    unknown = itertools.islice((name for name in node.entries if name not in known), MAX_SHOWN_PROBLEMS)
    if any(closest(name, known) == key for name in unknown):
        return None  # It is there but misspelt, which is reported at its own line.
    message = _('The setting "{key}" is missing.').format(key=key)
    return node.place.problem(message, _('Add a line "{key}: ..." to this section.').format(key=key))


def _keys_at(model: type[BaseModel], path: KeyPath, branch: KeyPath = ()) -> list[str]:
    """`branch` may hold the name of the one form that was tried, in a union that is told apart by a tag."""
    annotations: list[Any] = [model]
    for key in path:
        annotations = [inner for annotation in annotations for inner in _children(annotation, key)]
    forms = [form for annotation in annotations for form in _forms(annotation)]
    tried = [form for form in forms if _fields(form) and f"<{form.__name__.lower()}>" in branch]
    return list(dict.fromkeys(key for form in tried or forms for key in _fields(form)))


def _forms(annotation: Any) -> Iterator[Any]:
    """The models and containers that an annotation allows, freed from unions and `Annotated`."""
    origin = get_origin(annotation)
    if origin is None or hasattr(origin, "__len__"):
        yield annotation
    else:
        for argument in get_args(annotation):
            yield from _forms(argument)


def _fields(form: Any) -> dict[str, Any]:
    if not (isinstance(form, type) and issubclass(form, BaseModel)):
        return {}
    return {field.alias or name: field.annotation for name, field in form.model_fields.items()}


def _children(annotation: Any, key: str | int) -> Iterator[Any]:
    for form in _forms(annotation):
        if key in (fields := _fields(form)):
            yield fields[str(key)]
        else:
            yield from get_args(form)
