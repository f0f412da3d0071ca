"""YAML text as a tree of nodes.

The tree is built from the parser's events, because PyYAML's own loaders accept a duplicate key, have no limits, and
read `010` as 8, `1:30` as 90 and a monster called `no` as false.
"""

import bisect
import itertools
import re
from dataclasses import replace

import yaml

from box3mob.i18n import _
from box3mob.problems import InputError, KeyPath, Problem, shorten
from box3mob.reading.node import Node, Place, Source, add_problem, check_limits

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,15}")
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "~", "null")
_CURLY_QUOTED = re.compile(r"([“”][^“”]*[“”]|[‘’][^‘’]*[‘’])[ ,，、;；]*")
_FORBIDDEN_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class EmptyFile(InputError):
    """Nothing in other files can depend on an empty one, so they can still be checked."""


def read_scalar(text: str) -> str | float | bool | None:
    """The value of unquoted text."""
    if _WHOLE_NUMBER.fullmatch(text):
        return int(text)
    if _NUMBER.fullmatch(text):
        return float(text)
    return None if text.lower() in _NOTHING else SWITCH_WORDS.get(text.lower(), text)


def parse_tree(text: str, source: Source, problems: list[Problem]) -> Node:
    """Adds to `problems` the mistakes that it can read past, and raises `InputError` at one that it cannot."""
    builder = _TreeBuilder(text, source, problems)
    if forbidden := _FORBIDDEN_CHARACTER.search(text):
        message = _("There is an invisible control character here (U+{code:04X}).").format(code=ord(forbidden[0]))
        raise InputError([builder.place(forbidden.start()).problem(message, _("Delete the line and type it again."))])
    try:
        return builder.read_root()
    except yaml.MarkedYAMLError as error:
        raise InputError([builder.syntax_problem(error)]) from None


class _TreeBuilder:
    def __init__(self, text: str, source: Source, problems: list[Problem]) -> None:
        self.text = text
        self.source = source
        self.problems = problems
        self.events = yaml.parse(text, yaml.CSafeLoader)
        self.line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self.anchors: dict[str, Node] = {}
        self.values_read = 0

    def place(self, index: int, path: KeyPath = ()) -> Place:
        # The parser's own line numbers count U+2028 as a line end, which editors do not.
        return Place(self.source, bisect.bisect_right(self.line_starts, index), path)

    def place_of(self, event: yaml.Event, path: KeyPath) -> Place:
        return self.place(event.start_mark.index if event.start_mark else 0, path)

    def read_root(self) -> Node:
        root = None
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.read_node(event, self.place_of(event, ()))
            if node.value is None:
                continue
            if root is not None:
                message = _('A second document starts here, after a "---" line.')
                raise InputError(
                    [node.place.problem(message, _('Remove the "---", or move the rest to its own file.'))]
                )
            root = node
        if root is None:
            fix = _('Save the file in your editor, or start from "box3mob init".')
            raise EmptyFile([Place(self.source, 1).problem(_("The file is empty, or holds only comments."), fix)])
        return root

    def read_node(self, event: yaml.Event, place: Place) -> Node:
        self.values_read += 1
        check_limits(place, self.values_read, len(place.path))
        if isinstance(event, yaml.AliasEvent):
            return self.read_alias(event.anchor or "", place)
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag and not event.tag.endswith((":str", ":int", ":float", ":bool", ":null", ":seq", ":map")):
            add_problem(self.problems, place.problem(_('A value cannot start with "!".'), _("Put the text in quotes.")))
        if isinstance(event, yaml.ScalarEvent):
            node = _scalar_node(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self.read_list(place)
        else:
            node = self.read_mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def read_alias(self, name: str, place: Place) -> Node:
        if name not in self.anchors:
            message = _('"*{name}" needs a finished section marked "&{name}" above it.').format(name=shorten(name))
            raise InputError([place.problem(message, _("If this is text, put it in quotes."))])
        return self.anchors[name]

    def read_list(self, place: Place) -> Node:
        events = itertools.takewhile(lambda event: not isinstance(event, yaml.SequenceEndEvent), self.events)
        items = [
            self.read_node(event, self.place_of(event, (*place.path, index))) for index, event in enumerate(events)
        ]
        return Node(items, place)

    def read_mapping(self, place: Place) -> Node:
        entries: dict[str, Node] = {}
        merged: list[Node] = []
        first_lines: dict[str, int | None] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                message = _("A key must be a name, not a list or a section.")
                raise InputError([self.place_of(event, place.path).problem(message, _("Check the brackets."))])
            key = _scalar_text(event)
            key_place = self.place_of(event, (*place.path, key))
            node = self.read_node(next(self.events), key_place)
            if key in first_lines:
                message = _("This key is written twice; it is also on line {line}.").format(line=first_lines[key])
                add_problem(self.problems, key_place.problem(message, _("Keep one of the two.")))
            elif key == "<<" and not event.style:
                merged = node.items or [node]
            else:
                entries[key] = node
            first_lines.setdefault(key, key_place.line)
        mapping = Node(entries, place)
        return self.merge(mapping, merged) if merged else mapping

    def merge(self, mapping: Node, sections: list[Node]) -> Node:
        """Applies YAML's `<<` key: a mapping's own keys win, then those of the earlier sections."""
        self.values_read += sum(len(section.entries) for section in sections)
        check_limits(mapping.place, self.values_read, 0)
        entries = dict(mapping.entries)
        for section in sections:
            if not isinstance(section.value, dict):
                add_problem(self.problems, mapping.place.problem(_('"<<" needs a section, such as "<<: *name".')))
            entries |= {key: node for key, node in section.entries.items() if key not in entries}
        return replace(mapping, value=entries)

    def syntax_problem(self, error: yaml.MarkedYAMLError) -> Problem:
        found = self.place(error.problem_mark.index if error.problem_mark else 0)
        begun = self.place(error.context_mark.index) if error.context_mark else found
        report = f"{error.context} {error.problem}"
        if "escape" in report or "hexdecimal" in report:
            return found.problem(
                _('A "\\" inside double quotes starts an escape.'), _('Write "/", or use single quotes.')
            )
        if "quoted scalar" in report:
            return begun.problem(_("A quote is opened here and never closed."), _("Close it with the same quote."))
        if "flow" in report:
            message = _("A bracket opened here is not closed, or a comma is missing inside it.")
            return begun.problem(message, _("Write a list as [1, 2, 1] and a section as {damage: 5, reach: 1}."))
        if "simple key" in report:
            return begun.problem(_("This line has no colon after its key."), _('Write it as "key: value".'))
        if "cannot start any token" in report or "alias" in report or "anchor" in report or "block scalar" in report:
            return found.problem(_("A value cannot start with this symbol."), _("Put the text in quotes."))
        return found.problem(
            _("This line does not fit the lines above it."),
            _(
                "Line up the keys of one section, check that the line above has its colon, "
                'and put quotes round the whole of any text that holds ": " or a quote.'
            ),
        )


def _scalar_text(event: yaml.ScalarEvent) -> str:
    # A Chinese input method types curly quotes for straight ones.
    text: str = event.value
    quoted = None if event.style else _CURLY_QUOTED.fullmatch(text)
    return quoted[1][1:-1] if quoted else text


def _scalar_node(event: yaml.ScalarEvent, place: Place) -> Node:
    text = _scalar_text(event)
    is_text = event.style or text != event.value or (event.tag or "").endswith(":str")
    return Node(text if is_text else read_scalar(text), place, text)
