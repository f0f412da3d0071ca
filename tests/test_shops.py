"""A scenario's player clicks, interacts and answers dialogs, so that a map's own shop can be tested."""

import pytest
import yaml
from box3mob import run_tests
from box3mob.problems import InputError

SHOP = """
const { TEXT, SELECT, INPUT } = typeof GameDialogType === "undefined" ? Box3DialogType : GameDialogType;
const smith = Object.assign(world.querySelector("#smith"), { enableInteract: true, interactRadius: 3 });
smith.onInteract(async ({ entity: { player } }) => {
  await player.dialog({ type: TEXT, content: "Welcome" });
  const options = ["Sword and shield, 9", "Sword", "Bow, 4"];
  const ware = await player.dialog({ type: SELECT, content: "Buy?", options });
  const count = ware && (await player.dialog({ type: INPUT, content: "How many?" }));
  player.directMessage(ware ? `sold ${count} of ${ware.index}: ${ware.value}` : "come again");
});
world.onClick(({ entity, button }) => world.say(`${button} on ${entity.id}`));
world.onPress(({ button, raycast: { hit, voxelIndex: { x, y, z } } }) =>
  world.say(`${button} ${hit ? [x, y, z] : "sky"}`));
"""
VISIT = [{"interact": {"target": "smith"}}, {"time": 1, "walk": {"to": [[18, 1, 5]]}}]


@pytest.fixture
def visit(tmp_path):
    def visit(actions, told, **player):
        scenario = {
            "editor": "both",
            "script": "index.js",
            "entities": [{"name": "smith", "at": [20, 1, 5], "size": [1, 2, 1]}],
            "players": [{"at": [3, 1, 5], **player}, {"name": "other", "at": [3, 1, 9]}],
            "actions": actions,
            "expect": [{"told": {"within": 8, **each}} for each in told],
        }
        files = {"monsters.yaml": "monsters: {m: {mesh: m}}", "shop.yaml": yaml.safe_dump(scenario), "index.js": SHOP}
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        arena, old = run_tests([tmp_path / "monsters.yaml", tmp_path / "shop.yaml"]).outcomes
        assert arena.failures == old.failures
        return " ".join(failure.message for failure in arena.failures)

    return visit


@pytest.mark.parametrize(
    ("answers", "text"),
    [(["Bow", 3], "sold 3 of 2: Bow, 4"), (["Sword", "two"], "sold two of 1: Sword"), ([False], "come"), ([], "come")],
)
def test_a_player_walks_up_to_a_shop_and_answers(visit, answers, text):
    told = [{"text": "Welcome", "after": 2.5}, {"text": text, "target": "player1"}]
    assert visit(VISIT, told, answers=answers) == ""


def test_what_one_player_is_told_another_is_not(visit):
    assert 'a message or dialog with "Welcome"' in visit(VISIT, [{"text": "Welcome", "target": "other"}])


def test_clicks_aim_at_an_entity_a_place_or_the_sky(visit):
    actions = [
        {"time": 1, "right_click": {"target": "smith"}},
        {"time": 2, "click": {"at": [6, 1, 9], "player": "other"}},
        {"time": 3, "right_click": True},
    ]
    assert visit(actions, [{"text": text} for text in ("action1 on smith", "action0 6,0,9", "action1 sky")]) == ""


@pytest.mark.parametrize(
    ("actions", "answers", "words"),
    [
        (VISIT, ["Axe"], 'could not answer "Axe". The options were: Sword and shield, 9 | Sword | Bow, 4'),
        (VISIT, ["Bow", 1, "Bow"], 'no dialog had asked player1 for the answer "Bow"'),
        (VISIT[:1], [], "player1 had not interacted with smith"),
        (
            [{"run": "world.querySelector('#smith').destroy()"}, {"time": 1, "click": {"target": "smith"}}],
            [],
            "could not click",
        ),
    ],
)
def test_what_a_player_could_not_do_is_told(visit, actions, answers, words):
    assert words in visit(actions, [{"text": "Welcome"}], answers=answers)


def test_a_click_with_two_aims_gets_its_line(visit):
    with pytest.raises(InputError, match=r"shop.yaml:\d+(.|\n)*one aim"):
        visit([{"click": {"target": "smith", "at": [1, 1, 1]}}], [])
