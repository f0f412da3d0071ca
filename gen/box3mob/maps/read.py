"""Tells a map's format by its content, and inflates it in memory within limits."""

import gzip
import io
import zipfile
import zlib
from pathlib import Path

from pydantic import ValidationError

from box3mob.i18n import _
from box3mob.maps.game_map import GameMap, MapError, cut_short, damaged, no_terrain, too_large
from box3mob.maps.project import read_project
from box3mob.maps.sparse import read_sparse
from box3mob.maps.vox import read_vox
from box3mob.problems import InputError, Problem, reason_of

MEGABYTE = 2**20
MAX_FILE_BYTES = 512 * MEGABYTE
MAX_INFLATED_BYTES = 2048 * MEGABYTE
# Maps inflate by up to about 30 times and bombs by 1,000, so a bomb is known long before it reaches the limit above.
MAX_INFLATION = 200
ALWAYS_INFLATED_BYTES = 32 * MEGABYTE
# A terrain .gz in a zip, or a download that a web server compressed once more.
MAX_WRAPPINGS = 2

GZIP, ZIP, VOX, TAR = b"\x1f\x8b", b"PK", b"VOX ", b"ustar"
ZIPPED_MAPS = ("voxel-sparse.gz", ".boxproject", ".boxplay", ".vox")


def read_map(path: Path | str) -> GameMap:
    """Reads a .boxproject, .boxplay, terrain .gz or .vox. Raises InputError with the cause if it cannot."""
    try:
        game_map = _decode(_load(Path(path)))
        if not game_map.terrain.blocks.any():
            raise no_terrain(_("every cell is air"))
    except MapError as error:
        raise InputError([Problem(error.message, fix=error.fix, file=Path(path))]) from None
    return game_map


def _load(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if size > MAX_FILE_BYTES:
            raise too_large(_("the file is over {limit} MB").format(limit=MAX_FILE_BYTES // MEGABYTE))
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        message = _("The map cannot be opened: {reason}.").format(reason=reason_of(error))
        raise MapError(message, _("Check the file's name and folder.")) from None


def _decode(data: bytes) -> GameMap:
    stored_bytes = len(data)
    for _wrapping in range(MAX_WRAPPINGS):
        if data.startswith((GZIP, ZIP)):
            data = _unwrap(data, stored_bytes)
    try:
        if data.startswith(VOX):
            return read_vox(data)
        if data.startswith(TAR, 257):
            return read_project(data)
        if _is_json_object(data):
            return read_sparse(data)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            raise damaged(_("its JSON is cut short or mistyped")) from None
        key = ".".join(map(str, first["loc"]))[:80] or error.title
        raise damaged(_("{key} is missing or wrong").format(key=key)) from None
    raise _not_a_map(data)


def _is_json_object(data: bytes) -> bool:
    return data[:4096].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def _not_a_map(data: bytes) -> MapError:
    message = _("This is not a map file.") if data else _("The file is empty.")
    return MapError(message, _("Give a .boxproject, a .boxplay, a Box3 terrain .gz or a MagicaVoxel .vox."))


def _unwrap(data: bytes, stored_bytes: int) -> bytes:
    source = io.BytesIO(data)
    try:
        if data.startswith(GZIP):
            return _inflate(gzip.GzipFile(fileobj=source), source, stored_bytes)
        archive = zipfile.ZipFile(source)
        member = _zipped_map(archive)
        return _inflate(archive.open(member), source, stored_bytes, member.header_offset)  # type: ignore[arg-type]
    except EOFError:
        raise cut_short() from None
    except (OSError, ValueError, zlib.error, zipfile.BadZipFile, NotImplementedError):
        raise damaged(_("it cannot be decompressed")) from None


def _zipped_map(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    maps = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(ZIPPED_MAPS) and not member.filename.startswith("__MACOSX/")
    ]
    fix = _("Unpack the zip, and give the map file itself.")
    if len(maps) != 1:
        raise MapError(_("The zip holds {count} map files, not one.").format(count=len(maps)), fix)
    # Other methods are inflated without a bound on each step.
    if maps[0].flag_bits & 1 or maps[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise MapError(_("The zip has a password or an unusual compression."), fix)
    return maps[0]


def _inflate(stream: io.BufferedIOBase, source: io.BytesIO, stored_bytes: int, start: int = 0) -> bytes:
    inflated = io.BytesIO()
    while piece := stream.read(4 * MEGABYTE):
        inflated.write(piece)
        consumed = min(source.tell() - start, stored_bytes)
        if inflated.tell() > max(ALWAYS_INFLATED_BYTES, MAX_INFLATION * consumed):
            raise too_large(_("it unpacks to over {times} times its size, as no map does").format(times=MAX_INFLATION))
        if inflated.tell() > MAX_INFLATED_BYTES:
            raise too_large(_("it unpacks to over {limit} MB").format(limit=MAX_INFLATED_BYTES // MEGABYTE))
    return inflated.getvalue()
