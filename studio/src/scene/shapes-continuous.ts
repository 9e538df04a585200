// The default looks of aggregates, stepped elements and water.
import { INK, RED, SHELL, STEEL, stateColor, VIOLET, WATER } from "./colors";
import type { Shape } from "./shapes";

const GRASS = 0x8fce7d;
const CONCRETE = 0xc9d0dc;

const tank: Shape = {
  body(p, { size: [l, w, h] }, color = STEEL) {
    p.put("drum", color, 0, 0, 0, l, w, 0.16);
    p.put("glassDrum", 0xbcd7f2, 0, 0, 0.16, l - 0.08, w - 0.08, h - 0.16);
    for (const side of [-1, 1]) p.put("box", color, side * (l / 2 - 0.03), 0, 0, 0.08, 0.14, h);
    p.put("box", color, 0, 0, h, l + 0.02, 0.14, 0.07);
  },
  live(p, { size: [l, w, h] }, { share, state }) {
    p.put("drum", WATER, 0, 0, 0.16, l - 0.18, w - 0.18, 0.02 + share * (h - 0.26));
    if (stateColor(state) === RED) p.put("ball", RED, 0, 0, h, 0.3, 0.3, 0.3);
  },
};

const beacon: Shape = {
  body(p, { size: [l, w, h] }, color = VIOLET) {
    p.put("drum", SHELL, 0, 0, 0, l, w, 0.16);
    p.put("cone", STEEL, 0, 0, 0.16, l * 0.4, w * 0.4, h * 0.8);
    p.put("ball", color, 0, 0, h * 0.7, 0.42, 0.42, 0.42);
    p.put("glassDrum", color, 0, 0, h * 0.7 + 0.17, l * 0.8, w * 0.8, 0.08);
  },
};

const stairs: Shape = {
  body(p, { size: [l, w, h] }, color = VIOLET) {
    p.put("soft", SHELL, 0, 0, 0, l, w, 0.16);
    for (const step of [0, 1, 2])
      p.put("soft", color, (step - 1) * l * 0.28, 0, 0.14, l * 0.26, w * 0.75, (h * (step + 1)) / 3.4);
  },
};

const discs: Shape = {
  body(p, { size: [l, w, h] }, color = 0x64748b) {
    p.put("drum", color, 0, 0, 0, l * 0.8, w * 0.8, h * 0.9);
    for (const level of [0, 1, 2]) p.put("drum", SHELL, 0, 0, h * (0.06 + level * 0.32), l * 0.9, w * 0.9, h * 0.23);
    p.put("drum", WATER, 0, 0, h * 0.93, l * 0.5, w * 0.5, 0.03);
  },
};

const catchment: Shape = {
  body(p, { size: [l, w, h] }, color = GRASS) {
    p.put("soft", color, 0, 0, 0, l, w, 0.22);
    for (const [x, y, scale] of [
      [-0.26, 0.2, 1],
      [0.08, 0.27, 0.72],
      [-0.3, -0.25, 0.6],
    ]) {
      p.put("cone", 0x5aa86a, l * x, w * y, 0.2, l * 0.46 * scale, w * 0.58 * scale, h * scale);
    }
    for (const [x, y] of [
      [0.3, 0.3],
      [0.4, 0.2],
      [0.08, -0.36],
      [0.3, -0.32],
    ]) {
      p.put("cone", 0x2f8a57, l * x, w * y, 0.2, 0.26, 0.26, 0.48);
    }
  },
  live(p, { size: [l, w] }, { share }) {
    const width = 0.12 + 0.4 * Math.sqrt(share);
    p.bar(WATER, [-l * 0.16, -w * 0.06, 0.2], [l * 0.16, -w * 0.12, 0.2], width * 0.7, 0.04);
    p.bar(WATER, [l * 0.14, -w * 0.12, 0.2], [l * 0.5, 0, 0.2], width, 0.04);
  },
};

const reach: Shape = {
  body(p, { size: [l, w, h] }, color = GRASS) {
    p.put("box", 0xcdb58c, 0, 0, 0, l, w, 0.06);
    for (const side of [-1, 1]) p.put("soft", color, 0, side * w * 0.38, 0, l + 0.04, w * 0.26, h);
  },
  live: (p, { size: [l, w, h] }, { share }) => p.put("box", WATER, 0, 0, 0.06, l, w * 0.54, 0.05 + share * (h - 0.13)),
};

const snowfield: Shape = {
  body(p, { size: [l, w, h] }, color = 0x9aa7bb) {
    p.put("soft", SHELL, 0, 0, 0, l, w, 0.2);
    p.put("cone", color, 0, 0, 0.18, l * 0.9, w * 0.9, h * 1.3);
    p.put("cone", 0xffffff, 0, 0, 0.2 + h * 0.65, l * 0.47, w * 0.47, h * 0.67);
  },
};

const junction: Shape = {
  body: (p, { size: [l, w] }, color = GRASS) => p.put("drum", color, 0, 0, 0, l * 1.1, w * 1.1, 0.25),
  live(p, { size: [l, w] }, { share }) {
    const scale = 0.55 + 0.35 * share;
    p.put("drum", WATER, 0, 0, 0, l * scale, w * scale, 0.28);
  },
};

const dam: Shape = {
  body(p, { size: [l, w, h] }, color = CONCRETE) {
    for (const side of [-1, 1]) {
      p.put("soft", GRASS, -l * 0.06, side * w * 0.44, 0, l * 0.88, w * 0.14, h * (side < 0 ? 0.35 : 1));
      p.put("soft", color, l * 0.32, side * w * 0.3, 0, l * 0.14, w * 0.44, h);
    }
    p.put("box", INK, l * 0.32, 0, 0, l * 0.08, w * 0.2, h * 0.72);
    p.put("box", color, l * 0.32, 0, h * 0.92, l * 0.1, w * 0.3, h * 0.08);
    p.put("box", WATER, l * 0.42, 0, 0, l * 0.18, w * 0.18, 0.1);
  },
  live: (p, { size: [l, w, h] }, { share }) =>
    p.put("box", WATER, -l * 0.11, 0, 0, l * 0.74, w * 0.78, h * (0.15 + 0.7 * share)),
};

const target: Shape = {
  body(p, { size: [l, w] }, color = 0xe65c80) {
    [color, SHELL, color, SHELL].forEach((ring, index) => {
      const scale = 1 - index * 0.24;
      p.put("drum", ring, 0, 0, 0, l * scale, w * scale, 0.14 + index * 0.04);
    });
    p.put("drum", INK, 0, 0, 0.2, 0.05, 0.05, 0.9);
    p.put("box", color, 0.2, 0, 0.82, 0.4, 0.03, 0.26);
  },
};

export const CONTINUOUS_SHAPES = Object.entries({
  aggregate: tank,
  pulse: beacon,
  stepper: stairs,
  series: discs,
  gr4j: catchment,
  storage_function: catchment,
  tanks: catchment,
  curve_number: catchment,
  snow: snowfield,
  lag: reach,
  muskingum: reach,
  muskingum_cunge: reach,
  kinematic_wave: reach,
  confluence: junction,
  diversion: junction,
  reservoir: dam,
  score: target,
});
