"""Reads YAML as people really save it into pydantic models, and says where each mistake is.

A file passes through `text` (bytes to text), `tidy` (slips of typing), `tree` (values that know their line) and
`document` (validation), whose errors `explain` words.
"""

from box3mob.reading.document import Document, load_document, read_document
from box3mob.reading.text import read_text

__all__ = ["Document", "load_document", "read_document", "read_text"]
