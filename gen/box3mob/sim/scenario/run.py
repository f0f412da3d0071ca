"""Plays trials under Node, many to a process, and spreads a large batch over the cores."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from box3mob.problems import printable
from box3mob.sim.node import NODE, PATIENCE, RUNNER, Job, Message, NodeHung, core_count, run_jobs
from box3mob.sim.scenario.outcome import Outcome, read_outcome
from box3mob.sim.scenario.trial import Trial

# Starting Node and warming up the mock costs about as much as this many trials.
TRIALS_PER_PROCESS = 8
MAX_PROCESSES = 8
CAST = ("monsters", "players", "actions", "checks")
# V8's optimised code dies with each engine, so among short trials most of it would cost more than it saves.
# And in a larger young generation, most engines die before they are copied.
SHORT_TRIAL_OPTIONS = ("--interrupt-budget=1000000", "--min-semi-space-size=16")


@dataclass(frozen=True)
class Observer:
    """A JavaScript module that watches each run, such as a recorder for a replay.

    It exports `observe(run, options)`, which is called once the script is loaded and returns `{tick(), finish()}`.
    `runner/trial.d.ts` describes `run`. What `finish` returns becomes the outcome's `recording`.
    """

    module: Path
    options: Mapping[str, Any] = field(default_factory=dict)
    least_seconds: float = 0
    """Keeps the run going this long, even once it is decided."""


def run_trials(
    script: str | Sequence[str],
    trials: Sequence[Trial],
    *,
    on_outcome: Callable[[Outcome], None] | None = None,
    observer: Observer | None = None,
    patience: float = PATIENCE,
    per_engine: int = 1,
    node: Sequence[str] | None = None,
    most_processes: int = MAX_PROCESSES,
) -> list[Outcome]:
    """The outcomes in the order of `trials`. `on_outcome` gets each one as soon as it is known.

    `script` is one for all, or one for each trial.
    With `per_engine` above 1, that many trials in a row share an engine. They must be of scenarios that are
    `PREPARED`, and may differ only in their monsters, players, actions and checks.
    `node` is another command for Node, with its options.
    """
    batches = [range(len(trials))[first : first + per_engine] for first in range(0, len(trials), per_engine)]
    processes = min(core_count(), most_processes, len(batches), -(-len(trials) // TRIALS_PER_PROCESS))
    node = node or (NODE if per_engine > 1 else (*NODE, *SHORT_TRIAL_OPTIONS))
    scripts = [script] * len(trials) if isinstance(script, str) else script
    jobs = [_job(scripts, trials, batches[first::processes], observer, node) for first in range(processes)]
    outcomes: dict[int, Outcome] = {}

    def receive(message: Message) -> None:
        if "number" in message:  # The others are signs of life.
            outcome = outcomes[message["number"]] = read_outcome(trials[message["number"]], message)
            if on_outcome:
                on_outcome(outcome)

    try:
        run_jobs(jobs, receive, patience)
    except NodeHung as error:
        stuck = next((trial.name for number, trial in enumerate(trials) if number not in outcomes), "")
        raise NodeHung(f"{printable(stuck)}: {error}") from None
    return [outcomes[number] for number in range(len(trials))]


def _job(
    scripts: Sequence[str],
    trials: Sequence[Trial],
    batches: Sequence[range],
    observer: Observer | None,
    node: Sequence[str],
) -> Job:
    terrains = list(dict.fromkeys(trials[batch[0]].terrain for batch in batches))
    slots = {terrain: slot for slot, terrain in enumerate(terrains)}
    used = list(dict.fromkeys(scripts[batch[0]] for batch in batches))
    data = {
        "scripts": used,
        "script_of": [used.index(scripts[batch[0]]) for batch in batches],
        "batches": [
            [
                {**trials[first].data, "number": first, "terrain": slots[trials[first].terrain]},
                *({"number": number, **{key: trials[number].data[key] for key in CAST}} for number in others),
            ]
            for first, *others in batches
        ],
        "observer": observer
        and {"url": observer.module.resolve().as_uri(), "options": observer.options, "seconds": observer.least_seconds},
    }
    return Job(RUNNER / "main.mjs", data, terrains, node)
