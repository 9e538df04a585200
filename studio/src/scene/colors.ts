// The colours of the scene, as 0xrrggbb.
import { Color } from "three";

export const INK = 0x273142;
export const STEEL = 0x8d99ab;
export const SHELL = 0xe6ebf4;
export const BLUE = 0x2f6fed;
export const AMBER = 0xf5a623;
export const GREEN = 0x1fb877;
export const RED = 0xe5484d;
export const VIOLET = 0x8b6cf0;
export const WATER = 0x35a7ee;

export const CARGO_COLORS = { items: 0x93a1b8, signals: 0xb18cf5, records: 0x4db4ef };
export const ITEM_COLORS = [0xe3a355, 0xec6a88, 0x4d8df7, 0x35c2a0, 0x9b7bf3, 0xf2cf4a, 0x5fc9e8, 0x8fbf4d];

const STATE_COLORS = new Map([
  ["", 0xb4bdcb],
  ["idle", 0xb4bdcb],
  ["blocked", AMBER],
  ["waiting", AMBER],
  ["traffic", AMBER],
  ["setup", VIOLET],
  ["off_shift", 0x596579],
]);
const AT_WORK = /^(busy|work|travel|load|unload|offset|empty|moving|lift)/;

/** Any state that is not known is the reason for a stop. */
export const stateColor = (state: string) => STATE_COLORS.get(state) ?? (AT_WORK.test(state) ? GREEN : RED);

export const css = (color: number) => `#${color.toString(16).padStart(6, "0")}`;

/** A CSS name or #rrggbb. */
export function namedColor(name: string | undefined): number | undefined {
  if (!name) return undefined;
  if (/^#[\da-f]{3}([\da-f]{3})?$/i.test(name)) return new Color(name).getHex();
  const lower = name.toLowerCase();
  return Object.hasOwn(Color.NAMES, lower) ? Color.NAMES[lower as keyof typeof Color.NAMES] : undefined;
}
