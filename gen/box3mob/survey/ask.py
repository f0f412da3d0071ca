"""Asks a script about a map. `sim/runner/survey.mjs` is the other end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from box3mob.generate import render_script
from box3mob.i18n import _
from box3mob.maps import GameMap
from box3mob.plan import Feature, make_plan
from box3mob.problems import CheckFailed, printable
from box3mob.settings import Config
from box3mob.sim.node import RUNNER, Job, Message, run_jobs
from box3mob.sim.scenario import Scenario, prepare

SURVEY = Feature("features/survey.mjs", "surveyFeature")
AIR_SURVEY = Feature("features/airsurvey.mjs", "airsurveyFeature")
PATIENCE = 600.0
"""One monster's survey of the largest map is a single silence."""


class Oracle:
    """The config's script, with the survey linked in, on one map."""

    def __init__(self, config: Config, game_map: GameMap) -> None:
        plan = make_plan(config)
        self._script = render_script(replace(plan, features=(*plan.features, SURVEY, AIR_SURVEY)))
        [self._trial] = prepare(Scenario(), config, game_map=game_map)

    def ask(
        self, questions: Sequence[Mapping[str, Any]], on_answer: Callable[[], None] = lambda: None
    ) -> list[Message]:
        """Each question has a process of its own. The answers are in the order in which they came."""
        answers: list[Message] = []

        def receive(answer: Message) -> None:
            if "error" in answer:
                raise CheckFailed(_("The script failed on this map: {error}").format(error=printable(answer["error"])))
            answers.append(answer)
            on_answer()

        shared = {"script": self._script, "trial": self._trial.data}
        jobs = [Job(RUNNER / "survey.mjs", {**shared, **question}, [self._trial.terrain]) for question in questions]
        run_jobs(jobs, receive, PATIENCE)
        return answers
