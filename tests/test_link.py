"""The linker, on modules written for each test."""

import json

import pytest
from box3mob.link import Entry, link
from box3mob.modules import LinkError, read_module
from nodejs import node


def link_files(folder, files):
    for path, source in files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(source, encoding="utf-8")
    return link(folder, [Entry("main.mjs", "start")])


def test_linked_modules_run_and_unused_ones_are_left_out(tmp_path):
    modules = link_files(
        tmp_path,
        {
            "main.mjs": 'import { twice } from "./a/twice.mjs";\nimport { TEXT } from "./text.mjs";\n'
            "export function start() { return [twice, TEXT]; }",
            "a/twice.mjs": 'import {\n  TEXT, // why\n} from "../text.mjs";\nexport const twice = TEXT + TEXT;',
            "text.mjs": '// 僵尸 🧟\nexport const TEXT = `\nexport /** @type {x} */ import { a } from "b";`;',
            "unused.mjs": "export const unused = 1;",
        },
    )
    assert [module.path for module in modules] == ["text.mjs", "a/twice.mjs", "main.mjs"]
    script = "\n".join(module.code for module in modules) + "\nconsole.log(JSON.stringify(start()));"
    output = node.run(["-"], input=script, capture_output=True, encoding="utf-8", check=True).stdout
    text = '\nexport /** @type {x} */ import { a } from "b";'
    assert json.loads(output) == [text * 2, text]


def test_prose_stays_and_types_go(tmp_path):
    source = """\
// What this file is for.

import {} from "./other.mjs";

/** @import { Point } from "./types.js" */

/**
 * A typedef's prose describes nothing in the script.
 * @typedef {object} Box
 * @property {number} size
 */

/** @type {number[]} */
const sizes = /** @type {number[]} */ ([]);

/**
 * Starts it.
 * @param {{x: number,
 *   y: number}} point
 * @param {number} [ticks] how long it runs
 * @returns {void}
 */
export function start(point, ticks) {
  // biome-ignore lint/style/x: reason
  /** In blocks. @type {number} */
  const size = 1; // A reason.
  return /** @type {any} */ (size);
}
"""
    expected = """\
// What this file is for.

const sizes = ([]);

/**
 * Starts it.
 * @param [ticks] how long it runs
 */
function start(point, ticks) {
  /** In blocks. */
  const size = 1; // A reason.
  return (size);
}"""
    assert link_files(tmp_path, {"main.mjs": source, "other.mjs": ""})[-1].code == expected


@pytest.mark.parametrize(
    ("main", "other", "words"),
    [
        ('import { a as b } from "./other.mjs";', "export const a = 1;", "by its own name"),
        ('import * as all from "./other.mjs";', "", "by its own name"),
        ('import { b } from "./other.mjs";', "const b = 1;", "does not export"),
        ('import { a } from "./gone.mjs";', "", "does not exist"),
        ('import { a } from "node:fs";', "", "outside the runtime"),
        ('import "./other.mjs";', 'import "./main.mjs";', "main.mjs -> other.mjs -> main.mjs"),
        ('import "./other.mjs";', "const { x: [start] } = {};", "declares start, and so does other.mjs"),
        ("const sleep = 1;", "", "Box3 API"),
        ("class Box3Vector3 {}", "", "Box3 API"),
        ("let SETTINGS;", "", "shell"),
        ("export default 1;", "", "no default"),
        ("const a = start?.b;", "", "not ES2017"),
    ],
)
def test_modules_that_cannot_share_a_scope_are_refused(tmp_path, main, other, words):
    with pytest.raises(LinkError, match=words):
        link_files(tmp_path, {"main.mjs": f"{main}\nexport function start() {{}}", "other.mjs": other})


def test_a_saved_parse_is_used_only_for_the_same_source(tmp_path, monkeypatch):
    link_files(tmp_path, {"main.mjs": "export const start = 1;"})
    read_module.cache_clear()
    assert link_files(tmp_path, {"main.mjs": "export const start = 2;"})[0].code == "const start = 2;"
    read_module.cache_clear()
    monkeypatch.delattr("esprima.parseModule")
    assert link_files(tmp_path, {})[0].code == "const start = 2;"
