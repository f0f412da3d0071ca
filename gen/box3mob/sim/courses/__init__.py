"""The built-in courses of `box3mob test`: scenarios that are sized from each monster's own settings."""

from collections.abc import Iterator

from box3mob.settings import Config
from box3mob.sim.courses import crowds, fights, flights, guarantees, moves, rewards, senses, skills, teams, walks
from box3mob.sim.courses.course import Course
from box3mob.sim.courses.subject import Subject
from box3mob.sim.scenario import Scenario

__all__ = ["Course", "Subject", "courses_for"]

BUILDERS = [
    build
    for part in (walks, moves, flights, crowds, fights, guarantees, teams, senses, rewards)
    for build in part.COURSES
]


def courses_for(config: Config, kind: str) -> Iterator[Scenario]:
    """Those that apply to one kind of monster. A course that its settings do not promise to pass is left out."""
    subject = Subject(kind, config.monsters[kind], config.monsters)
    for course in (*(build(subject) for build in BUILDERS), *skills.courses(subject)):
        if course and (scenario := course.scenario(config)):
            yield scenario
