"""The runtime's shape: which way imports point, who may write what, and that `reason` is only for people.

Objects are known by their names: a `walker` is a `Walker`. A write to an object with any other name is judged by the
name of its field. Calls such as `push` are how features register, and do not count as writes.
"""

import posixpath
import re
from collections import ChainMap
from functools import cache

import esprima
import pytest
from box3mob.generate import TEMPLATES

RUNTIME = TEMPLATES / "runtime"
SOURCES = {path.relative_to(RUNTIME).as_posix(): path.read_text(encoding="utf-8") for path in RUNTIME.rglob("*.mjs")}

PARTS = ["features", "main", "api", "mind", "combat", "targets", "move", "body", "nav", "shared"]
SHARED = {f"{name}.mjs" for name in ("agent", "game", "engine", "events", "geometry", "report")}
ENTITY_NAMES = {"entity", "model", "proxy"}
ENTITY_FIELDS = set(re.findall(r"(?m)^ +(\w+)\??:", (RUNTIME / "box3.d.ts").read_text(encoding="utf-8")))
# Where a feature registers a member of `Box3Mob`.
REGISTRY = ("game", "extraApi")
FUNCTIONS = ("FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression")


@cache
def parse(source):
    return esprima.parseModule(source, {"loc": True}).toDict()


def children(node):
    values = [item for value in node.values() for item in (value if isinstance(value, list) else [value])]
    return [value for value in values if isinstance(value, dict) and "type" in value]


def walk(node, *ancestors):
    yield node, ancestors
    for child in children(node):
        yield from walk(child, node, *ancestors)


def key_of(node):
    """The name of a variable, a member or a property; None if only the running script knows it."""
    if node["type"] == "Identifier":
        return node["name"]
    key = node.get("property") or node.get("key") or {}
    return key.get("value") if node.get("computed") else key.get("name", key.get("value"))


def where(path, node):
    return f"{path}:{node['loc']['start']['line']}"


def part_of(path):
    return "shared" if path in SHARED else path.split("/")[0].removesuffix(".mjs")


def upward_imports(sources):
    for path, source in sources.items():
        if part_of(path) not in PARTS:
            yield f"{path} belongs to no part"
            continue
        allowed = set(PARTS[PARTS.index(part_of(path)) :]) - {"main"}
        for node in parse(source)["body"]:
            if node["type"] == "ImportDeclaration":
                imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), node["source"]["value"]))
                if part_of(imported) not in allowed:
                    yield f"{where(path, node)} imports {imported}"


def owner_of(path):
    """Each feature keeps its state to itself. `main.mjs` and `api/` together run the game."""
    part = part_of(path)
    return path if part in ("features", "shared") else "api" if part == "main" else part


@cache
def declarations(source):
    """The fields of a module's classes and of its exported objects, by name; and every other key that it declares."""
    classes, objects, keys = {}, {}, set()
    for node, ancestors in walk(parse(source)):
        if node["type"] == "ClassDeclaration":
            name = node["id"]["name"]
            members = [each for each, _ in walk(node) if each.get("object", {}).get("type") == "ThisExpression"]
            classes[name[0].lower() + name[1:]] = set(map(key_of, members))
        elif node["type"] == "VariableDeclarator" and ancestors[1]["type"] == "ExportNamedDeclaration":
            objects[key_of(node["id"])] = set(map(key_of, node["init"].get("properties", [])))
        elif node["type"] == "ObjectExpression":
            keys.update(map(key_of, node["properties"]))
    return classes, objects, keys


def route_to(node, scope):
    """The names that lead to a value, through local variables. What the module holds or makes follows "module"."""
    if node["type"] == "MemberExpression":
        return (*route_to(node["object"], scope), key_of(node))
    if node["type"] == "ObjectExpression":
        return ("module", "literal")
    if node["type"] == "ThisExpression":
        return scope.get("this", ())
    return scope.get(node["name"], ("module", node["name"])) if node["type"] == "Identifier" else ()


def bind(pattern, route, scope):
    if pattern["type"] == "Identifier":
        scope[pattern["name"]] = route if route[-1:] == (pattern["name"],) else (*route, pattern["name"])
    elif pattern["type"] == "ObjectPattern":
        for each in pattern["properties"]:
            bind(each["value"], (*route, key_of(each)), scope)
    else:
        for inner in [pattern["left"]] if pattern["type"] == "AssignmentPattern" else children(pattern):
            bind(inner, route, scope)


def written_by(node):
    """The objects that one expression writes to, each with the field."""
    if node["type"] == "CallExpression" and route_to(node["callee"], {}) == ("module", "Object", "assign"):
        into, *values = node["arguments"]
        fields = [key_of(each) for value in values for each in value.get("properties", [])]
        return [(into, field) for field in fields or [None]]
    if node["type"] == "AssignmentExpression":
        return assigned(node["left"])
    return assigned(node["argument"]) if node.get("operator") in ("++", "--", "delete") else []


def assigned(left):
    if left["type"] == "MemberExpression":
        return [(left["object"], key_of(left))]
    return [write for inner in children(left) for write in assigned(inner)]


def writes(node, scope):
    if node["type"] in (*FUNCTIONS, "ClassDeclaration", "BlockStatement", "ForStatement", "ForOfStatement"):
        scope = scope.new_child()
    for parameter in node.get("params", []):
        bind(parameter, (), scope)
    if node["type"] == "VariableDeclarator" and len(scope.maps) > 1:
        bind(node["id"], route_to(node["init"], scope) if "init" in node else (), scope)
    if node["type"] == "ForOfStatement":
        for declarator in node["left"].get("declarations", []):
            bind(declarator["id"], route_to(node["right"], scope), scope)
    for into, field in written_by(node):
        yield node, route_to(into, scope), field
    for child in [node["right"], node["body"]] if node["type"] == "ForOfStatement" else children(node):
        yield from writes(child, scope)


def foreign_writes(sources, *judged):
    classes, objects, fields, keys = {"handle": "api"}, {}, {}, {}
    for path, source in sources.items():
        own_classes, own_objects, own_keys = declarations(source)
        owner = owner_of(path)
        classes |= dict.fromkeys(own_classes, owner)
        objects |= dict.fromkeys(own_objects, "api" if path in ("game.mjs", "report.mjs") else owner)
        owned = set().union(*own_classes.values(), *own_objects.values())
        keys.setdefault(owner, set()).update(own_keys, owned)
        for field in owned:
            fields.setdefault(field, set()).add(owner)

    def holder_of(route):
        for index, name in reversed(list(enumerate(route))):
            if name in ENTITY_NAMES:
                return "engine"
            if index == 1 and route[0] == "module":
                return objects.get(name, "itself")
            if name in classes:
                return classes[name]
        return None

    for path in judged or sources:
        source, owner = sources[path], owner_of(path)
        plain_fields = keys[owner] | keys["geometry.mjs"] | ENTITY_FIELDS
        for node, route, field in writes(parse(source), ChainMap()):
            holder = holder_of(route)
            if holder is None and field in fields and field not in plain_fields:
                holder = " or ".join(sorted(fields[field]))
            if holder not in (None, "engine", "itself", owner) and route[1:] != REGISTRY:
                name = ".".join(str(each) for each in (*route, field) if each not in (None, "module"))
                yield f"{where(path, node)} writes {name}, which belongs to {holder}"


def is_only_passed_on(path, node, parent, *above):
    """Whether a reason goes nowhere but into another `reason`, or into the words over a monster's head."""
    match parent["type"]:
        case "LogicalExpression":
            return (parent["operator"] == "||" or node is parent["right"]) and is_only_passed_on(path, parent, *above)
        case "Property":
            return key_of(parent) == "reason" and not parent["computed"]
        case "AssignmentExpression":
            return key_of(parent["left"]) == "reason"
        case "VariableDeclarator":
            return key_of(parent["id"]) == "reason"
        case "TemplateLiteral":
            return path == "features/debug.mjs"
    return any(node is parameter for parameter in parent.get("params", []))


def reason_readers(sources):
    for path, source in sources.items():
        for node, ancestors in walk(parse(source)):
            if node["type"] not in ("Identifier", "MemberExpression", "Property") or key_of(node) != "reason":
                continue
            parent = ancestors[0]
            if node["type"] == "Property":
                is_sound = parent["type"] == "ObjectExpression" or key_of(node["value"]) == "reason"
            else:
                is_label = node is parent.get("property") and not parent["computed"]
                is_sound = is_label or is_only_passed_on(path, node, *ancestors)
            if not is_sound:
                yield f"{where(path, node)} reads a reason"


def assert_none(violations):
    lines = sorted(violations)
    assert not lines, "\n".join(lines)


def test_imports_point_down_the_table_of_parts():
    assert_none(upward_imports(SOURCES))


def test_no_part_writes_to_the_state_of_another():
    assert_none(foreign_writes(SOURCES))


def test_no_logic_reads_a_reason():
    assert_none(reason_readers(SOURCES))


@pytest.mark.parametrize(
    ("path", "imported", "is_allowed"),
    [
        ("move/new.mjs", "../body/body.mjs", True),
        ("features/new.mjs", "../api/life.mjs", True),
        ("move/new.mjs", "../targets/ring.mjs", False),
        ("nav/new.mjs", "../body/body.mjs", False),
        ("api/new.mjs", "../features/leash.mjs", False),
        ("main.mjs", "./features/leash.mjs", False),
        ("features/new.mjs", "../main.mjs", False),
        ("game.mjs", "./nav/graph.mjs", False),
        ("steer/new.mjs", "../game.mjs", False),
    ],
)
def test_the_rule_for_imports_tells_up_from_down(path, imported, is_allowed):
    found = list(upward_imports({path: f'import {{ name }} from "{imported}";'}))
    assert (found == []) == is_allowed


@pytest.mark.parametrize(
    ("part", "code", "is_allowed"),
    [
        ("move", "agent.walker.speed = 0", True),
        ("features", "agent.body.model.hp = 1", True),
        ("features", "const line = {}; line.end = agent.walker.speed", True),
        ("targets", "agent.walker.speed = 0", False),
        ("move", "agent.body.x++", False),
        ("api", "agent.alive = false", False),
        ("mind", "const { place } = agent.walker; place.x += 1", False),
        ("mind", "const { body: box } = agent; box.x = 1", False),
        ("mind", "(({ hunter: { sighting } }) => { sighting.x = 0; })(agent)", False),
        ("mind", "Object.assign(agent.fighter, { windup: null })", False),
        ("mind", "[agent.body.x, agent.body.z] = [0, 0]", False),
        ("mind", "agent.walker.route[0] = 1", False),
        ("mind", "nearest(agent).squeezesUntil = 0", False),
        ("combat", "planner.running = null", False),
        ("features", "game.paused = true", False),
        ("features", "delete agent.hunter.target", False),
        ("features", "agent.mine = 1", False),
        ("features", "for (const each of column.places) each.flags = 0", False),
    ],
)
def test_the_rule_for_writes_tells_own_from_foreign(part, code, is_allowed):
    path = f"{part}/new.mjs"
    found = list(foreign_writes({**SOURCES, path: f"function act(agent) {{ {code}; }}"}, path))
    assert (found == []) == is_allowed


@pytest.mark.parametrize(
    ("code", "is_allowed"),
    [
        ("const { reason } = activity; return { reason }", True),
        ("this.reason = (other && other.reason) || activity.reason", True),
        ('if (activity.reason === "leash") rest()', False),
        ('const { reason } = activity; return ["leash"].includes(reason)', False),
        ("const { reason: why } = activity", False),
        ('const why = activity["reason"]', False),
        ("switch (activity.reason) {}", False),
        ("return SPEEDS[activity.reason]", False),
        ("this.reason = activity.reason && rest()", False),
        ("return `${activity.reason}`", False),
    ],
)
def test_the_rule_for_reasons_tells_passing_on_from_reading(code, is_allowed):
    found = list(reason_readers({"mind/new.mjs": f"function act(activity) {{ {code}; }}"}))
    assert (found == []) == is_allowed
