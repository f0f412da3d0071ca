// Brings on a trial's players and monsters, and carries out its actions, each at its time.

import { cellsOf, toPoint } from "./geometry.mjs";
import { ScriptedPlayer } from "./player.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Action, Mishap, Spawn} from "./trial.js" */

export class Director {
  /** @type {Mishap | undefined} */
  #refusal;
  /** @type {Map<string, ScriptedPlayer>} */
  #players = new Map();
  #joins;
  #cues;
  #run;

  /** @param {Run} run */
  constructor(run) {
    const { monsters, players, actions } = run.trial;
    this.#run = run;
    this.#joins = [...players].sort((a, b) => a.time - b.time);
    this.#cues = [
      ...monsters.map((spawn) => ({ time: spawn.time, every: null, isReady: null, perform: () => this.#spawn(spawn) })),
      ...actions.map((action) => ({
        time: action.time,
        every: action.every,
        isReady: action.when ? run.compileExpression(action.when) : null,
        perform: this.#performer(action),
      })),
    ];
    /** When everything has happened at least once. */
    this.lastCue = [...players, ...this.#cues].reduce((last, { time }) => Math.max(last, time), 0);
    this.#admitPlayers();
  }

  /** Runs after a tick, as the end of its pass. */
  direct() {
    this.#admitPlayers();
    for (const cue of this.#cues) {
      if (cue.time > this.#run.time) continue;
      if (cue.isReady && !cue.isReady()) continue;
      cue.time = (cue.isReady ? this.#run.time : cue.time) + (cue.every ?? Infinity);
      cue.perform();
    }
  }

  movePlayers() {
    for (const player of this.#players.values()) player.act();
  }

  /** The first thing listed that could not be done. */
  mishap() {
    return this.#refusal ?? [...this.#players.values()].find(({ hands }) => hands.mishap)?.hands.mishap;
  }

  /** The first thing listed that a player is still waiting to do. */
  undone() {
    const present = [...this.#players].filter(([name]) => this.#run.players.has(name));
    return present.map(([, { hands }]) => hands.undone()).find(Boolean);
  }

  /** The first player unless named, if they are in the map. @param {string | null} name */
  #player(name) {
    const key = name ?? this.#run.trial.players[0]?.name;
    return this.#run.players.has(key) ? this.#players.get(key) : undefined;
  }

  #admitPlayers() {
    while (this.#joins[0]?.time <= this.#run.time) {
      const [plan] = this.#joins.splice(0, 1);
      this.#players.set(plan.name, new ScriptedPlayer(plan, this.#run));
    }
  }

  /** @param {Spawn} spawn */
  #spawn({ kind, name, at, count, go_to: goal, level, owner }) {
    const options = { level: level ?? undefined, owner: owner ? this.#players.get(owner)?.puppet.entity : undefined };
    for (let made = 0; made < count; made++) {
      const monster = this.#run.Box3Mob.spawn(kind, toPoint(at), options);
      if (!monster) {
        this.#refusal ??= { always: "no_room", found: kind };
        return;
      }
      this.#run.watch(monster, name);
      if (!goal) continue;
      Object.assign(this.#run.watched.get(monster) ?? {}, { order: goal });
      monster.goTo(toPoint(goal));
    }
  }

  /** @param {Action} action */
  #performer({ fill, teleport, walk, click, right_click: rightClick, interact, leave, run: code }) {
    const run = this.#run;
    const runCode = code ? run.compile(code) : null;
    return () => {
      if (fill) for (const cell of cellsOf(fill)) run.voxels.setVoxel(...cell, fill.block);
      if (teleport) this.#player(teleport.player)?.puppet.teleport(toPoint(teleport.to));
      if (walk) this.#player(walk.player)?.reroute(walk.to, walk.gait);
      if (click) this.#player(click.player)?.hands.click(click, "action0");
      if (rightClick) this.#player(rightClick.player)?.hands.click(rightClick, "action1");
      if (interact) this.#player(interact.player)?.hands.interact(interact.target);
      if (leave) {
        run.players.get(leave)?.leave();
        run.players.delete(leave);
      }
      runCode?.();
    };
  }
}
