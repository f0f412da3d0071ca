"""`python -m box3mob` is the `box3mob` command."""

import sys

from box3mob.cli import main

sys.exit(main())
