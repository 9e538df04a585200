// The default look of each type. A shape is painted in its element's frame: x is forward, and z is up.
// Items stand on top of an element, or on the floor of a queue, so the middle of a deck stays clear.
import type { Block } from "../model/diagram";
import { AMBER, BLUE, GREEN, INK, SHELL, STEEL, stateColor, VIOLET } from "./colors";
import type { Painter } from "./painter";
import { CONTINUOUS_SHAPES } from "./shapes-continuous";

export interface Reading {
  state: string;
  value: number;
  share: number;
}

export interface Shape {
  /** `color` is the model's choice, if it makes one. */
  body(painter: Painter, block: Block, color?: number): void;
  /** What changes during a run. */
  live?(painter: Painter, block: Block, reading: Reading): void;
}

const SIDES = [-1, 1];
const SKIN = 0xf0c9a4;

function portal(p: Painter, color: number, x: number, width: number, z: number, depth: number, height: number) {
  for (const side of SIDES) p.put("soft", color, x, side * (width / 2 - 0.08), z, depth, 0.16, height);
  p.put("soft", color, x, 0, z + height - 0.04, depth + 0.02, width + 0.02, 0.2);
}

function person(p: Painter, color: number, x: number, y: number, z: number, height: number) {
  const unit = height / 1.7;
  for (const side of SIDES) {
    p.put("drum", INK, x, y + side * 0.11 * unit, z, 0.19 * unit, 0.19 * unit, 0.72 * unit);
    p.put(
      "drum",
      color,
      x + 0.03 * unit,
      y + side * 0.3 * unit,
      z + 0.72 * unit,
      0.14 * unit,
      0.14 * unit,
      0.55 * unit,
    );
  }
  p.put("soft", color, x, y, z + 0.68 * unit, 0.32 * unit, 0.48 * unit, 0.64 * unit);
  p.put("ball", SKIN, x, y, z + 1.32 * unit, 0.34 * unit, 0.34 * unit, 0.34 * unit);
  p.put("ball", 0xffd23f, x + 0.01, y, z + 1.48 * unit, 0.38 * unit, 0.37 * unit, 0.23 * unit);
}

function gateway(accent: number, end: number): Shape {
  return {
    body(p, { size: [l, w, h] }, color = accent) {
      p.put("soft", SHELL, 0, 0, 0, l, w, h);
      p.put("box", color, 0, 0, 0, l + 0.03, w + 0.03, 0.1);
      portal(p, color, end * (l / 2 - 0.2), w, h, 0.4, 0.85);
      p.put("box", INK, end * (l / 2 - 0.15), 0, h, 0.12, w - 0.3, 0.82);
      p.put("arrow", color, -end * 0.2 - 0.05, 0, h, 0.62, 0.7, 0.02);
    },
  };
}

const queue: Shape = {
  body(p, { size: [l, w, h] }, color = AMBER) {
    p.put("box", 0xfdebc8, 0, 0, 0, l, w, 0.06);
    for (const side of SIDES) {
      p.put("box", color, 0, (side * w) / 2, 0, l + 0.06, 0.08, Math.min(h, 0.2));
      for (const end of SIDES)
        p.put("drum", color, (end * l) / 2, (side * w) / 2, 0, 0.14, 0.14, Math.min(h, 0.5) + 0.12);
    }
  },
};

const machine: Shape = {
  body(p, { size: [l, w, h] }, color = BLUE) {
    p.put("box", INK, 0, 0, 0, l - 0.12, w - 0.12, 0.1);
    p.put("soft", SHELL, 0, 0, 0.08, l, w, Math.max(0.05, h - 0.1));
    p.put("box", 0x4a566b, 0, 0, h - 0.03, l - 0.2, w - 0.5, 0.03);
    p.put("soft", color, 0, w / 2 - 0.16, h - 0.04, l * 0.62, 0.32, 1);
    p.put("soft", color, 0, w / 2 - 0.4, h + 0.76, l * 0.4, 0.62, 0.22);
    p.put("drum", STEEL, 0, w / 2 - 0.56, h + 0.6, 0.14, 0.14, 0.18);
    p.put("drum", STEEL, l * 0.22, w / 2 - 0.16, h + 0.95, 0.06, 0.06, 0.16);
  },
  live(p, { size: [l, w, h] }, { state }) {
    const color = stateColor(state);
    p.put("box", color, 0, 0, h * 0.42, l + 0.05, w + 0.05, h * 0.24);
    p.put("drum", color, l * 0.22, w / 2 - 0.16, h + 1.08, 0.22, 0.22, 0.24);
  },
};

const tunnel: Shape = {
  body(p, { size: [l, w, h] }, color = VIOLET) {
    p.put("soft", SHELL, 0, 0, 0, l, w, h);
    p.put("box", color, 0, 0, 0, l + 0.03, w + 0.03, 0.1);
    p.put("box", 0x4a566b, 0, 0, h - 0.02, l - 0.1, w - 0.5, 0.03);
    for (const end of SIDES) portal(p, color, end * (l / 2 - 0.1), w, h, 0.14, 0.72);
    p.put("glassBox", color, 0, 0, h, l - 0.2, w - 0.1, 0.8);
  },
};

const crew: Shape = {
  body(p, { size: [l, w, h] }, color = 0xe65c80) {
    p.put("drum", SHELL, 0, 0, 0.08, l - 0.16, w - 0.16, 0.04);
    for (const side of SIDES) person(p, color, side * l * 0.18, side * w * 0.14, 0.12, h);
  },
  live: (p, { size: [l, w] }, { state }) => p.put("drum", stateColor(state), 0, 0, 0, l, w, 0.1),
};

const operator: Shape = {
  body: (p, { size }, color = 0xff8a34) => person(p, color, 0, 0, 0, size[2]),
  live: (p, _, { state }) => p.put("drum", stateColor(state), 0, 0, 0, 0.85, 0.85, 0.03),
};

const cart: Shape = {
  body(p, { size: [l, w, h] }, color = AMBER) {
    p.put("soft", color, 0, 0, h * 0.18, l, w, h * 0.76);
    p.put("box", INK, 0, 0, h * 0.9, l * 0.8, w * 0.8, h * 0.1);
    for (const end of SIDES) p.put("wheel", INK, end * l * 0.3, 0, 0, h * 0.6, w + 0.06, h * 0.6);
  },
  live: (p, { size: [l, w, h] }, { state }) =>
    p.put("box", stateColor(state), l / 2, 0, h * 0.45, 0.08, w * 0.7, h * 0.3),
};

const forklift: Shape = {
  body(p, { size: [l, w, h] }, color = AMBER) {
    const wheel = h * 0.28;
    p.put("soft", color, -l * 0.14, 0, h * 0.1, l * 0.72, w * 0.9, h * 0.34);
    p.put("soft", INK, -l * 0.42, 0, h * 0.14, l * 0.2, w * 0.94, h * 0.4);
    p.put("soft", INK, -l * 0.18, 0, h * 0.42, l * 0.18, w * 0.45, h * 0.22);
    p.put("box", color, -l * 0.1, 0, h * 0.95, l * 0.5, w * 0.8, 0.06);
    for (const x of [-0.32, 0.08]) p.put("wheel", INK, l * x, 0, 0, wheel, w, wheel);
    for (const side of SIDES) {
      for (const x of [-0.32, 0.12]) p.put("box", INK, l * x, side * w * 0.36, h * 0.4, 0.05, 0.05, h * 0.56);
      p.put("box", STEEL, l * 0.25, side * w * 0.25, 0.05, 0.08, 0.08, h * 1.05);
      p.put("box", STEEL, l * 0.5, side * w * 0.2, 0.08, l * 0.5, 0.09, 0.04);
    }
  },
  live: (p, { size: [l, , h] }, { state }) =>
    p.put("drum", stateColor(state), -l * 0.22, 0, h * 0.95, 0.24, 0.24, 0.22),
};

const rack: Shape = {
  body(p, { size: [l, w, h], info }, color = BLUE) {
    const [bays, levels] = [Math.min(info?.bays || 4, 200), Math.min(info?.levels || 3, 40)];
    for (const y of [-w / 2, w / 2]) {
      for (let bay = 0; bay <= bays; bay++) p.put("box", color, l * (bay / bays - 0.5), y, 0, 0.1, 0.1, h);
      for (let level = 1; level <= levels; level++)
        p.put("box", 0xff8a34, 0, y, (h * level) / levels - 0.1, l, 0.06, 0.1);
    }
    for (let level = 0; level < levels; level++) {
      p.put("glassBox", STEEL, 0, 0, Math.max(0, (h * level) / levels - 0.03), l, w, 0.03);
    }
  },
};

const mast: Shape = {
  body(p, { size: [l, w, h] }, color = 0xe65c80) {
    p.put("soft", SHELL, 0, 0, 0, l * 0.6, w * 0.6, h * 0.4);
    p.put("cone", STEEL, 0, 0, h * 0.4, l * 0.25, w * 0.25, h);
    p.put("ball", color, 0, 0, h * 1.25, 0.3, 0.3, 0.3);
  },
};

const building: Shape = {
  body(p, { size: [l, w, h] }, color = BLUE) {
    p.put("soft", SHELL, 0, 0, 0, l, w, h);
    p.put("soft", color, 0, 0, h - 0.1, l + 0.12, w + 0.12, 0.18);
    for (const x of [-0.3, 0, 0.3]) {
      p.put("box", 0x9cc3f5, l * x, 0, h * 0.42, l * 0.2, w + 0.03, h * 0.3);
      p.put("box", 0xcfe0fb, l * x, 0, h + 0.08, l * 0.14, w * 0.7, 0.08);
    }
  },
};

const cabinet: Shape = {
  body(p, { size: [l, w, h] }, color = STEEL) {
    p.put("soft", SHELL, 0, 0, 0, l, w, h * 0.8);
    p.put("soft", color, 0, 0, h * 0.75, l * 0.8, w * 0.8, h * 0.25);
  },
};

const onlyTracks: Shape = { body() {} };
const [source, sink] = [gateway(GREEN, -1), gateway(0x596579, 1)];
const BY_TYPE = new Map<string, Shape>([
  ...CONTINUOUS_SHAPES,
  ["resource", crew],
  ["rack", rack],
  ["dispatcher", mast],
]);

/** Types that are not known here, such as those of plug-ins, go by their traits. */
export function shapeOf({ declared, type, info, members, size }: Block): Shape {
  const known = BY_TYPE.get(declared.type);
  if (members) return building;
  if (info?.tracks.length) return onlyTracks;
  if (known || !type) return known ?? cabinet;
  const { creates, ends, buffers, works, holds, carries, steps, signals } = type.traits;
  if (carries) return declared.kind === "operator" ? operator : size[2] < 0.9 ? cart : forklift;
  if (creates) return source;
  if (ends) return sink;
  if (buffers) return queue;
  if (holds) return works ? machine : tunnel;
  return BY_TYPE.get(steps ? "stepper" : signals ? "aggregate" : "") ?? cabinet;
}
