"""Runs JavaScript under the bundled Node. `runner/job.mjs` is the other end of the pipes."""

import json
import os
import struct
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from nodejs import node

from box3mob.i18n import _
from box3mob.problems import CheckFailed, printable
from box3mob.terrain import Terrain

RUNNER = Path(__file__).parent / "runner"
NODE = (str(node.path),)
PATIENCE = 30.0
"""Seconds of silence after which a run counts as hung. Box3 itself kills a script after 10."""

Message = dict[str, Any]


@dataclass(frozen=True)
class Job:
    """The work of one Node process: `entry` gets `data` and `terrains` from `readJob()`."""

    entry: Path
    data: Mapping[str, Any]
    terrains: Sequence[Terrain] = ()
    command: Sequence[str] = NODE


class NodeHung(CheckFailed):
    """Nothing was heard from Node for too long, and it was stopped."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(jobs: Sequence[Job], on_message: Callable[[Message], None], patience: float = PATIENCE) -> None:
    """Runs the jobs side by side and hands over what they `send`, as it comes. No process outlives the call."""
    inbox: SimpleQueue[bytes | int] = SimpleQueue()
    with ExitStack() as stack:
        started = [_start(job, number, inbox, stack) for number, job in enumerate(jobs)]
        running = len(started)
        while running:
            try:
                item = inbox.get(timeout=patience)
            except Empty:
                message = _("The script did not answer for {seconds:g} s and was stopped. Look for an endless loop.")
                raise NodeHung(message.format(seconds=patience)) from None
            if isinstance(item, int):
                running -= 1
                _check_exit(*started[item])
            elif item.endswith(b"\n"):  # Otherwise the process died while writing, which its exit will show.
                on_message(json.loads(item))


def _start(
    job: Job, number: int, inbox: SimpleQueue[bytes | int], stack: ExitStack
) -> tuple[subprocess.Popen[bytes], IO[bytes]]:
    errors = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - the stack closes it
    # Options meant for the user's own, newer Node would stop this one from starting.
    environment = {name: value for name, value in os.environ.items() if name != "NODE_OPTIONS"}
    with tempfile.TemporaryFile() as source:
        _write_job(job, source)
        source.seek(0)
        process = stack.enter_context(
            subprocess.Popen(
                [*job.command, str(job.entry)], stdin=source, stdout=subprocess.PIPE, stderr=errors, env=environment
            )
        )

    def relay() -> None:
        for line in process.stdout or ():
            inbox.put(line)
        inbox.put(number)

    reader = Thread(target=relay, daemon=True)

    @stack.callback
    def stop() -> None:
        """The kill ends the reader, and only then may its pipe be closed."""
        process.kill()
        if reader.is_alive():
            reader.join()

    reader.start()
    return process, errors


def _write_job(job: Job, target: IO[bytes]) -> None:
    terrains = [terrain.padded() for terrain in job.terrains]
    header = json.dumps({"data": job.data, "shapes": [terrain.shape for terrain in terrains]}).encode()
    header += b" " * (len(header) % 2)  # Node can view the blocks in place only at an even offset.
    target.write(struct.pack("<I", len(header)) + header)
    for terrain in terrains:
        target.write(terrain.to_bytes())


def _check_exit(process: subprocess.Popen[bytes], errors: IO[bytes]) -> None:
    if process.wait() == 0:
        return
    errors.seek(0)
    output = "\n".join(map(printable, errors.read().decode("utf-8", "replace").strip()[-3000:].splitlines()))
    message = _("Node stopped with status {status}: {output}").format(status=process.returncode, output=output)
    raise CheckFailed(message)
