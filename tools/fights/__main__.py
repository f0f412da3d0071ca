"""Plays seeded fights, saves each one that breaks a guarantee as a scenario, and prints a tally."""

import argparse
import sys
import time
from collections import Counter
from itertools import count, islice
from pathlib import Path

from tools.fights.aloft import is_aloft
from tools.fights.draw import GUARANTEES
from tools.fights.sweep import save, sweep
from tools.fights.twists import has_twists

PROGRESS_EVERY = 200
TWISTED = {"some": has_twists, "all": lambda _seed: True, "none": lambda _seed: False}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python run.py fights", description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed (0)")
    parser.add_argument("--count", type=int, default=200, help="how many fights (200)")
    parser.add_argument("--only", nargs="+", choices=GUARANTEES, default=GUARANTEES, metavar="RULE", help="%(choices)s")
    parser.add_argument("--out", type=Path, default=Path("build/fights"), help="where failures go (%(default)s)")
    parser.add_argument("--twists", choices=TWISTED, default="some", help="which fights get teams, skills and the like")
    parser.add_argument("--aloft", action="store_true", help="only the seeds that have flyers or divers")
    options = parser.parse_args(arguments)
    if options.count < 1:
        parser.error("--count must be 1 or more")

    began = time.monotonic()
    judged: Counter[str] = Counter()
    broken: Counter[str] = Counter()
    failed = 0
    seeds = list(islice((it for it in count(options.first) if is_aloft(it) or not options.aloft), options.count))
    for played, result in enumerate(sweep(seeds, tuple(options.only), twists=TWISTED[options.twists]), 1):
        outcome = result.outcome
        failures = {failure.check for failure in outcome.failures}
        judged.update(outcome.judged | failures)
        broken.update(failures)
        if failures:
            failed += 1
            config, scenario = save(result.fight, options.out / str(result.fight.seed))
            print(f"{outcome}\n  box3mob test {config} {scenario}", flush=True)
        if played % PROGRESS_EVERY == 0:
            print(f"{played} played, {failed} failed", file=sys.stderr)

    print(f"\n{'Rule':<16}{'Applied':>8}{'Broken':>8}")
    for name in dict.fromkeys([*options.only, *broken]):
        print(f"{name:<16}{judged[name]:>8}{broken[name]:>8}")
    print(f"\n{len(seeds) - failed} of {len(seeds)} fights passed, in {time.monotonic() - began:.0f} s.")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
