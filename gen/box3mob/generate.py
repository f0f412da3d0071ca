"""From a config to the text of its script and of its type declarations."""

from functools import cache
from importlib import resources
from pathlib import Path

import jinja2

from box3mob import __version__
from box3mob.checksum import with_checksum
from box3mob.i18n import _
from box3mob.link import Entry, link
from box3mob.literal import literal
from box3mob.modules import Module
from box3mob.plan import Plan, make_plan
from box3mob.settings import Config
from box3mob.syntax import check_syntax

TEMPLATES = Path(str(resources.files("box3mob.templates")))
_MAIN = Entry("main.mjs", "startBox3Mob")


def generate(config: Config) -> str:
    """The script, parsed but not run. In one process the runtime is parsed once, however many scripts are made."""
    plan = make_plan(config)
    check_syntax(render_without_modules(plan))
    return render_script(plan)


def render_script(plan: Plan) -> str:
    entries = [_MAIN, *(Entry(feature.module, feature.name) for feature in plan.features)]
    return _render_shell(plan, link(TEMPLATES / "runtime", entries))


def render_types(plan: Plan) -> str:
    waves = [series["name"] for series in plan.settings["waves"]]
    return render("monsters.d.ts.j2", kinds=[kind.name for kind in plan.kinds], waves=waves)


def render_without_modules(plan: Plan) -> str:
    """The part of the script that is left to parse, the linker having parsed each module."""
    return _render_shell(plan, [])


def _render_shell(plan: Plan, modules: list[Module]) -> str:
    return render(
        "monsters.js.j2",
        starting_code=plan.setup.code,
        settings=plan.settings,
        modules=modules,
        features=[feature.name for feature in plan.features],
    )


def render(template: str, **values: object) -> str:
    """Fills a template of templates/, which may call `_` and use the filter `literal`.

    If it has a comment line that gives the version, a checksum is put there.
    """
    return with_checksum(_environment().get_template(template).render(values))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["literal"] = literal
    environment.globals.update(_=_, version=__version__)
    return environment
