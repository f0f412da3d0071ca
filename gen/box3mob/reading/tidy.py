"""Mends slips of typing before YAML sees them, because YAML would misread most of them without complaint.

A slip with one possible meaning (`speed:4`, `[1，2，1]`, a code fence) is read as meant, and one with two is reported.
Only punctuation between values is touched, never the inside of quoted text, and no line is added or removed.
"""

import re

from box3mob.i18n import _
from box3mob.points import three_numbers
from box3mob.problems import Problem
from box3mob.reading.node import Place, Source, add_problem, check_limits

_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f"
_INVISIBLE = "\u200b\u2060\ufeff"
_PASTED = str.maketrans(_SPACES, " " * len(_SPACES), _INVISIBLE)
_BLANKS = f" \t\u3000{_SPACES}{_INVISIBLE}"
_BLANK = f"[{_BLANKS}]"
_QUOTED = r""""(?:[^"\\]|\\[\s\S])*+"|'(?:[^']|'')*+'"""

_INDENT = re.compile(f"{_BLANK}*+")
_REST_OF_LINE = re.compile(r".*")
_FENCE = re.compile(r"(```|~~~).*")
_DASH = re.compile(rf"[-?:](?={_BLANK}|\n|$){_BLANK}*+")
_QUOTED_TEXT = re.compile(_QUOTED)
_PROPERTIES = re.compile(rf"(?:[&!][^\s,\[\]{{}}]*+{_BLANK}*+)*+")
_NUMBERS_IN_WIDE_BRACKETS = re.compile(r"【([-+\d\s.,，、]*+)】")

_KEY_TEXT = rf"""[^\s:\[{{"'#](?:(?!{_BLANK}#|[:：]{_BLANK}*+[\[{{【"'])[^\n])*?"""
_PROPER_KEY = re.compile(rf"({_QUOTED}|{_KEY_TEXT}):(?={_BLANK}|\n|$)")
_SLIPPED_KEY = re.compile(rf"""({_QUOTED}|[^\s:：\[{{"'#][^\s:：#]*+){_BLANK}*+[:：]""")
_BLOCK_VALUE = re.compile(rf"(?:(?!{_BLANK}#).)*+")

_FLOW_KEY = re.compile(rf"""({_QUOTED}|[^\s:：,，\[\]{{}}"'#]++){_BLANK}*+[:：]""")
_FLOW_PROPER_KEY = re.compile(r"""([^\s:,，\[\]{}"'#]++):(?=\s)""")
_FLOW_TEXT = re.compile(rf".(?:(?!{_BLANK}#|:\s)[^\n,，、\[\]{{}}｝])*+")
_NEXT_ENTRY = re.compile(rf"""{_BLANK}*+(?:[}}｝\n]|[a-z_0-9]++{_BLANK}*+[:：]|[^\s:,，、]{{1,100}}+:\s)""")
_VALUE_END = rf"(?={_BLANK}*+(?:[,，、\]}}｝#\n]|$))"
_ENCLOSED = re.compile(rf"(?:[(（【][^\n'()（）【】]{{5,99}}+[)）】]|[{{｛][-+\d ,.，、]{{5,99}}+[}}｝]){_VALUE_END}")
_BARE_NUMBERS = re.compile(rf"[-+\d.]++(?:{_BLANK}*+[,，、]{_BLANK}*+[-+\d.]++){{2}}{_VALUE_END}")
_STRAY_MARK = re.compile(rf"[,，、;；。]{_BLANK}*+(?:#.*)?")


def tidy(source: Source, problems: list[Problem]) -> str:
    """The text of `source` as YAML. Slips that cannot be mended with certainty are added to `problems`."""
    return _Tidier(source, problems).run()


class _Tidier:
    def __init__(self, source: Source, problems: list[Problem]) -> None:
        self.source = source
        self.problems = problems
        self.text = "\n".join(source.lines)
        self.position = 0
        self.line = 1
        self.output: list[str] = []
        indents = {line.translate(_PASTED)[:1] for line in source.lines if line.strip(_BLANKS)[:1] not in ("", "#")}
        self.has_mixed_indents = len(indents & set(" \t\u3000")) > 1
        self.expected_indent = 0
        self.bracketed_values = 0

    def run(self) -> str:
        while self.position < len(self.text):
            self.read_line()
        return "".join(self.output)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def peek(self, pattern: re.Pattern[str]) -> str:
        match = self.match(pattern)
        return match[0] if match else ""

    def next_character(self) -> str:
        return self.text[self.position : self.position + 1] or "\n"

    def take(self, written: str, meant: str | None = None) -> None:
        self.position += len(written)
        self.line += written.count("\n")
        self.output.append(written if meant is None else meant)

    def take_blanks(self) -> None:
        blanks = self.peek(_INDENT)
        self.take(blanks, " " * len(blanks))

    def take_key(self, match: re.Match[str]) -> None:
        key = match[1] if match[1][0] in "\"'" else match[1].translate(_PASTED).rstrip(_BLANKS)
        self.take(match[0], f"{key}: ")

    def report(self, message: str, fix: str) -> None:
        add_problem(self.problems, Place(self.source, self.line).problem(message, fix))

    def read_line(self) -> None:
        line = self.peek(_REST_OF_LINE)
        content = line.strip(_BLANKS)
        if not content or content.startswith("#") or _FENCE.fullmatch(content):
            self.take(line + "\n", "\n")
            return
        column = self.read_indent()
        owner_column = column
        in_list = False
        while dash := self.peek(_DASH):
            self.take(dash, dash[0].ljust(len(dash)))
            owner_column, column, in_list = column, column + len(dash), True
        self.take(self.peek(_PROPERTIES))
        if key := self.match(_PROPER_KEY) or self.slipped_key(column, in_list):
            self.take_key(key)
            owner_column = column
        opening = self.read_value()
        self.expected_indent = column + 2 if opening in "#\n" else column
        if opening in "|>":
            self.read_text_block(owner_column)

    def read_indent(self) -> int:
        written = self.peek(_INDENT)
        indent = written.translate(_PASTED)
        if self.has_mixed_indents and indent.strip(" "):
            if "\t" in indent:
                message = _("This line is indented with a tab and others are not, so its depth is unclear.")
            else:
                message = _(
                    "This line is indented with a full-width space and others are not, so its depth is unclear."
                )
            self.report(message, _("Indent with ordinary spaces, two for each level."))
            indent = " " * self.expected_indent  # A guess, so that the other mistakes can be found too.
        self.take(written, " " * _width(indent))
        return _width(indent)

    def slipped_key(self, column: int, in_list: bool) -> re.Match[str] | None:
        key = self.match(_SLIPPED_KEY)
        if key is None or not in_list:
            return key
        # "- team:red" is an item of text, unless brackets follow or the next line goes on with the section.
        next_line = self.source.lines[self.line] if self.line < len(self.source.lines) else ""
        content = next_line.lstrip(_BLANKS)
        goes_on = _width(next_line.removesuffix(content)) >= column and _SLIPPED_KEY.match(content)
        return key if goes_on or self.text[key.end() : key.end() + 9].lstrip(_BLANKS).startswith(("[", "{")) else None

    def read_value(self) -> str:
        """Reads to the end of the line on which the value ends, and returns the value's first character."""
        self.take_blanks()
        self.take(self.peek(_PROPERTIES))
        opening = self.next_character()
        value = self.peek(_BLOCK_VALUE)
        if numbers := _NUMBERS_IN_WIDE_BRACKETS.fullmatch(value.rstrip(_BLANKS)):
            self.take(value, f"[{re.sub('[，、]', ',', numbers[1].translate(_PASTED))}]")
        elif opening in "[{｛":
            self.read_brackets()
        elif quoted := self.peek(_QUOTED_TEXT):
            self.take(quoted)
        elif opening != "#":
            self.take(value, value.translate(_PASTED).rstrip(_BLANKS))
        self.take_blanks()
        rest = self.peek(_REST_OF_LINE)
        self.take(rest + "\n", "\n" if rest.startswith("#") or _STRAY_MARK.fullmatch(rest) else rest + "\n")
        return opening

    def read_text_block(self, owner_column: int) -> None:
        while self.position < len(self.text):
            line, indent = self.peek(_REST_OF_LINE), self.peek(_INDENT)
            if line != indent and _width(indent) <= owner_column:
                return
            self.take(line + "\n", " " * _width(indent) + line[len(indent) :] + "\n")

    def read_brackets(self) -> None:
        open_brackets: list[str] = []
        at_key = False
        while self.position < len(self.text):
            character = self.next_character()
            mark = {"｛": "{", "｝": "}", "，": ",", "、": ","}.get(character, character)
            if not at_key and (point := self.point_with_commas(in_section=open_brackets[-1:] == ["{"])):
                self.take(point, f"'{point.translate(_PASTED)}'")
                if not open_brackets:
                    return
            elif character in "，、" and not self.is_separator(open_brackets[-1]):
                self.take_text()
            elif mark in "[]{},":
                self.take(character, mark)
                if mark in "[{":
                    open_brackets.append(mark)
                elif mark in "]}":
                    open_brackets.pop()
                self.bracketed_values += mark == ","
                check_limits(Place(self.source, self.line), self.bracketed_values, len(open_brackets))
                if not open_brackets:
                    return
                at_key = mark in "{," and open_brackets[-1] == "{"
            elif character in _BLANKS:
                self.take_blanks()
            elif character in "#\n":
                self.take(self.peek(_REST_OF_LINE) + "\n", "\n")
            else:
                self.read_bracketed_word(at_key)
                at_key = False

    def point_with_commas(self, in_section: bool) -> str:
        """A point that YAML would cut into three at its commas: `[(1, 2, 3)]` or `{at: 1, 2, 3}`."""
        text = self.peek(_ENCLOSED) or (self.peek(_BARE_NUMBERS) if in_section else "")
        return text if text and three_numbers(text) else ""

    def read_bracketed_word(self, at_key: bool) -> None:
        if at_key and (key := self.match(_FLOW_PROPER_KEY) or self.match(_FLOW_KEY)):
            self.take_key(key)
        elif word := self.peek(_QUOTED_TEXT) or self.peek(_PROPERTIES):
            self.take(word)
        elif self.next_character() == ":" or self.text.startswith("? ", self.position):
            self.take(self.next_character())
        else:
            self.take_text()

    def take_text(self) -> None:
        text = self.peek(_FLOW_TEXT)
        self.take(text, text.translate(_PASTED).rstrip(_BLANKS))

    def is_separator(self, bracket: str) -> bool:
        """Whether the full-width comma here parts two values, rather than two clauses of a sentence."""
        if bracket == "{":
            return bool(_NEXT_ENTRY.match(self.text, self.position + 1))
        before = self.text[max(0, self.position - 9) : self.position].rstrip(_BLANKS)[-1:]
        if before.isascii() or before.isdigit() or before in "”’｝":
            return True
        if not self.problems or self.problems[-1].line != self.line:
            message = _("A full-width comma in a list could part two items or be part of the text.")
            self.report(message, _('Part items with ",", or put the text in quotes.'))
        return True


def _width(indent: str) -> int:
    return len(indent.translate(_PASTED).replace("\t", "    ").replace("\u3000", "  "))
