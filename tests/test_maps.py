import gzip
import io
import json
import random
import tracemalloc
import zipfile

import map_files as files
import numpy as np
import pytest
from box3mob.maps import MapPhysics, read_map
from box3mob.maps.chunks import decode_chunk
from box3mob.maps.game_map import MapError
from box3mob.problems import InputError
from box3mob.terrain import Terrain, block_ids


def rubble(shape=(64, 32, 32), count=300):
    """Ground and scattered blocks, some of them turned."""
    generator = np.random.default_rng(1)
    terrain = Terrain.flat(shape)
    cells = tuple(generator.integers(0, side, count) for side in shape)
    terrain.blocks[cells] = generator.choice([129, 170, 364, 129 + 2 * 16384, 3 + 3 * 16384], count)
    return terrain


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "地图.bin").write_bytes(data)
        return read_map(tmp_path / "地图.bin")

    return read


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def cells_of(game_map):
    return sorted(map(tuple, np.argwhere(game_map.terrain.blocks).tolist()))


@pytest.mark.parametrize("layout", files.LAYOUTS)
@pytest.mark.parametrize("options", [{}, {"inline": True, "split": True}])
def test_project_keeps_every_cell_and_its_turn(read, layout, options):
    terrain = rubble((64, 40, 32))
    assert np.array_equal(
        read(files.tar_gz(files.project_files(terrain, layout, **options))).terrain.blocks, terrain.blocks
    )


def test_project_gives_spawn_on_the_ground_entities_and_physics(read):
    value = {"name": "桌子", "tags": ["家具"], "mesh": "mesh/桌.vb", "position": [3, 2, 4], "bounds": [32, 16, 16]}
    tree = {
        "ROOT_ID": {"type": 0},
        "1": {"type": 2, "value": "a folder"},
        "2": {"type": 1, "value": {**value, "collision": True, "fixed": True}},
    }
    parts = {
        "player": {"initialPosition": {"x": 5.5, "y": 60, "z": 6.5}},
        "physics": {"gravity": -0.2, "velocityDamping": 0.001, "useOBB": True},
        "entitiesTree": tree,
        "assets": {"mesh/桌.vb": {}, "audio/a.mp3": {}},
    }
    game_map = read(files.tar_gz(files.project_files(Terrain.flat().fill((5, 1, 6), (5, 3, 6)), **parts)))
    assert game_map.spawn == (5.5, 4, 6.5)
    assert game_map.physics == MapPhysics(-0.2, 0.001, True)
    assert game_map.meshes == ("mesh/桌.vb",)
    [table] = game_map.entities
    assert (table.name, table.tags, table.position, table.mesh_size) == ("桌子", ("家具",), (3, 2, 4), (32, 16, 16))
    assert table.collides and table.fixed


def test_chunk_from_a_real_map():
    expected = np.zeros((32, 32, 32), dtype=np.uint16)
    expected[28:31, 31, 27:29] = expected[28:30, 31, 29] = 32897
    assert np.array_equal(decode_chunk(bytes.fromhex("01 02 81 81 02 cf 10 2b 00 80 02 0e 00")), expected)


def test_chunk_matches_filling_box_by_box():
    chance = random.Random(2)
    expected = np.zeros((32, 32, 32), dtype=np.uint16)
    boxes = []
    for _ in range(2000):
        low = [chance.randrange(32) for _ in range(3)]
        size = [chance.randint(1, min(9, 32 - start)) for start in low]
        region = expected[tuple(slice(start, start + length) for start, length in zip(low, size, strict=True))]
        if not region.any():
            region[...] = value = chance.randrange(1, 65536)
            boxes.append((low, size, value))
    assert np.array_equal(decode_chunk(files.chunk_of_boxes(boxes)), expected)
    assert (decode_chunk(files.chunk_of_boxes([((0, 0, 0), (32, 32, 32), 129)])) == 129).all()


@pytest.mark.parametrize("second", [((1, 1, 1), (2, 2, 2), 3), ((31, 9, 9), (2, 1, 1), 3)], ids=["overlap", "outside"])
def test_chunk_with_impossible_boxes_is_refused(second):
    with pytest.raises(MapError):
        decode_chunk(files.chunk_of_boxes([((0, 0, 0), (2, 2, 2), 129), second]))


WRAPPINGS = {
    "gz": gzip.compress,
    "unpacked by a browser": bytes,
    "compressed twice": lambda text: gzip.compress(gzip.compress(text)),
    "with a byte order mark": lambda text: gzip.compress(b"\xef\xbb\xbf" + text),
    "in a zip": lambda text: zipped({"a/readme.txt": b"", "a/terrain/voxel-sparse.gz": gzip.compress(text)}),
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("indent", [None, 2])
def test_terrain_gz_keeps_every_cell_and_its_turn(read, wrapping, indent):
    terrain = rubble((38, 9, 21))
    others = {"lightIntensity": [0.5] * 999, "meta": {"data": [7] * 999, "note": '"data": [' + "1," * 999 + "1]"}}
    text = json.dumps(files.sparse_json(terrain, **others), indent=indent).encode()
    assert np.array_equal(read(WRAPPINGS[wrapping](text)).terrain.blocks, terrain.blocks)


def test_terrain_gz_needs_no_order_or_turns_and_follows_dir(read):
    sparse = {"shape": [4, 2, 3], "indices": [13, 0], "data": [129, 170]}
    assert cells_of(read(json.dumps(sparse).encode())) == [(0, 0, 0), (1, 1, 1)]
    assert cells_of(read(json.dumps({**sparse, "dir": [-1, 1, 1]}).encode())) == [(2, 1, 1), (3, 0, 0)]


BENT = files.vox_model((3, 2, 2), [(0, 0, 0), (1, 0, 0), (2, 0, 0), (2, 1, 0), (0, 0, 1)])


def test_vox_has_z_up_and_is_not_mirrored(read):
    game_map = read(files.vox_file(BENT, files.vox_chunk(b"RGBA", bytes(1024))))
    assert cells_of(game_map) == [(0, 0, 1), (0, 1, 1), (1, 0, 1), (2, 0, 0), (2, 0, 1)]
    assert set(np.unique(game_map.terrain.blocks)) == {0, block_ids()["stone"]}


def test_vox_scene_composes_transforms_and_skips_what_is_hidden(read):
    quarter_turn = 1 | 0 << 2 | 1 << 4  # (x, y) becomes (-y, x)
    scene = files.vox_file(
        files.vox_model((2, 1, 1), [(0, 0, 0), (1, 0, 0)]),
        files.vox_transform(0, 1, _r=quarter_turn),
        files.vox_group(1, 2, 3, 4, 5),
        files.vox_transform(2, 9),
        files.vox_transform(3, 9, _t="5 0 2"),
        files.vox_transform(4, 9, hidden=1, _t="20 0 0"),
        files.vox_transform(5, 9, layer=3, _t="30 0 0"),
        files.vox_shape(9, 0),
        files.vox_chunk(b"LAYR", files.integers(3) + files.vox_dict(_hidden=1) + files.integers(-1)),
    )
    assert cells_of(read(scene)) == [(0, 0, 5), (0, 0, 6), (0, 2, 0), (0, 2, 1)]


def test_playable_terrain_loses_no_cell_to_the_unusable_edge(read):
    tall = read(files.vox_file(files.vox_model((1, 1, 32), [(0, 0, 0), (0, 0, 31)])))
    assert tall.playable_terrain.shape == (32, 64, 32)
    assert read(files.sparse_gz(Terrain.flat())).playable_terrain.shape == (32, 32, 32)


def project_without(fragment):
    return files.tar_gz({name: file for name, file in files.project_files(rubble()).items() if fragment not in name})


def sparse(**changes):
    return files.sparse_gz(Terrain.flat(), **changes)


CDN = {"bundle.json": {"mainProjectId": "main", "assetDistribution": {"mode": "external-cdn"}}}
FAR_APART = [files.vox_group(0, 1, 2), files.vox_shape(1, 0), files.vox_transform(2, 1, _t="99999 0 0")]
REFUSALS = {
    "empty": (bytes, "empty"),
    "a picture": (lambda: b"\x89PNG" + bytes(999), "not a map"),
    "other gzip": (lambda: gzip.compress(b"hello"), "not a map"),
    "other tar": (lambda: files.tar_gz({"notes.txt": b"hi"}), "not a Box3 project"),
    "other zip": (lambda: zipped({"a.txt": b"hi"}), "0 map files"),
    "other JSON": (lambda: b'{"name": 1}', "without shape"),
    "cut gzip": (lambda: sparse()[:-40], "cut short"),
    "cut JSON": (lambda: gzip.decompress(sparse())[:-40], "cut short"),
    "cut tar": (lambda: gzip.decompress(files.tar_gz(files.project_files(rubble())))[:2000], "cut short"),
    "cut vox": (lambda: files.vox_file(BENT)[:-3], "cut short"),
    "never saved": (lambda: project_without("project-state"), "never been saved"),
    "blobs lost": (lambda: project_without("blobs"), "is missing"),
    "on a CDN": (lambda: files.tar_gz(CDN), "kept on a server"),
    "all air": (lambda: files.sparse_gz(Terrain.empty((8, 8, 8))), "every cell is air"),
    "vox of nothing": (files.vox_file, "no visible voxels"),
    "index outside": (lambda: sparse(indices=[32**3] * 1024), "indices must hold"),
    "negative index": (lambda: sparse(indices=[-1] * 1024), "indices must hold"),
    "fractions": (lambda: sparse(data=[1.5] * 1024), "data must hold"),
    "uneven lists": (lambda: sparse(data=[129]), "differ in length"),
    "huge shape": (lambda: sparse(shape=[9999, 9999, 9999]), "limit is 1024"),
    "huge scene": (lambda: files.vox_file(BENT, *FAR_APART), "limit is 1024"),
    "scene in itself": (lambda: files.vox_file(BENT, files.vox_group(0, *[0] * 999)), "too large"),
    "node lost": (lambda: files.vox_file(BENT, files.vox_group(0, 7)), "cannot be followed"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusal_names_the_file_the_cause_and_a_fix(read, case):
    make, cause = REFUSALS[case]
    with pytest.raises(InputError, match=cause) as refusal:
        read(make())
    [problem] = refusal.value.problems
    assert problem.file.name == "地图.bin"
    assert problem.fix


def test_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"lost\.gz.*cannot be opened"):
        read_map(tmp_path / "lost.gz")


@pytest.mark.parametrize("wrap", [bytes, gzip.compress])
def test_compression_bomb_is_refused_in_little_memory(read, wrap):
    eight_gigabytes = gzip.compress(b'{"shape":') + gzip.compress(b" " * 2**22) * 2048
    bomb = wrap(eight_gigabytes)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="too large"):
            read(bomb)
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()


def test_damaged_bytes_never_end_in_a_traceback(read):
    chance = random.Random(3)
    small = rubble((8, 8, 8), 20)
    samples = [
        gzip.decompress(files.tar_gz(files.project_files(small))).rstrip(b"\0") + bytes(1024),
        gzip.decompress(files.sparse_gz(small)),
        zipped({"voxel-sparse.gz": files.sparse_gz(small)}),
        files.vox_file(BENT, files.vox_transform(0, 1, _t="1 2 3", _r=17), files.vox_shape(1, 0)),
    ]
    refused = 0
    for sample in samples * 150:
        data = bytearray(sample)
        data[chance.choice([at for at, byte in enumerate(sample) if byte])] = chance.randrange(256)
        try:
            read(bytes(data))
        except InputError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    ("name", "shape", "blocks", "standing_places"),
    [
        ("box3/woodland-cabin.boxproject", (64, 32, 64), 5974, 4817),
        ("box3/woodland-cabin.gz", (64, 32, 64), 5974, 4817),
        ("box3/outpost-tower.boxplay", (64, 32, 32), 2635, 2288),
        ("box3/desert-temple.gz", (38, 28, 38), 18301, 1694),
        ("vox/test_multiple_model_scene.vox", (106, 16, 106), 12926, 5283),
        ("vox/scene_house6.vox", (126, 64, 124), 207466, 17742),
        ("vox/scene_park3.vox", (126, 17, 126), 57539, 19862),
    ],
)
def test_public_map_has_its_published_counts(shared, name, shape, blocks, standing_places):
    terrain = read_map(shared / name).terrain
    solid = np.pad(terrain.solid(), ((0, 0), (0, 2), (0, 0)))
    standing = solid[:, :-2] & ~solid[:, 1:-1] & ~solid[:, 2:]
    assert (terrain.shape, np.count_nonzero(terrain.blocks), standing.sum()) == (shape, blocks, standing_places)


def test_public_map_is_the_same_in_both_formats(shared):
    project, terrain = (read_map(shared / "box3" / f"woodland-cabin.{kind}") for kind in ("boxproject", "gz"))
    assert np.array_equal(project.terrain.blocks, terrain.terrain.blocks)
    assert [entity.name for entity in project.entities if "刷怪点" in entity.tags] == ["spawn-top", "spawn-ground"]
