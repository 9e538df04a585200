// The curve on the floor that each connection follows.
import type { Vec } from "../engine/messages";
import { type Block, type Diagram, reachOf, shiftOf, type Wire } from "../model/diagram";

export interface Route {
  wire: Wire;
  points: Vec[];
}

/** A point on the edge of a block, and the way out from it. */
type Door = [x: number, y: number, outX: number, outY: number];
type Side = [number, number];

const SEGMENTS = 14;
const cellOf = (x: number, y: number) => Math.round(x) * 65536 + Math.round(y);

function doorOf(block: Block, [outX, outY]: Side, leaving: boolean): Door {
  const belt = block.info?.tracks.find(({ kind }) => kind === "belt")?.points;
  if (belt && belt.length > 1) {
    const [end, inner] = leaving ? [belt[belt.length - 1], belt[belt.length - 2]] : belt;
    const [shift, length] = [shiftOf(block), Math.hypot(end[0] - inner[0], end[1] - inner[1]) || 1];
    return [end[0] + shift[0], end[1] + shift[1], (end[0] - inner[0]) / length, (end[1] - inner[1]) / length];
  }
  const [dx, dy] = reachOf(block);
  return [block.position[0] + outX * (dx + 0.08), block.position[1] + outY * (dy + 0.08), outX, outY];
}

function curve(a: Door, b: Door, loops: boolean): Vec[] {
  const distance = Math.hypot(b[0] - a[0], b[1] - a[1]);
  const turnsBack = loops || (a[2] === b[2] && a[3] === b[3]);
  const pull = turnsBack ? Math.min(2.6, 1.2 + distance / 8) : Math.min(4, distance * 0.45);
  return Array.from({ length: SEGMENTS + 1 }, (_, step) => {
    const [t, u] = [step / SEGMENTS, 1 - step / SEGMENTS];
    const along = (axis: number) =>
      u * u * (u * a[axis] + 3 * t * (a[axis] + pull * a[axis + 2])) +
      t * t * (t * b[axis] + 3 * u * (b[axis] + pull * b[axis + 2]));
    return [along(0), along(1), 0];
  });
}

/** The sides by which to leave and arrive, the best first. */
function sidesFor({ from, to }: Wire, twoWay: boolean): [Side, Side][] {
  const [dx, dy] = [to.position[0] - from.position[0], to.position[1] - from.position[1]];
  const [a, b] = [reachOf(from), reachOf(to)];
  const [apartX, apartY] = [Math.abs(dx) - a[0] - b[0], Math.abs(dy) - a[1] - b[1]];
  const [x, y] = [Math.sign(dx) || 1, Math.sign(dy) || -1];
  const pair = (...[ax, ay, bx, by]: number[]): [Side, Side] => [
    [ax, ay],
    [bx, by],
  ];
  if (from === to) return [pair(1, 0, 0, -1)];
  const [level, upright] = [pair(x, 0, -x, 0), pair(0, y, 0, -y)];
  const corners = apartX > 0 && apartY > 0 ? [pair(0, y, -x, 0), pair(x, 0, 0, -y)] : [];
  const around = apartX > apartY ? [pair(0, 1, 0, 1), pair(0, -1, 0, -1)] : [pair(1, 0, 1, 0), pair(-1, 0, -1, 0)];
  if (twoWay && (dx < 0 || (dx === 0 && dy > 0))) return [...corners, ...around];
  const direct = apartX > Math.min(apartY, 0.8) ? [level, ...(apartY > 0 ? [upright] : [])] : [upright];
  return dx < 0 ? [...corners, ...direct, ...around] : [...direct, ...corners, ...around];
}

export function routesOf({ blocks, wires }: Diagram): Route[] {
  const taken = new Map<number, Block>();
  for (const block of blocks.filter(({ info }) => !info?.tracks.length && !info?.moves)) {
    const [dx, dy] = reachOf(block).map((reach) => Math.min(reach, 20));
    for (let x = -dx; x < dx + 1; x++) {
      for (let y = -dy; y < dy + 1; y++) {
        taken.set(cellOf(block.position[0] + Math.min(x, dx), block.position[1] + Math.min(y, dy)), block);
      }
    }
  }
  const pairs = new Set(wires.map(({ from, to }) => `${from.name}>${to.name}`));
  return wires.map((wire) => {
    const { from, to } = wire;
    const isFree = ([x, y]: Vec) => [undefined, from, to].includes(taken.get(cellOf(x, y)));
    let first: Vec[] | undefined;
    for (const [out, into] of sidesFor(wire, pairs.has(`${to.name}>${from.name}`))) {
      const points = curve(doorOf(from, out, true), doorOf(to, into, false), from === to);
      if (points.every(isFree)) return { wire, points };
      first ??= points;
    }
    return { wire, points: first ?? [] };
  });
}

export function middleOf({ points }: Route) {
  const [before, at, after] = points.slice(SEGMENTS / 2 - 1);
  return { at, heading: Math.atan2(after[1] - before[1], after[0] - before[0]) };
}
