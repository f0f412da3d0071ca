"""One ES module, parsed by esprima and cut down to what a pasted script needs of it."""

import contextlib
import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from box3mob import comments
from box3mob.files import write_files
from box3mob.problems import InputError

_CUT = "\0"


class LinkError(Exception):
    """The runtime's own modules break a rule of the linker. No config can cause this."""


@dataclass(frozen=True)
class Module:
    path: str
    imports: dict[str, list[str]]
    names: list[str]
    exports: list[str]
    code: str


@cache
def read_module(root: Path, path: str) -> Module:
    """Parsing takes longer than all the rest of a build, so its result is kept on disk, as Python keeps bytecode."""
    source = (root / path).read_text(encoding="utf-8")
    digest = hashlib.sha256(_own_source() + source.encode()).hexdigest()
    saved = root / "__pycache__" / f"{path}.json"
    with contextlib.suppress(OSError, ValueError, KeyError):
        return Module(**json.loads(saved.read_bytes())[digest])
    module = _parse_module(path, source)
    with contextlib.suppress(InputError):  # A read-only installation parses every time.
        write_files({saved: json.dumps({digest: asdict(module)})})
    return module


@cache
def _own_source() -> bytes:
    return Path(__file__).read_bytes() + Path(comments.__file__).read_bytes()


def _parse_module(path: str, source: str) -> Module:
    import esprima

    try:
        tree = esprima.parseModule(source, {"range": True, "comment": True})
    except esprima.Error as error:
        raise LinkError(f"{path} is not ES2017: {error}") from None
    imports: dict[str, list[str]] = {}
    names: list[str] = []
    exports: list[str] = []
    spans = [comment.range for comment in tree.comments]
    edits = [(start, end, comments.prose_of(source[start:end]) or _CUT) for start, end in spans]
    for statement in tree.body:
        if statement.type == "ImportDeclaration":
            imports.setdefault(_imported_path(path, statement), []).extend(_imported_names(path, statement))
            edits.append((statement.range[0], statement.range[1], _CUT))
        elif statement.type == "ExportNamedDeclaration" and statement.declaration:
            exports += _declared_names(statement.declaration)
            edits.append((statement.range[0], statement.declaration.range[0], ""))
        elif statement.type.startswith("Export"):
            raise LinkError(f"{path} must put `export` before a declaration: no default, list or re-export")
        else:
            names += _declared_names(statement)
    return Module(path, imports, names + exports, exports, _apply(edits, source))


def _imported_path(importer: str, statement: Any) -> str:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), statement.source.value))
    if not statement.source.value.startswith(".") or path.startswith(".."):
        raise LinkError(f"{importer} imports {statement.source.value}, which is outside the runtime")
    return path


def _imported_names(importer: str, statement: Any) -> Iterator[str]:
    for specifier in statement.specifiers:
        if specifier.type != "ImportSpecifier" or specifier.imported.name != specifier.local.name:
            raise LinkError(f"{importer} must import {specifier.local.name} in braces, by its own name")
        yield specifier.local.name


def _declared_names(node: Any) -> list[str]:
    """The names that a declaration or a destructuring pattern binds."""
    if node is None:
        return []
    if node.type == "Identifier":
        return [node.name]
    inner = {
        "VariableDeclaration": node.declarations,
        "VariableDeclarator": [node.id],
        "FunctionDeclaration": [node.id],
        "ClassDeclaration": [node.id],
        "ObjectPattern": node.properties,
        "Property": [node.value],
        "ArrayPattern": node.elements,
        "AssignmentPattern": [node.left],
        "RestElement": [node.argument],
    }.get(node.type, [])
    return [name for child in inner for name in _declared_names(child)]


def _apply(edits: list[tuple[int, int, str]], source: str) -> str:
    pieces = []
    position = 0
    for start, end, replacement in sorted(edits):
        if start >= position:  # Otherwise it is a comment inside an import.
            pieces += [source[position:start], replacement]
            position = end
    code = "".join([*pieces, source[position:]])
    # A cut takes with it its line, if it was alone there, and otherwise the space beside it.
    code = re.sub(f"(?m)^\n(?: *{_CUT}\n+)+(?<=\n\n)", "\n", code)
    code = re.sub(f"(?m)^ *{_CUT}\n| *{_CUT}$|(?<![\\w$]){_CUT} ?", "", code)
    return code.replace(_CUT, " ").strip("\n")
