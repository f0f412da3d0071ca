"""The tar inside a .boxproject or .boxplay: files by name, and the blobs that a map's parts point to by hash."""

import io
import re
import tarfile
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from box3mob.i18n import _
from box3mob.maps.game_map import MapError, cut_short, damaged, no_terrain, too_large

MAX_MEMBERS = 100_000
MAX_BLOB_BYTES = 64 * 2**20
HASH_LENGTH = 46

Model = TypeVar("Model", bound=BaseModel)


class _Distribution(BaseModel):
    mode: str = ""


class _Group(BaseModel):
    main: str | int = Field(alias="mainProjectId")
    distribution: _Distribution | None = Field(default=None, alias="assetDistribution")


class Archive:
    """Nothing is unpacked: a file is a range of the tar's bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._files = _list_files(data)
        self._root = self._find_root()

    def read(self, name: str, model: type[Model]) -> Model | None:
        """A JSON file of the main map, if there is one."""
        return self._json(self._root + name, model)

    def resolve(self, value: Any, model: type[Model]) -> Model:
        """A part of the project, which is either given in place or named by its hash."""
        return model.model_validate_json(self.blob(value)) if isinstance(value, str) else model.model_validate(value)

    def blob(self, name: str) -> bytes:
        if len(name) != HASH_LENGTH or not name.startswith("Z"):
            return self._join([self._blob_range(name)])
        # A split blob: a varint count, then the hashes of its pieces.
        listing = self._join([self._blob_range("Q" + name[1:])])
        hashes = listing.lstrip(bytes(range(0x80, 0x100)))[1:].decode("ascii", "replace")
        return self._join(
            [self._blob_range(hashes[at : at + HASH_LENGTH]) for at in range(0, len(hashes), HASH_LENGTH)]
        )

    def _blob_range(self, name: str) -> slice:
        found = self._files.get(f"{self._root}blobs/{name}")
        if found is None:
            raise damaged(_("its part {name} is missing").format(name=name[:HASH_LENGTH]))
        return found

    def _join(self, ranges: list[slice]) -> bytes:
        if sum(part.stop - part.start for part in ranges) > MAX_BLOB_BYTES:
            raise too_large(_("one of its parts is over {limit} MB").format(limit=MAX_BLOB_BYTES // 2**20))
        return b"".join(self._data[part] for part in ranges)

    def _json(self, path: str, model: type[Model]) -> Model | None:
        return model.model_validate_json(self._join([self._files[path]])) if path in self._files else None

    def _find_root(self) -> str:
        if group := self._json("group.json", _Group):
            return f"projects/{group.main}/source/"
        if bundle := self._json("bundle.json", _Group):
            if bundle.distribution and bundle.distribution.mode == "external-cdn":
                raise no_terrain(_("the game was published with its terrain kept on a server"))
            return f"worlds/{bundle.main}/data/"
        if "project.json" in self._files:
            return "source/"
        for path in self._files:
            if older_game := re.fullmatch(r"([^/]+)/manifest\.json", path):
                return f"{older_game[1]}/data/"
        raise MapError(_("This archive is not a Box3 project."), _("Export the map as a .boxproject."))


def _list_files(data: bytes) -> dict[str, slice]:
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
            for count, member in enumerate(archive):
                if count >= MAX_MEMBERS:
                    raise too_large(_("it holds over {limit:,} files").format(limit=MAX_MEMBERS))
                if member.isreg() and not member.issparse():
                    files[member.name.removeprefix("./")] = slice(member.offset_data, member.offset_data + member.size)
    except (tarfile.TarError, ValueError, OverflowError, RecursionError):
        raise cut_short() from None
    return files
