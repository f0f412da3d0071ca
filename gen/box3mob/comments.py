"""Keeps of a JavaScript comment what a reader needs, and drops what only a type checker or linter does."""

import re

_FOR_TOOLS = re.compile(r"//\s*(biome-ignore|@ts-)|/\*\*[\s\S]*?(?<=[\s*])@(typedef|callback|property)\b")
_TAG = re.compile(r"(?:^|(?<=\s))(?=@[a-z]+\b)")
_TYPE_ONLY_TAGS = ("@import", "@template", "@overload", "@satisfies", "@extends", "@implements")


def prose_of(comment: str) -> str:
    """The comment without its JSDoc types, or "" if nothing else is in it."""
    if _FOR_TOOLS.match(comment):
        return ""
    if not comment.startswith("/**"):
        return comment
    text = re.sub(r"(?m)^ *\* ?", "", comment[3:-2]).strip()
    prose, *tags = _TAG.split(text)
    if not tags:
        return comment
    lines = [*prose.strip().splitlines(), *(line for tag in tags for line in _described(tag).splitlines())]
    if len(lines) <= 1:
        return f"/** {lines[0]} */" if lines else ""
    margin = re.search(r"\n *\*", comment)
    star = margin[0] if margin else "\n *"
    return "/**" + "".join(f"{star} {line}".rstrip() for line in lines) + f"{star}/"


def _described(tag: str) -> str:
    """A tag without its type, or "" if it has no description."""
    name, rest = re.split(r"(?<=[a-z])\b", tag, maxsplit=1)
    rest = _after_type(rest.strip())
    if not rest or name in _TYPE_ONLY_TAGS or (name == "@param" and len(rest.split()) == 1):
        return ""
    return rest if name == "@type" else f"{name} {rest}"


def _after_type(text: str) -> str:
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "{") - (character == "}")
        if depth == 0:
            return text[index + 1 :].strip() if index else text
    return ""
