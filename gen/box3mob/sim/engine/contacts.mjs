// Contacts as scripts get them: lists one step older than positions, and events a pass later still.
import { faceSign } from "./body.mjs";
import { ID_MASK } from "./facts.mjs";

/** @import {Touches} from "./body.mjs" */
/** @import {EntityRecord} from "./record.mjs" */

/** A vector along a face's normal. @param {number} face @param {number} length */
const along = (face, length) => [0, 1, 2].map((axis) => (axis === face >> 1 ? faceSign(face) * length : 0));

/** @param {Touches} touches */
const blocksOf = (touches) => touches.blocks.slice(0, touches.blockCount);

export class ContactLists {
  /** @param {EntityRecord} record */
  constructor(record) {
    const { sim } = record;
    this.record = record;
    this.force = sim.vector([0, 0, 0]);
    /** @type {any[]} */
    this.entities = new sim.realm.Array();
    /** @type {any[]} */
    this.voxels = new sim.realm.Array();
    /** @type {any[]} */
    this.fluids = new sim.realm.Array();
    this.refresh();
  }

  /** Arrays and their items are reused, as in Box3. */
  refresh() {
    const { sim, body } = this.record;
    const touches = body.earlierTouches;
    this.force.set(0, 0, 0);
    /** @param {any[]} list @param {number} i @param {{face: number, force: number}} contact */
    const itemFor = (list, i, { face, force }) => {
      list[i] ??= { force: sim.vector([0, 0, 0]), axis: sim.vector([0, 0, 0]) };
      this.force.addEq(list[i].force.set(...along(face, force)));
      return list[i];
    };
    this.voxels.length = touches.blockCount;
    for (const [i, contact] of blocksOf(touches).entries()) {
      const { x, y, z, value, face } = contact;
      const item = Object.assign(itemFor(this.voxels, i, contact), { x, y, z, voxel: value & ID_MASK });
      // Box3's bug: the sign goes into axis[0], axis[1] and axis[2], and x, y and z stay zero.
      Object.assign(item.axis, along(face, 1));
    }
    this.entities.length = touches.bodies.length;
    for (const [i, contact] of touches.bodies.entries()) {
      const item = itemFor(this.entities, i, contact);
      item.other = contact.other.owner.entity;
      item.axis.set(...along(contact.face, 1));
    }
    this.fluids.length = touches.fluid ? 1 : 0;
    if (touches.fluid) {
      this.fluids[0] = Object.assign(this.fluids[0] ?? {}, { voxel: touches.fluid, volume: touches.submerged });
    }
  }
}

export const CONTACT_EVENTS = [
  "VoxelContact",
  "VoxelSeparate",
  "EntityContact",
  "EntitySeparate",
  "FluidEnter",
  "FluidLeave",
];

/** Raises the events for what changed in the step just taken. @param {EntityRecord} record */
export function raiseContactEvents(record) {
  const { sim, body, entity, events } = record;
  /** @param {string} name */
  const isHeard = (name) => sim.events.hears(name) || events.hears(name);
  /** @param {string} name @param {object} fields */
  const raise = (name, fields) => sim.raise(name, events, { entity, ...fields }, sim.tick + 1);
  /** @param {{face: number, force: number}} contact */
  const push = ({ face, force }) => ({ axis: sim.vector(along(face, 1)), force: sim.vector(along(face, force)) });
  /** Raises for what is in one step and not in the other. @param {Touches} has @param {Touches} lacks @param {number} parity */
  const raiseDifference = (has, lacks, parity) => {
    const [voxelEvent, entityEvent, fluidEvent] = CONTACT_EVENTS.filter((_, i) => i % 2 === parity);
    for (const contact of isHeard(voxelEvent) ? blocksOf(has) : []) {
      const { x, y, z, value } = contact;
      if (blocksOf(lacks).some((other) => other.x === x && other.y === y && other.z === z)) continue;
      raise(voxelEvent, { x, y, z, voxel: value & ID_MASK, ...push(contact) });
    }
    for (const contact of isHeard(entityEvent) ? has.bodies : []) {
      if (lacks.bodies.some(({ other }) => other === contact.other)) continue;
      raise(entityEvent, { other: contact.other.owner.entity, ...push(contact) });
    }
    if (has.fluid && has.fluid !== lacks.fluid) raise(fluidEvent, { voxel: has.fluid });
  };
  raiseDifference(body.earlierTouches, body.touches, 1);
  raiseDifference(body.touches, body.earlierTouches, 0);
}
