"""Every valid config builds a script that parses and runs. Configs are drawn from the schema, to miss no setting."""

import random
from functools import cache

import pytest
from box3mob import InputError, config_from_data
from box3mob.generate import generate
from box3mob.settings import Config
from box3mob.sim.smoke import smoke_test

SEEDS = (0, 2, 3)
KINDS = ["a", "b", "c"]
BLOCKS = ["stone", "dirt", "glass", "lava01"]
WORDS = {
    **dict.fromkeys(["breaks", "costs", "forbidden"], BLOCKS),
    **dict.fromkeys(["monster", "monsters", "summon", "rounds"], KINDS),
    "targets": ["player,.base", ".monster,.base", ".base,#king"],
    "tag": ["base"],
}


class Drawing:
    """Draws values for a JSON Schema, half of the numbers at a limit of their range."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.takes_all = seed == 0
        self.sections = Config.model_json_schema()["$defs"]

    def value(self, schema, key):
        choose = self.random.choice
        if "$ref" in schema:
            section = self.sections[schema["$ref"].rpartition("/")[2]]
            return self.attack(section) if "type" in section["properties"] else self.section(section)
        if key == "skills":
            forms = schema["additionalProperties"]["anyOf"][0]["oneOf"]
            forms = forms if self.takes_all else self.random.sample(forms, 2)
            return {form["$ref"]: self.value(form, "skill") for form in forms}
        if "anyOf" in schema:
            options = [each for each in schema["anyOf"] if each.get("type") != "null"]
            return self.value(options[0] if self.takes_all else choose(options), key)
        if "const" in schema or "enum" in schema:
            return choose(schema.get("enum") or [schema["const"]])
        if "prefixItems" in schema:
            return [self.value(each, key) for each in schema["prefixItems"]]
        count = max(schema.get("minItems", 0), choose([1, 2]))
        if schema["type"] == "array":
            return [self.value(schema["items"], key) for _ in range(count)]
        if schema["type"] == "object":
            return {self.word(key): self.value(schema["additionalProperties"], key) for _ in range(count)}
        if schema["type"] in ("number", "integer"):
            return self.number(schema)
        return choose([True, False]) if schema["type"] == "boolean" else self.word(key)

    def section(self, schema):
        needed = schema["properties"] if self.takes_all else schema.get("required", ())
        chosen = [key for key in schema["properties"] if key in needed or self.random.random() < 0.7]
        data = {key: self.value(schema["properties"][key], key) for key in chosen}
        if "fly" in schema["properties"]:  # No monster can have both the moves of a flyer and those of a walker.
            data["fly"] = data.get("fly", False) and not self.takes_all
            barred = ("breaks", "opens") if data["fly"] else ("altitude",)
            return {key: value for key, value in data.items() if key not in barred}
        if "lane" in schema["properties"]:  # Those on a lane must all be able to move, so it has a series of its own.
            return {key: value for key, value in data.items() if key not in ("lane", "lives")}
        return data

    def attack(self, schema):
        """A monster has too many for all to be valid by chance."""
        typed = {"type": schema["properties"]["type"]["const"]}
        return self.valid(
            lambda: self.section(schema) | typed,
            lambda data: {"monsters": {kind: {"mesh": "m", "skills": {"one": data}} for kind in KINDS}},
        )

    def word(self, key):
        return self.random.choice(WORDS.get(key, ["one", "two", "僵尸"]))

    def number(self, schema):
        least = schema.get("minimum", schema.get("exclusiveMinimum", 0) + 1e-9 * ("exclusiveMinimum" in schema))
        most = schema.get("maximum", schema.get("exclusiveMaximum", 30) - 1e-9)
        usual = self.random.uniform(least, min(most, least + 6))
        number = self.random.choice([least, most, usual, usual])
        return round(number) if schema["type"] == "integer" else number

    def valid(self, draw, config_with):
        """Settings that conflict with each other are drawn again."""
        for _ in range(500):
            data = draw()
            try:
                config_from_data(config_with(data))
            except InputError:
                continue
            return data
        raise AssertionError("no valid settings were drawn")


@cache
def config_for(seed):
    drawing, plain = Drawing(seed), {kind: {"mesh": "m"} for kind in KINDS}
    monsters = {
        kind: drawing.valid(
            lambda: drawing.section(drawing.sections["Monster"]), lambda data: {"monsters": {**plain, "a": data}}
        )
        for kind in KINDS
    }
    altitude = drawing.value(drawing.sections["Move"]["properties"]["altitude"], "altitude")
    monsters["flyer"] = {"mesh": "m", "move": {"fly": True, "altitude": altitude}}
    others = {key: schema for key, schema in Config.model_json_schema()["properties"].items() if key != "monsters"}
    rest = drawing.valid(lambda: drawing.section({"properties": others}), lambda data: {"monsters": monsters, **data})
    lane = {key: drawing.value(drawing.sections["Waves"]["properties"][key], key) for key in ("at", "lives")}
    rest["waves"] = {**rest.get("waves", {}), "lane": {**lane, "lane": ["one", [9, 1, 9]], "rounds": [{"flyer": 2}]}}
    return {"monsters": monsters, **rest}


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *keys_in(list(value.values()))}
    return {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()


def test_the_drawn_configs_use_every_setting():
    """Only a place is written otherwise than as its fields."""
    schema = Config.model_json_schema()
    sections = [schema, *(section for name, section in schema["$defs"].items() if name != "Place")]
    assert {key for section in sections for key in section["properties"]} <= keys_in(list(map(config_for, SEEDS)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_valid_config_gives_a_script_that_runs(seed):
    config = config_from_data(config_for(seed))
    smoke_test(generate(config), config)
