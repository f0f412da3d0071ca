// Builds the graph of one way of moving, in slices, and keeps it true as the map is edited.
// The work is done by generators, which yield when the tick's budget is spent.

import { allowSteps, budget, spendSteps, stepsAllowed } from "./budget.mjs";
import { Field } from "./field.mjs";
import { Graph, REMOVED } from "./graph.mjs";
import { Landmarks } from "./landmarks.mjs";
import { linkNode } from "./moves.mjs";
import { placeColumn } from "./places.mjs";
import { Regions } from "./regions.mjs";
import { Search } from "./search.mjs";
import { isOnMap, readColumn, terrain } from "./terrain.mjs";

/** @typedef {Generator<undefined, void, unknown>} Job */

const PATCH = 16;
const TILE = 4;
const PLACED = 1;
const LINKED = 2;
const EDITS_PER_BATCH = 64;
/** How far from open air a route may lead through blocks that can be broken. */
export const DIG_DEPTH = 4;
// Surveys cost as much as the first one did, so after an edit they wait and then run at a gentle pace.
const SURVEY_DELAY_TICKS = 8;
const SURVEY_INTERVAL_TICKS = 64;
const REMEASURE_DELAY_TICKS = 300;
const GENTLE_SHARE = 0.125;

/**
 * A patch is taken in tiles of 4 by 8 columns, so that nodes which are near each other lie near each other in memory.
 * @param {number} column
 */
function tiledX(column) {
  return (column & 3) | ((column >> 3) & 12);
}

/** @param {number} column */
function tiledZ(column) {
  return ((column >> 2) & 7) | ((column >> 4) & 8);
}

export class Way {
  /** @param {WaySettings} settings */
  constructor(settings) {
    this.graph = new Graph(settings);
    /** One search for monsters, which may span ticks, and one for `findPath`. */
    this.slicedSearch = new Search(this.graph);
    this.instantSearch = new Search(this.graph);
    /** @type {Field[]} */
    this.spareFields = [];
    /** @type {Field[]} */
    this.fields = [];
    /** A column's places depend on the blocks this far beyond its footprint. */
    this.margin = settings.breaks.length > 0 ? DIG_DEPTH : 0;
    this.patchesX = Math.ceil(terrain.sizeX / PATCH);
    this.patches = new Uint8Array(this.patchesX * Math.ceil(terrain.sizeZ / PATCH));
    this.focus = { x: 0, z: 0 };
    /** @type {Set<number>} */
    this.editedColumns = new Set();
    /** @type {Job | null} A flyer's graph stays empty. */
    this.building = settings.flies ? null : this.build();
    /** @type {Job | null} */
    this.repairing = null;
    /** @type {Job | null} */
    this.surveying = null;
    /** @type {Job | null} */
    this.measuring = null;
    /** @type {Regions | null} */
    this.nextRegions = null;
    /** Ticks since the first edit that the regions have not been surveyed for, and since the last edit; or -1. */
    this.regionsAge = -1;
    this.landmarksAge = -1;
    this.surveyAge = 0;
    this.wasReady = false;
  }

  isReady() {
    const { landmarks, way } = this.graph;
    if (way.flies) return true;
    const busy = this.building || this.repairing || this.surveying || this.measuring || this.editedColumns.size > 0;
    return (
      !busy && this.regionsAge < 0 && landmarks !== null && landmarks.isMeasured() && landmarks.changed.length === 0
    );
  }

  /**
   * Called when a block in a column has changed.
   * @param {number} x @param {number} z
   */
  noteEdit(x, z) {
    const { margin, graph } = this;
    for (let row = z - graph.way.cells[2] + 1 - margin; row <= z + margin; row++) {
      for (let cell = x - graph.way.cells[0] + 1 - margin; cell <= x + margin; cell++) {
        if (this.progressAt(cell, row) & PLACED) this.editedColumns.add(cell + row * terrain.sizeX);
      }
    }
  }

  /** @param {number} x @param {number} z */
  progressAt(x, z) {
    return isOnMap(x, z) ? this.patches[Math.floor(x / PATCH) + Math.floor(z / PATCH) * this.patchesX] : 0;
  }

  /** @param {Position} point Where the graph is wanted first. */
  buildAround({ x, z }) {
    this.focus = { x, z };
    this.advanceGraph();
  }

  /** Null if `most` are lent already. @param {number} most */
  lendField(most) {
    if (this.spareFields.length === 0 && this.fields.length < most) {
      this.fields.push(new Field(this.graph));
      this.returnField(this.fields[this.fields.length - 1]);
    }
    return this.spareFields.pop() || null;
  }

  /** @param {Field} field */
  returnField(field) {
    field.forgetAll();
    this.spareFields.push(field);
  }

  /** The work without which routes would be wrong or missing. */
  advanceGraph() {
    if (this.repairing === null && this.editedColumns.size > 0) this.repairing = this.repair();
    if (this.repairing && this.repairing.next().done) this.repairing = null;
    if (this.building && this.building.next().done) this.building = null;
  }

  /**
   * The work that only makes searches quicker.
   * @param {number} elapsedTicks
   */
  advanceTables(elapsedTicks) {
    if (this.building || this.repairing || this.graph.way.flies) return;
    if (this.regionsAge >= 0) this.regionsAge += elapsedTicks;
    if (this.landmarksAge >= 0) this.landmarksAge += elapsedTicks;
    const { regions, landmarks } = this.graph;
    if (landmarks && landmarks.isMeasured()) this.wasReady = true;
    if (this.wasReady) {
      allowSteps(Math.min(stepsAllowed(), GENTLE_SHARE * budget.perTick));
    }
    this.surveyAge += elapsedTicks;
    const isDue = this.regionsAge >= SURVEY_DELAY_TICKS && this.surveyAge >= SURVEY_INTERVAL_TICKS;
    if (!this.surveying && (regions === null || isDue)) this.surveying = this.survey();
    if (this.surveying && this.surveying.next().done) this.surveying = null;
    if (this.graph.regions === null) return;
    if (!this.measuring) this.measuring = this.chooseMeasuring(this.graph.regions);
    if (this.measuring && this.measuring.next().done) this.measuring = null;
  }

  /** @param {Regions} regions */
  chooseMeasuring(regions) {
    const { graph } = this;
    if (graph.landmarks === null) graph.landmarks = new Landmarks(graph);
    if (!graph.landmarks.isMeasured() || this.landmarksAge >= REMEASURE_DELAY_TICKS) {
      this.landmarksAge = -1;
      return graph.landmarks.measure(regions);
    }
    return graph.landmarks.changed.length > 0 ? graph.landmarks.mend() : null;
  }

  /** @returns {Job} */
  *survey() {
    this.surveyAge = this.graph.regions === null ? SURVEY_INTERVAL_TICKS : 0;
    this.regionsAge = -1;
    this.nextRegions = new Regions(this.graph);
    yield* this.nextRegions.survey();
    this.graph.regions = this.nextRegions;
    this.nextRegions = null;
  }

  /**
   * Patch by patch, nearest to the monsters first, so that they can start before a large map is done.
   * @returns {Job}
   */
  *build() {
    const { graph, patches, patchesX } = this;
    /** @type {number[]} */
    const added = [];
    for (let left = patches.length; left > 0; left--) {
      while (stepsAllowed() <= 0) yield;
      const patch = this.nearestUnlinkedPatch();
      const lowX = (patch % patchesX) * PATCH;
      const lowZ = Math.floor(patch / patchesX) * PATCH;
      for (let z = lowZ - PATCH; z <= lowZ + PATCH; z += PATCH) {
        for (let x = lowX - PATCH; x <= lowX + PATCH; x += PATCH) {
          if (!isOnMap(x, z) || this.progressAt(x, z) & PLACED) continue;
          patches[x / PATCH + (z / PATCH) * patchesX] |= PLACED;
          for (let run = 0; run < PATCH * PATCH; run += TILE) {
            while (!this.placeRow(x + tiledX(run), TILE, z + tiledZ(run), added)) yield;
          }
          added.length = 0;
        }
      }
      patches[patch] |= LINKED;
      for (let column = 0; column < PATCH * PATCH; column++) {
        while (stepsAllowed() <= 0) yield;
        this.linkColumn(lowX + tiledX(column), lowZ + tiledZ(column), null);
      }
      graph.version++;
    }
    graph.trim();
  }

  nearestUnlinkedPatch() {
    const { patches, patchesX, focus } = this;
    const focusX = focus.x / PATCH - 0.5;
    const focusZ = focus.z / PATCH - 0.5;
    let nearest = 0;
    let least = Infinity;
    for (let patch = 0; patch < patches.length; patch++) {
      if (patches[patch] & LINKED) continue;
      const distance = Math.abs((patch % patchesX) - focusX) + Math.abs(Math.floor(patch / patchesX) - focusZ);
      if (distance >= least) continue;
      least = distance;
      nearest = patch;
    }
    spendSteps(Math.min(100, patches.length / 50));
    return nearest;
  }

  /**
   * Places a row of columns. Returns false if the budget ran out first; a second call does little over again.
   * @param {number} lowX @param {number} length @param {number} z @param {number[]} changed
   */
  placeRow(lowX, length, z, changed) {
    const { margin, graph } = this;
    for (let row = z - margin; row < z + graph.way.cells[2] + margin; row++) {
      for (let x = lowX - margin; x < lowX + length - 1 + graph.way.cells[0] + margin; x++) {
        if (stepsAllowed() <= 0) return false;
        if (isOnMap(x, row)) spendSteps(readColumn(x, row));
      }
    }
    for (let x = lowX; x < lowX + length && isOnMap(x, z); x++) {
      if (stepsAllowed() <= 0) return false;
      placeColumn(graph, x, z, changed);
    }
    return true;
  }

  /** @param {number} x @param {number} z @param {number[] | null} changed */
  linkColumn(x, z, changed) {
    const { graph } = this;
    for (let node = graph.lowestAt(x, z); node >= 0; node = graph.nodeAbove[node]) {
      if (linkNode(graph, node) && changed) changed.push(node);
    }
  }

  /** @returns {Job} */
  *repair() {
    const { graph, editedColumns } = this;
    const { sizeX } = terrain;
    const span = graph.way.leap + 1;
    while (editedColumns.size > 0) {
      /** @type {number[]} */
      const changed = [];
      /** @type {Set<number>} */
      const unlinked = new Set();
      let placed = 0;
      for (const column of editedColumns) {
        const x = column % sizeX;
        const z = Math.floor(column / sizeX);
        while (!this.placeRow(x, 1, z, changed)) yield;
        editedColumns.delete(column);
        for (let dz = -span; dz <= span; dz++) {
          const width = dz === 0 ? span : Math.abs(dz) === 1 ? 1 : 0;
          for (let dx = -width; dx <= width; dx++) {
            if (this.progressAt(x + dx, z + dz) & LINKED) unlinked.add(column + dx + dz * sizeX);
          }
        }
        spendSteps(2 * span);
        if (++placed === EDITS_PER_BATCH) break;
      }
      if (changed.length > 0) graph.version++;
      for (const column of unlinked) {
        while (stepsAllowed() <= 0) yield;
        this.linkColumn(column % sizeX, Math.floor(column / sizeX), changed);
      }
      for (const node of new Set(changed)) {
        while (stepsAllowed() <= 0) yield;
        this.announce(node);
      }
    }
  }

  /**
   * Tells the tables about a changed node. Only now does no link lead to a removed one, so its number can be reused.
   * @param {number} node
   */
  announce(node) {
    const { graph } = this;
    graph.version++;
    spendSteps(1);
    if (graph.regions || this.nextRegions) this.regionsAge = Math.max(this.regionsAge, 0);
    if (graph.landmarks) this.landmarksAge = 0;
    if (graph.flags[node] & REMOVED) {
      graph.spareNodes.push(node);
      return;
    }
    if (graph.regions) graph.regions.update(node);
    if (this.nextRegions) this.nextRegions.update(node);
    if (graph.landmarks) graph.landmarks.update(node);
  }
}
