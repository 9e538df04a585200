// Items go where the engine says. A move that takes no time is shown as a short glide, so that the eye can follow it.
// There may be tens of thousands, so they are rows of numbers and not objects.
import { type Frame, STRIDE, wholeNumbers } from "../engine/frame";
import type { Vec } from "../engine/messages";
import { type Block, type Diagram, shiftOf } from "../model/diagram";
import { seating } from "../model/sizes";
import { ITEM_COLORS } from "./colors";
import type { Painter } from "./painter";

const GLIDE_SECONDS = 0.11;
const TEXT_KINDS = 16;
const MOST_ROUNDED = 1000;

/** The columns of a row. The place and the lag, which is how far the item still is from there, take three each. */
const [PLACE, LAG, HEADING, LENGTH, WIDTH, HEIGHT, COLOR, HOLDER, ROW] = [0, 3, 6, 7, 8, 9, 10, 11, 12];

/** Where an element has the studio's size, its items have the studio's places too. */
function seatsOf({ info, type, declared, size, position, rotation }: Block) {
  if (!info?.plain || !type || declared.hasSize || info.moves) return undefined;
  const seat = seating(type, size, info.places);
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((rotation[2] * Math.PI) / 180));
  const seats: Vec[] = [];
  return (rank: number) => {
    if (!seats[rank]) {
      const [x, y, z] = seat(rank);
      seats[rank] = [position[0] + x * cos - y * sin, position[1] + x * sin + y * cos, position[2] + z];
    }
    return seats[rank];
  };
}

function holderOf(block: Block) {
  return {
    shift: shiftOf(block),
    seats: seatsOf(block),
    /** Whether items jump from place to place inside it, as in a queue. */
    jumpy: !block.info?.moves && !block.info?.tracks.length,
    top: [block.position[0], block.position[1], block.position[2] + 0.3] as Vec,
  };
}

/** The items of one frame, with a hash table from id to row. Its memory is used again for later frames. */
class Rows {
  count = 0;
  numbers = new Float32Array();
  ids = new Uint32Array();
  /** A row plus one, or 0. */
  private slots = new Int32Array(1);

  reset(room: number) {
    this.count = 0;
    this.slots.fill(0);
    if (room <= this.ids.length) return;
    const size = 2 ** Math.ceil(Math.log2(room));
    [this.numbers, this.ids] = [new Float32Array(size * ROW), new Uint32Array(size)];
    this.slots = new Int32Array(2 * size);
  }

  /** Gives where its numbers start. */
  add(id: number) {
    this.ids[this.count] = id;
    this.slots[this.slotOf(id)] = ++this.count;
    return (this.count - 1) * ROW;
  }

  /** Gives where its numbers start, or less than 0. */
  find(id: number) {
    return (this.slots[this.slotOf(id)] - 1) * ROW;
  }

  private slotOf(id: number) {
    const { slots, ids } = this;
    let slot = (Math.imul(id, 0x9e3779b1) >>> 8) & (slots.length - 1);
    while (slots[slot] !== 0 && ids[slots[slot] - 1] !== id) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }
}

function glideTo(row: Float32Array, place: Vec) {
  for (let axis = 0; axis < 3; axis++) row[LAG + axis] += row[PLACE + axis] - place[axis];
  row.set(place, PLACE);
  return row;
}

/** Gives whether it is still gliding. */
function paintRow(painter: Painter, solid: "box" | "soft", row: Float32Array, at: number, keep: number) {
  const gliding = Math.abs(row[at + LAG]) + Math.abs(row[at + LAG + 1]) + Math.abs(row[at + LAG + 2]) > 0.02;
  for (let axis = 0; axis < 3; axis++) row[at + LAG + axis] *= gliding ? keep : 0;
  const x = row[at + PLACE] + row[at + LAG];
  const y = row[at + PLACE + 1] + row[at + LAG + 1];
  const z = row[at + PLACE + 2] + row[at + LAG + 2];
  const length = row[at + LENGTH] * 0.92;
  const width = row[at + WIDTH] * 0.92;
  painter.put(solid, row[at + COLOR] | 0, x, y, z, length, width, row[at + HEIGHT], row[at + HEADING]);
  return gliding;
}

export class Items {
  private rows = new Rows();
  private earlier = new Rows();
  /** Those that are gone, on their way to where they ended. */
  private leaving: Float32Array[] = [];
  private holders: (ReturnType<typeof holderOf> | undefined)[] = [];
  private readonly textKinds = new Map<number, number>();

  get ids() {
    return this.rows.ids.subarray(0, this.rows.count);
  }

  /** Where its middle is drawn, if it is on show. */
  locate(id: number) {
    const at = this.rows.find(id);
    if (at < 0) return undefined;
    const row = this.rows.numbers.subarray(at);
    const [x, y, z] = [0, 1, 2].map((axis) => row[PLACE + axis] + row[LAG + axis]);
    return { place: [x, y, z + row[HEIGHT] / 2] as Vec, length: row[LENGTH] };
  }

  setDiagram({ byIndex }: Diagram) {
    this.holders = Array.from(byIndex, (block) => (block?.info ? holderOf(block) : undefined));
  }

  clear() {
    this.rows.reset(0);
    this.textKinds.clear();
    this.leaving = [];
  }

  update({ items, arrivals }: Frame, smooth: boolean) {
    [this.rows, this.earlier] = [this.earlier, this.rows];
    this.read(items, smooth);
    if (smooth) this.followArrivals(arrivals);
  }

  private read(items: Float32Array, smooth: boolean) {
    const { rows, earlier, holders } = this;
    rows.reset(items.length / STRIDE.items);
    const [ids, now, before] = [wholeNumbers(items), rows.numbers, earlier.numbers];
    for (let from = 0, rank = 0, last = -1; from < items.length; from += STRIDE.items) {
      const index = items[from + 1] | 0;
      const holder = holders[index];
      if (!holder) continue;
      rank = index === last ? rank + 1 : 0;
      last = index;
      const seat = holder.seats?.(rank);
      const at = rows.add(ids[from]);
      const was = earlier.find(ids[from]);
      const glides = smooth && was >= 0 && (holder.jumpy || before[was + HOLDER] !== index);
      for (let axis = 0; axis < 3; axis++) {
        const place = seat ? seat[axis] : items[from + 2 + axis] + holder.shift[axis];
        const lag = was < 0 ? 0 : before[was + LAG + axis];
        now[at + PLACE + axis] = place;
        now[at + LAG + axis] = glides ? lag + before[was + PLACE + axis] - place : lag;
      }
      for (let column = 0; column < 4; column++) now[at + HEADING + column] = items[from + 5 + column];
      now[at + COLOR] = this.colorOf(items[from + 9] | 0);
      now[at + HOLDER] = index;
    }
  }

  /** A new item comes from the first element that it entered, and one that is gone goes to the last. */
  private followArrivals(arrivals: Float32Array) {
    const { rows, earlier, holders } = this;
    const ids = wholeNumbers(arrivals);
    const stops = new Map<number, number>();
    for (let at = 0; at < arrivals.length; at += STRIDE.arrivals) {
      if (!stops.has(ids[at]) || earlier.find(ids[at]) >= 0) stops.set(ids[at], arrivals[at + 1]);
    }
    stops.forEach((stop, id) => {
      const [top, at, was] = [holders[stop]?.top, rows.find(id), earlier.find(id)];
      if (!top) return;
      if (at < 0 && was >= 0) this.leaving.push(glideTo(earlier.numbers.slice(was, was + ROW), top));
      for (let axis = 0; at >= 0 && was < 0 && axis < 3; axis++) {
        rows.numbers[at + LAG + axis] = top[axis] - rows.numbers[at + PLACE + axis];
      }
    });
  }

  private colorOf(kind: number) {
    if (kind >= TEXT_KINDS && !this.textKinds.has(kind)) this.textKinds.set(kind, this.textKinds.size);
    return ITEM_COLORS[(kind < TEXT_KINDS ? kind : (this.textKinds.get(kind) as number)) % ITEM_COLORS.length];
  }

  /** Gives whether any is still gliding. */
  paint(painter: Painter, seconds: number): boolean {
    const { count, numbers } = this.rows;
    const keep = Math.exp(-seconds / GLIDE_SECONDS);
    const solid = count > MOST_ROUNDED ? "box" : "soft";
    let gliding = false;
    for (let at = 0; at < count * ROW; at += ROW) gliding = paintRow(painter, solid, numbers, at, keep) || gliding;
    this.leaving = this.leaving.filter((row) => Math.hypot(row[LAG], row[LAG + 1]) > 0.15);
    for (const row of this.leaving) paintRow(painter, solid, row, 0, keep);
    return gliding || this.leaving.length > 0;
  }
}
