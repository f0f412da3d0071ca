"""Runs box3mob from a checkout, setting up whatever it needs in .venv first. Needs only Python 3.11 or later.

python run.py build configs/zombie.yaml     any box3mob command
python run.py pytest                        the tests
python run.py fights --count 2000           seeded fights that check the guarantees; see docs/scenarios.md
python run.py refresh                       remake the generated files: out/, the config reference, the catalogue
python run.py picture                       remake the README's picture; needs chromium
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("BOX3MOB_VENV", ROOT / ".venv"))
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEVELOPER_COMMANDS = {
    "pytest": ["pytest", "--numprocesses=auto"],
    "refresh": ["tools.refresh"],
    "picture": ["tools.picture"],
    "fights": ["tools.fights"],
}


def install(extra: str) -> None:
    """Installs the checkout in place, unless that was done already for this folder and these dependencies."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + extra.encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{digest[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing what box3mob needs. This happens once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit("The installation failed. Check the network connection, then run the same command again.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("box3mob needs Python 3.11 or later: https://www.python.org/downloads/")
    if arguments and arguments[0] in DEVELOPER_COMMANDS:
        install("[test]")
        return subprocess.call([PYTHON, "-m", *DEVELOPER_COMMANDS[arguments[0]], *arguments[1:]], cwd=ROOT)
    install("")
    with subprocess.Popen([PYTHON, "-m", "box3mob", *arguments]) as command:
        try:
            return command.wait()
        except KeyboardInterrupt:  # The command got it too, and is tidying up.
            return command.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
