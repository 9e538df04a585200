// One picture of a run, as src/server/frame.cpp packs it.
import type { Drawing, Failure } from "./messages";

/** How many numbers each entry of a section has. */
export const STRIDE = {
  /** state, main figure, that figure as a share of its range */
  elements: 3,
  /** element, x, y, z, heading */
  movers: 5,
  /** sender, receiver, open */
  valves: 3,
  /** id, holder, x, y, z, heading, three sizes, kind */
  items: 10,
  /** element, then its main figure over time, as shares of its range */
  trends: 97,
  /** id, element */
  arrivals: 2,
};

export interface FrameHead {
  time: number;
  furthest: number;
  over: boolean;
  /** The engine has not yet reached the time asked for. */
  working: boolean;
  failure: Failure | null;
  states: string[];
  drawings: Drawing[];
  ends: number[];
}

export type Frame = FrameHead & Record<keyof typeof STRIDE, Float32Array>;

export function unpackFrame(head: FrameHead, numbers: Float32Array): Frame {
  const section = (index: number) => numbers.subarray(head.ends[index - 1] ?? 0, head.ends[index]);
  return {
    ...head,
    elements: section(0),
    movers: section(1),
    valves: section(2),
    items: section(3),
    trends: section(4),
    arrivals: section(5),
  };
}

/** The same memory as whole numbers, which is how ids are stored. */
export const wholeNumbers = (numbers: Float32Array) =>
  new Uint32Array(numbers.buffer, numbers.byteOffset, numbers.length);

export function readingOf(frame: Frame | null, index: number) {
  const at = index * STRIDE.elements;
  if (!frame || index < 0 || at >= frame.elements.length) return { state: "", value: Number.NaN, share: 0 };
  const share = Math.min(1, Math.max(0, frame.elements[at + 2] || 0));
  return { state: frame.states[frame.elements[at]], value: frame.elements[at + 1], share };
}
