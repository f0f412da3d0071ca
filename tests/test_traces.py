"""The mock's physics against trajectories measured on the real Box3 solver."""

import json
from pathlib import Path

import numpy as np
import pytest
from nodejs import node

TESTS = Path(__file__).parent


def widest_gaps(frame):
    """For each pair of boxes, the gap on the axis where it is widest; negative when they overlap."""
    first, second = np.triu_indices(len(frame), 1)
    centres, halves = frame[:, :3], frame[:, 6:]
    return (abs(centres[first] - centres[second]) - halves[first] - halves[second]).max(axis=1)


def assert_within(centres, box):
    assert (centres >= box["min"]).all(), f"reached {centres.reshape(-1, 3).min(axis=0)}"
    assert (centres <= box["max"]).all(), f"reached {centres.reshape(-1, 3).max(axis=0)}"


@pytest.mark.parametrize("file", sorted((TESTS / "traces").glob("*.json")), ids=lambda file: file.stem)
def test_trace(file):
    trace = json.loads(file.read_text(encoding="utf-8"))
    assert not trace["world"]["useOBB"], "the mock has no solver for useOBB"
    result = node.run([str(TESTS / "js/engine/replay.mjs"), str(file)], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    frames = np.array(json.loads(result.stdout))

    if "frames" in trace:
        np.testing.assert_allclose(frames[:, :, :6], trace["frames"], rtol=0, atol=trace["tolerance"])
        return
    expect = trace["expect"]
    assert expect and expect.keys() <= {"always", "final", "maxOverlap", "finalMinGap"}
    if "always" in expect:
        assert_within(frames[:, :, :3], expect["always"])
    for box in expect.get("final", []):
        assert_within(frames[-1, slice(None) if box["body"] == "all" else box["body"], :3], box)
    if "maxOverlap" in expect:
        assert max(-widest_gaps(frame).min() for frame in frames) <= expect["maxOverlap"]
    if "finalMinGap" in expect:
        assert widest_gaps(frames[-1]).min() >= expect["finalMinGap"]
