// Brings on a trial's players and monsters, and carries out its actions, each at its time.

import { cellsOf, toPoint } from "./geometry.mjs";
import { ScriptedPlayer } from "./player.mjs";

/** @import {Run} from "./run.mjs" */
/** @import {Action, Spawn} from "./trial.js" */

export class Director {
  /** @type {string | null} The kind of the first monster that `spawn` refused. */
  refused = null;
  /** @type {ScriptedPlayer[]} */
  #players = [];
  #joins;
  #cues;
  #run;

  /** @param {Run} run */
  constructor(run) {
    const { monsters, players, actions } = run.trial;
    this.#run = run;
    this.#joins = [...players].sort((a, b) => a.time - b.time);
    this.#cues = [
      ...monsters.map((spawn) => ({ time: spawn.time, every: null, perform: () => this.#spawn(spawn) })),
      ...actions.map((action) => ({ time: action.time, every: action.every, perform: this.#performer(action) })),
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
      cue.time += cue.every ?? Infinity;
      cue.perform();
    }
  }

  movePlayers() {
    for (const player of this.#players) player.act();
  }

  #admitPlayers() {
    while (this.#joins[0]?.time <= this.#run.time) {
      this.#players.push(new ScriptedPlayer(this.#joins.splice(0, 1)[0], this.#run));
    }
  }

  /** @param {Spawn} spawn */
  #spawn({ kind, name, at, count, go_to: goal }) {
    for (let made = 0; made < count; made++) {
      const monster = this.#run.Box3Mob.spawn(kind, toPoint(at));
      if (!monster) {
        this.refused ??= kind;
        return;
      }
      this.#run.watch(monster, name);
      if (!goal) continue;
      Object.assign(this.#run.watched.get(monster) ?? {}, { order: goal });
      monster.goTo(toPoint(goal));
    }
  }

  /** @param {Action} action */
  #performer({ fill, teleport, leave, run: code }) {
    const run = this.#run;
    const runCode = code ? run.compile(code) : null;
    return () => {
      if (fill) for (const cell of cellsOf(fill)) run.voxels.setVoxel(...cell, fill.block);
      if (teleport) run.players.get(teleport.player ?? run.trial.players[0]?.name)?.teleport(toPoint(teleport.to));
      if (leave) {
        run.players.get(leave)?.leave();
        run.players.delete(leave);
      }
      runCode?.();
    };
  }
}
