// Places for elements that the model does not place. They exist only in the view, so they cannot change a result.
import dagre from "@dagrejs/dagre";
import type { Vec } from "../engine/messages";
import { type Block, boundsOf, type Diagram, reachOf, type Wire } from "./diagram";

const GAP = { along: 1.9, across: 2.9, close: 0.9 };
/** Past this, layering takes too long for an edit, and its picture is no clearer than rows. */
const MOST_LAYERED = 150;

type Places = Map<string, Vec>;

const boundsAt = (blocks: Block[], places: Places) =>
  boundsOf(blocks.map((block) => ({ ...block, position: places.get(block.name) as Vec })));

/** For the small chart that floats above it. */
const headroom = ({ type }: Block) => (type?.traits.steps || type?.traits.signals ? 2.8 : 0);

const lengthOf = (row: Block[], gap: number) => row.reduce((sum, block) => sum + 2 * reachOf(block)[0] + gap, -gap);

function inRows(blocks: Block[], width: number, left: number, top: number, places: Places, gap = GAP.along) {
  let [x, y, depth] = [0, top, 0];
  for (const block of blocks) {
    const [dx, dy] = reachOf(block);
    if (x > 0 && x + 2 * dx > width) [x, y, depth] = [0, y - depth - GAP.across, 0];
    places.set(block.name, [left + x + dx, y - dy, 0]);
    x += 2 * dx + gap;
    depth = Math.max(depth, 2 * dy);
  }
}

/** Follows the wires, so that neighbours in a row are neighbours in the flow. */
function inFlowOrder(blocks: Block[], wires: Wire[]) {
  const next = new Map<Block, Block[]>(blocks.map((block) => [block, []]));
  for (const { from, to } of wires) next.get(from)?.push(to);
  const ordered = new Set<Block>();
  const pending = blocks.toReversed();
  for (let block = pending.pop(); block; block = pending.pop()) {
    if (ordered.has(block)) continue;
    ordered.add(block);
    pending.push(...(next.get(block) ?? []).toReversed());
  }
  return [...ordered];
}

function leadsTo(graph: InstanceType<typeof dagre.graphlib.Graph>, from: string, to: string) {
  const reached = new Set([from]);
  for (const id of reached) for (const next of graph.successors(id) ?? []) reached.add(next);
  return reached.has(to);
}

function inLayers(blocks: Block[], wires: Wire[], places: Places) {
  const graph = new dagre.graphlib.Graph().setGraph({
    rankdir: "LR",
    ranksep: GAP.along,
    nodesep: GAP.across,
    edgesep: 1,
  });
  const ids = new Map(blocks.map((block, index) => [block, `n${index}`]));
  for (const [block, id] of ids) {
    const [dx, dy] = reachOf(block);
    graph.setNode(id, { width: 2 * dx, height: 2 * dy + headroom(block) });
  }
  // A sender's first connection is usually the main line, so it is the one kept straight.
  // One that leads back is left out, or it would push the line aside.
  const senders = new Set<Block>();
  for (const { from, to, label, carries } of wires) {
    if (senders.has(to) && leadsTo(graph, ids.get(to) as string, ids.get(from) as string)) continue;
    graph.setEdge(ids.get(from) as string, ids.get(to) as string, {
      weight: senders.has(from) ? 1 : 4,
      width: carries === "items" && label.length > 3 ? 1.5 : 0,
      height: 0.1,
      labelpos: "c",
    });
    senders.add(from);
  }
  dagre.layout(graph);
  for (const [block, id] of ids) places.set(block.name, [graph.node(id).x, -graph.node(id).y, 0]);
}

/** A long line is folded to and fro, so that it fills the screen. Belts run one way only, and are not folded. */
function fold(blocks: Block[], places: Places) {
  const at = (block: Block) => places.get(block.name) as Vec;
  const columns = [...new Set(blocks.map((block) => at(block)[0]))].sort((a, b) => a - b);
  const plans = [1, 2, 3, 4, 5].map((count) => {
    const plan: Places = new Map();
    const each = Math.ceil(columns.length / count);
    let [start, top] = [0, 0];
    for (let row = 0; row * each < columns.length; row++) {
      const xs = columns.slice(row * each, (row + 1) * each);
      const members = blocks.filter((block) => xs.includes(at(block)[0]));
      const bounds = boundsAt(members, places);
      const placeOf = (x: number) => start + (row % 2 === 0 ? 1 : -1) * (x - xs[0]);
      for (const block of members) plan.set(block.name, [placeOf(at(block)[0]), at(block)[1] - bounds.top + top, 0]);
      [start, top] = [placeOf(xs[xs.length - 1]), top - (bounds.top - bounds.bottom) - GAP.across - 0.6];
    }
    const { left, right, bottom } = boundsAt(blocks, plan);
    return { plan, cost: Math.max(right - left, -1.3 * bottom, 17) * (1 + 0.15 * count) };
  });
  if (blocks.some(({ info }) => info?.tracks.length)) return;
  for (const [name, place] of plans.sort((a, b) => a.cost - b.cost)[0].plan) places.set(name, place);
}

/** What has no rotation of its own and sends its items to the left is drawn facing that way. */
function faceTheFlow({ wires }: Diagram) {
  const drift = new Map<Block, number>();
  for (const { from, to } of wires) {
    const leftward = Math.sign(from.position[0] - to.position[0]);
    for (const block of [from, to]) drift.set(block, (drift.get(block) ?? 0) + leftward);
  }
  for (const [block, leftward] of drift) {
    const { declared, type, info } = block;
    const free = !declared.rotation && !declared.hasSize && info?.plain && !info.shape && block.rotation[2] === 0;
    if (leftward > 0 && free && !type?.traits.works) block.rotation = [0, 0, 180];
  }
}

function arrange(blocks: Block[], allWires: Wire[]): Places {
  const places: Places = new Map();
  const among = new Set(blocks);
  const wires = allWires.filter(({ from, to }) => from !== to && among.has(from) && among.has(to));
  const wired = new Set(wires.flatMap(({ from, to }) => [from, to]));
  if (wired.size > MOST_LAYERED) {
    inRows(inFlowOrder(blocks, wires), 5.5 * Math.sqrt(blocks.length), 0, 0, places);
    return places;
  }
  const linked = blocks.filter((block) => wired.has(block));
  if (linked.length > 0) {
    inLayers(linked, wires, places);
    fold(linked, places);
  }
  const bounds = boundsAt(linked, places);
  const width = Math.max(bounds.right - bounds.left, 5 * Math.sqrt(blocks.length));
  const loose = blocks.filter((block) => !wired.has(block));
  const left = (bounds.left + bounds.right - Math.min(width, lengthOf(loose, GAP.along))) / 2;
  inRows(loose, width, left, bounds.bottom - GAP.across - Math.max(0, ...loose.map(headroom)) / 2, places);
  return places;
}

/** In one close row. What is not connected stands behind it, out of the way of the flow. */
function arrangeFew(blocks: Block[], wires: Wire[]): Places {
  const places: Places = new Map();
  const isWired = (block: Block) => wires.some(({ from, to }) => from === block || to === block);
  const loose = blocks.filter((block) => !isWired(block));
  inRows(inFlowOrder(blocks.filter(isWired), wires), Infinity, 0, 0, places, GAP.close);
  const { right } = boundsAt(blocks.filter(isWired), places);
  inRows(
    loose,
    Infinity,
    right - lengthOf(loose, GAP.close),
    Math.max(0, ...loose.map((block) => 2 * reachOf(block)[1] + 0.4)),
    places,
    GAP.close,
  );
  return places;
}

/** Each open component is arranged by itself, and then takes part as one large block. */
function arrangeWithGroups(blocks: Block[], wires: Wire[]): Places {
  const groups = new Map<string, Block[]>();
  for (const block of blocks.filter(({ group }) => group !== "")) {
    const name = block.group.split(".", 1)[0];
    if (!groups.get(name)?.push(block)) groups.set(name, [block]);
  }
  const standIns = new Map<Block, Block>();
  const insides = [...groups].map(([name, members]) => {
    const inner = members.length > 4 ? arrange(members, wires) : arrangeFew(members, wires);
    const { left, right, bottom, top } = boundsAt(members, inner);
    const size: Vec = [right - left + 0.6, top - bottom + 1.2, 1];
    const standIn: Block = { ...members[0], name, size, rotation: [0, 0, 0], info: undefined };
    for (const member of members) standIns.set(member, standIn);
    return { standIn, inner, centre: [(left + right) / 2, (bottom + top) / 2] };
  });
  const outer = (block: Block) => standIns.get(block) ?? block;
  const outerWires = wires.map((wire) => ({ ...wire, from: outer(wire.from), to: outer(wire.to) }));
  const places = arrange([...new Set(blocks.map(outer))], outerWires);
  const xOf = (block: Block) => places.get(block.name)?.[0] ?? 0;
  for (const { standIn, inner, centre } of insides) {
    const near = outerWires.filter(({ from, to }) => from === standIn || to === standIn);
    const way = near.reduce((sum, { from, to }) => sum + xOf(to) - xOf(from), 0) < 0 ? -1 : 1;
    const [x, y] = places.get(standIn.name) as Vec;
    for (const [name, at] of inner) places.set(name, [x + way * (at[0] - centre[0]), y + at[1] - centre[1], 0]);
  }
  return places;
}

/** Remembers what it chose, so that an edit does not move the other elements. */
export class Layout {
  private places: Places = new Map();

  forget() {
    this.places.clear();
  }

  rename(from: string, to: string) {
    const place = this.places.get(from);
    if (place) this.places.set(to, place);
  }

  place(diagram: Diagram) {
    const { blocks, wires } = diagram;
    // Movers travel between true places, so they keep theirs if the model has any.
    const mapped = blocks.some((block) => block.placed);
    const free = blocks.filter((block) => !block.placed && !(mapped && block.info?.moves));
    if (free.some((block) => !this.places.has(block.name))) {
      // With a few elements moved by hand, the rest stay where they were before those moves.
      const mostlyFree = free.length * 2 > blocks.length;
      const places = arrangeWithGroups(mostlyFree ? blocks : free, wires);
      const { left, bottom } = boundsOf(blocks.filter((block) => block.placed));
      const moved = boundsAt(free, places);
      const [dx, dy] = mostlyFree ? [0, 0] : [left - moved.left, bottom - GAP.across - moved.top];
      const snap = (at: number) => Math.round(at * 2) / 2;
      this.places = new Map([...places].map(([name, [x, y]]) => [name, [snap(x + dx), snap(y + dy), 0]]));
    }
    for (const block of free) block.position = this.places.get(block.name) as Vec;
    faceTheFlow(diagram);
  }
}
