// Items go where the engine says. A move that takes no time is shown as a short glide, so that the eye can follow it.
import { type Frame, STRIDE, wholeNumbers } from "../engine/frame";
import type { Vec } from "../engine/messages";
import { type Block, type Diagram, shiftOf } from "../model/diagram";
import { seating } from "../model/sizes";
import { ITEM_COLORS } from "./colors";
import type { Painter } from "./painter";

const GLIDE_SECONDS = 0.11;
const TEXT_KINDS = 16;

/** Plain fields, since there may be tens of thousands of these. */
export class Sprite {
  x = 0;
  y = 0;
  z = 0;
  /** How far it still is from there. */
  lagX = 0;
  lagY = 0;
  lagZ = 0;
  heading = 0;
  length = 0.5;
  width = 0.5;
  height = 0.5;
  color = 0;
  holder = -1;
  seen = 0;

  moveTo(x: number, y: number, z: number, glides: boolean) {
    if (glides) {
      this.lagX += this.x - x;
      this.lagY += this.y - y;
      this.lagZ += this.z - z;
    }
    this.x = x;
    this.y = y;
    this.z = z;
  }

  get place(): Vec {
    return [this.x + this.lagX, this.y + this.lagY, this.z + this.lagZ + this.height / 2];
  }
}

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

export class Items {
  readonly sprites = new Map<number, Sprite>();
  private leaving: Sprite[] = [];
  private shifts: (Vec | undefined)[] = [];
  private seats: (((rank: number) => Vec) | undefined)[] = [];
  /** By holder: whether items jump from place to place inside it, as in a queue. */
  private jumpy: boolean[] = [];
  private tops: (Vec | undefined)[] = [];
  private readonly textKinds = new Map<number, number>();
  private round = 0;

  setDiagram({ byIndex }: Diagram) {
    this.shifts = byIndex.map((block) => (block?.info ? shiftOf(block) : undefined));
    this.seats = byIndex.map((block) => block && seatsOf(block));
    this.jumpy = byIndex.map((block) => !block?.info?.moves && !block?.info?.tracks.length);
    this.tops = byIndex.map((block) => block && [block.position[0], block.position[1], block.position[2] + 0.3]);
  }

  clear() {
    this.sprites.clear();
    this.textKinds.clear();
    this.leaving = [];
  }

  update({ items, arrivals }: Frame, smooth: boolean) {
    const [ids, arrived] = [wholeNumbers(items), wholeNumbers(arrivals)];
    const [firstStop, lastStop] = [new Map<number, number>(), new Map<number, number>()];
    for (let at = 0; smooth && at < arrivals.length; at += STRIDE.arrivals) {
      if (!firstStop.has(arrived[at])) firstStop.set(arrived[at], arrivals[at + 1]);
      lastStop.set(arrived[at], arrivals[at + 1]);
    }
    const round = ++this.round;
    let [shown, rank] = [0, 0];
    for (let at = 0; at < items.length; at += STRIDE.items) {
      const holder = items[at + 1];
      const shift = this.shifts[holder];
      if (!shift) continue;
      let sprite = this.sprites.get(ids[at]);
      let glides = smooth;
      if (!sprite) {
        sprite = new Sprite();
        this.sprites.set(ids[at], sprite);
        const origin = this.tops[firstStop.get(ids[at]) ?? -1];
        if (origin) sprite.moveTo(...origin, false);
        glides = origin !== undefined;
      }
      glides &&= sprite.holder !== holder || this.jumpy[holder];
      rank = holder === items[at + 1 - STRIDE.items] ? rank + 1 : 0;
      const seat = this.seats[holder]?.(rank);
      if (seat) sprite.moveTo(seat[0], seat[1], seat[2], glides);
      else sprite.moveTo(items[at + 2] + shift[0], items[at + 3] + shift[1], items[at + 4] + shift[2], glides);
      sprite.heading = items[at + 5];
      sprite.length = items[at + 6];
      sprite.width = items[at + 7];
      sprite.height = items[at + 8];
      sprite.color = this.colorOf(items[at + 9]);
      sprite.holder = holder;
      sprite.seen = round;
      shown++;
    }
    if (shown < this.sprites.size) this.dropUnseen(lastStop);
  }

  private dropUnseen(lastStop: Map<number, number>) {
    for (const [id, sprite] of this.sprites) {
      if (sprite.seen === this.round) continue;
      this.sprites.delete(id);
      const end = this.tops[lastStop.get(id) ?? -1];
      if (!end) continue;
      sprite.moveTo(...end, true);
      this.leaving.push(sprite);
    }
  }

  private colorOf(kind: number) {
    if (kind >= TEXT_KINDS && !this.textKinds.has(kind)) this.textKinds.set(kind, this.textKinds.size);
    return ITEM_COLORS[(kind < TEXT_KINDS ? kind : (this.textKinds.get(kind) as number)) % ITEM_COLORS.length];
  }

  /** Gives whether any is still gliding. */
  paint(painter: Painter, seconds: number): boolean {
    const keep = Math.exp(-seconds / GLIDE_SECONDS);
    const solid = this.sprites.size > 1000 ? "box" : "soft";
    let gliding = false;
    const paintOne = (sprite: Sprite) => {
      const moving = Math.abs(sprite.lagX) + Math.abs(sprite.lagY) + Math.abs(sprite.lagZ) > 0.02;
      const factor = moving ? keep : 0;
      gliding ||= moving;
      sprite.lagX *= factor;
      sprite.lagY *= factor;
      sprite.lagZ *= factor;
      const x = sprite.x + sprite.lagX;
      const y = sprite.y + sprite.lagY;
      const z = sprite.z + sprite.lagZ;
      painter.put(
        solid,
        sprite.color,
        x,
        y,
        z,
        sprite.length * 0.92,
        sprite.width * 0.92,
        sprite.height,
        sprite.heading,
      );
    };
    painter.at([0, 0, 0]);
    this.sprites.forEach(paintOne);
    this.leaving = this.leaving.filter(({ lagX, lagY }) => Math.hypot(lagX, lagY) > 0.15);
    this.leaving.forEach(paintOne);
    return gliding;
  }
}
