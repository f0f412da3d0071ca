// The words beside the picture: the scene's result, the legend, and the monster that is being followed.

import { byId, cssColour, element, fillIn, linkItem, setText, showNumber, showPoint, swatch } from "./text.mjs";

/** @import { Stage } from "./stage.mjs" */

const HISTORY_LINES = 5;
const MOST_HAPPENINGS = 200;

export class Panels {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** The legend's count for each state. @type {Map<string, HTMLElement>} */
    this.counts = new Map();
    /** The followed monster's story. @type {{frame: number, colour: Triple, text: string}[]} */
    this.story = [];
    this.shown = { selected: NaN, overlay: NaN, told: NaN };
    this.describeScene();
    this.fillLegend();
    this.markTimeline();
  }

  /** @param {number} frame */
  seconds(frame) {
    const { texts, tickSeconds } = this.stage.data;
    return fillIn(texts.seconds, { seconds: (frame * tickSeconds).toFixed(1) });
  }

  describeScene() {
    const { stage } = this;
    const { verdict, notes, happenings, actors, console: lines } = stage.replay.scene;
    byId("verdict").className = verdict || "";
    byId("verdict").textContent = verdict ? stage.data.texts[verdict] : "";
    byId("notes").replaceChildren(...notes.map((note) => element("p", "", note)));
    const events = happenings.slice(0, MOST_HAPPENINGS).map(({ frame, actor, text }) => {
      const visit = () => {
        stage.seek(frame);
        if (actor >= 0 && actors[actor].role === "monster") stage.select(actor);
      };
      return linkItem(
        visit,
        element("time", "", this.seconds(frame)),
        actor < 0 ? text : `${actors[actor].name}: ${text}`,
      );
    });
    fillFolder("events", events);
    fillFolder(
      "console",
      lines.map((line) => element("li", "", line)),
    );
    const options = [new Option(stage.data.texts.nobody, "-1")];
    actors.forEach(({ role, name }, id) => {
      if (role === "monster") options.push(new Option(name, String(id)));
    });
    byId("follow").replaceChildren(...options);
  }

  fillLegend() {
    const { data, replay, places } = this.stage;
    const { actors, doings, teams } = replay.scene;
    const beings = actors.filter(({ role }) => role === "monster" || role === "player");
    const kinds = new Map(
      beings.map(({ role, kind, colour }) => [role === "player" ? data.texts.player : kind, colour]),
    );
    byId("kinds").replaceChildren(
      ...[...kinds].map(([name, colour]) => element("li", "", swatch(colour, "cube"), name)),
      ...teams.map(({ name, colour }) => element("li", "", swatch(colour, "hoop"), fillIn(data.texts.team, { name }))),
    );
    const states = [...new Set(doings.map(({ state }) => state))].sort(
      (a, b) => data.states[a].rank - data.states[b].rank,
    );
    const items = states.map((state) => {
      const count = element("b", "");
      this.counts.set(state, count);
      return element("li", "", swatch(data.states[state].colour), data.states[state].label, count);
    });
    byId("states").replaceChildren(...items);
    byId("props-row").hidden = !actors.some(({ role }) => role === "prop");
    byId("overlays").hidden = places.length === 0;
    byId("overlay").replaceChildren(...data.overlays.map(({ kind }, index) => new Option(kind, String(index))));
  }

  /** Hits as ticks under the slider, and trouble in red. */
  markTimeline() {
    const { data, replay } = this.stage;
    const strip = /** @type {HTMLCanvasElement} */ (document.getElementById("moments"));
    const pen = /** @type {CanvasRenderingContext2D} */ (strip.getContext("2d"));
    const perFrame = (strip.width - 4) / Math.max(1, replay.lastFrame);
    pen.clearRect(0, 0, strip.width, strip.height);
    pen.fillStyle = cssColour(data.colours.hit);
    for (const frame of new Set(replay.hits.frame)) pen.fillRect(frame * perFrame, 0, 2, strip.height / 2);
    for (const { frame, bad } of replay.scene.happenings) {
      pen.fillStyle = bad ? cssColour(data.colours.traps) : "#fff";
      pen.fillRect(frame * perFrame, 0, 4, strip.height);
    }
  }

  update() {
    const { stage, shown } = this;
    const states = [...stage.poses.values()].map(({ doing }) => (doing ? doing.state : ""));
    for (const [state, count] of this.counts) setText(count, String(states.filter((each) => each === state).length));
    setText(byId("clock"), `${this.seconds(stage.time)} / ${this.seconds(stage.replay.lastFrame)}`);
    if (shown.overlay !== stage.overlay && stage.places.length > 0) this.listRegions();
    if (shown.selected !== stage.selected) this.beginStory();
    if (stage.selected >= 0) this.inspect();
    Object.assign(shown, { overlay: stage.overlay, selected: stage.selected });
  }

  listRegions() {
    const { stage } = this;
    const { safe, traps } = stage.data.overlays[stage.overlay];
    byId("overlay").value = String(stage.overlay);
    for (const [name, { count, largest }] of Object.entries({ safe, traps })) {
      setText(byId(`${name}-count`), String(count));
      const items = largest.map(({ label, at }) => {
        const visit = () => {
          stage.lookAt(at.map((value) => value + 0.5));
          Object.assign(stage, { cut: stage.land.blocks.cutToShow(at), isCutAutomatic: false });
        };
        return linkItem(visit, label);
      });
      byId(`${name}-regions`).replaceChildren(...items);
    }
  }

  beginStory() {
    const { selected, replay, data } = this.stage;
    byId("follow").value = String(selected);
    byId("inspector").hidden = selected < 0;
    byId("invitation").hidden = selected >= 0;
    this.shown.told = NaN;
    if (selected < 0) return;
    const changes = replay.changesOf(selected);
    const events = replay.scene.happenings.filter(({ actor }) => actor === selected);
    this.story = [
      ...changes.map(({ frame, doing }) => ({ frame, colour: data.states[doing.state].colour, text: doing.why })),
      ...events.map(({ frame, text }) => ({ frame, colour: [255, 255, 255], text })),
    ].sort((a, b) => a.frame - b.frame);
  }

  inspect() {
    const { stage } = this;
    const { selected, replay, data, time } = stage;
    const { actor, feet, hp, maxHp, doing, target, pace, look } = replay.poseAt(selected, time);
    if (!doing) return;
    const isAbsent = time < actor.first || (time >= actor.last + 1 && !actor.killed);
    setText(byId("state"), isAbsent ? "" : data.states[doing.state].label);
    byId("state").style.background = cssColour(data.states[doing.state].colour);
    setText(byId("why"), isAbsent ? data.texts[time < actor.first ? "notYet" : "gone"] : doing.why);
    setText(byId("health"), `${showNumber(hp)} / ${showNumber(maxHp)}`);
    setText(byId("team"), actor.team);
    setText(byId("level"), String(look.level));
    setText(byId("effects"), look.effects.map((effect) => data.effects[effect].label).join(", ") || data.texts.none);
    setText(byId("position"), showPoint(feet));
    setText(byId("pace"), fillIn(data.texts.pace, { blocks: showNumber(pace / data.tickSeconds) }));
    const quarry = stage.poses.get(target);
    const blocks = quarry ? showNumber(Math.hypot(...feet.map((value, axis) => value - quarry.feet[axis]))) : "";
    setText(
      byId("target"),
      quarry ? fillIn(data.texts.target, { name: quarry.actor.name, blocks }) : data.texts.nobody,
    );

    const told = this.story.filter(({ frame }) => frame <= time);
    if (told.length === this.shown.told) return;
    this.shown.told = told.length;
    const lines = told.slice(-HISTORY_LINES).map(({ frame, colour, text }) => {
      return linkItem(
        () => stage.seek(frame),
        element("time", "", this.seconds(frame)),
        swatch(colour),
        element("span", "", text),
      );
    });
    byId("history").replaceChildren(...lines.reverse());
  }
}

/** A list that folds away, and is left out if empty. @param {string} id @param {HTMLElement[]} items */
function fillFolder(id, items) {
  byId(id).replaceChildren(...items);
  byId(`${id}-folder`).hidden = items.length === 0;
}
