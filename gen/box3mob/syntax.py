"""Parses a script with esprima, here or in a second process.

Loading esprima takes a third of a build's time and holds the interpreter's lock throughout, so only another
process can overlap it with the rest.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from box3mob.i18n import _
from box3mob.problems import CheckFailed, printable

_PROGRAM = "import esprima, sys; esprima.parseScript(sys.stdin.buffer.read().decode())"


def check_syntax(script: str) -> None:
    import esprima

    try:
        esprima.parseScript(script)
    except esprima.Error as error:
        raise _invalid(str(error)) from None


@contextmanager
def parser_process() -> Iterator[Callable[[str], None]]:
    """Gives a `check_syntax` for one script, whose esprima has been loading since the block began."""
    pipe = subprocess.PIPE
    command = [sys.executable, "-P", "-c", _PROGRAM]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as process:

        def check(script: str) -> None:
            output, _errors = process.communicate(script.encode())
            if process.returncode != 0:
                raise _invalid(output.decode(errors="replace").strip().rpartition("\n")[2])

        try:
            yield check
        finally:
            process.kill()


def _invalid(reason: str) -> CheckFailed:
    message = _("The generated script is not valid JavaScript, which is a fault in box3mob: {error}")
    return CheckFailed(message.format(error=printable(reason)))
