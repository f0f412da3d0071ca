import json
import os

import pytest
from box3mob.problems import CheckFailed
from box3mob.sim.node import RUNNER, Job, NodeHung, run_jobs
from box3mob.terrain import Terrain, block_ids
from harness import run_job


@pytest.fixture
def entry(tmp_path):
    def entry(body):
        path = tmp_path / "任务 entry.mjs"
        header = f"import {{ readJob, send }} from {json.dumps((RUNNER / 'job.mjs').as_uri())};\n"
        path.write_text(header + body, encoding="utf-8")
        return path

    return entry


def is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("text", ["僵尸", "僵尸\n\u2028"])
def test_data_and_terrains_arrive_whole(entry, text):
    body = """const { data, terrains } = readJob();
    for (const { shape, blocks } of terrains) send({ text: data.text, shape, at: blocks.indexOf(data.glass) });"""
    terrains = [Terrain.empty((40, 5, 5)).fill((3, 2, 1), (3, 2, 1), "glass"), Terrain.flat()]
    assert run_job(Job(entry(body), {"text": text, "glass": block_ids()["glass"]}, terrains)) == [
        {"text": text, "shape": [64, 32, 32], "at": 3 + 64 * (2 + 32 * 1)},
        {"text": text, "shape": [32, 32, 32], "at": -1},
    ]


def test_jobs_run_side_by_side_and_long_messages_stay_whole(entry):
    path = entry("send({ text: readJob().data.letter.repeat(1e6) });")
    messages = []
    run_jobs([Job(path, {"letter": letter}) for letter in "ab"], messages.append)
    assert sorted(message["text"] for message in messages) == ["a" * 10**6, "b" * 10**6]


def test_crash_is_reported_with_its_cause(entry):
    with pytest.raises(CheckFailed, match="no such thing"):
        run_job(Job(entry("throw new Error('no such thing');"), {}))


def test_hung_run_is_stopped(entry):
    with pytest.raises(NodeHung):
        run_job(Job(entry("for (;;);"), {}), patience=0.2)


@pytest.mark.skipif(os.name == "nt", reason="signal 0 is not a mere question on Windows")
def test_interrupt_leaves_no_process(entry):
    process_ids = []

    def interrupt(message):
        process_ids.append(message["id"])
        if len(process_ids) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_jobs([Job(entry("send({ id: process.pid }); for (;;);"), {})] * 2, interrupt)
    assert not any(map(is_running, process_ids))


def test_landing_is_on_the_floor_below_or_out_of_the_ground():
    terrain = (
        Terrain.flat().fill((1, 5, 1), (1, 6, 1)).fill((1, 1, 1), (1, 2, 1), "water").fill((2, 0, 2), (2, 0, 2), "air")
    )
    assert [terrain.landing((1.5, y, 1.5))[1] for y in (99, 7, 5, 4)] == [7, 7, 7, 1]
    assert terrain.landing((2.5, 9, 2.5)) is None
    assert terrain.landing((-1, 9, 2.5)) is None
