// Turns a diagram and a frame into solids: those that stand still once for each edit, and the rest for each picture.
import * as THREE from "three";
import { type Frame, readingOf, STRIDE } from "../engine/frame";
import type { Drawing, Source, Vec } from "../engine/messages";
import { type Block, type Bounds, boundsOf, type Diagram, shiftOf } from "../model/diagram";
import { AMBER, BLUE, CARGO_COLORS, GREEN, INK, namedColor, RED, STEEL } from "./colors";
import { Items } from "./items";
import { eulerOf, Painter } from "./painter";
import { middleOf, type Route, routesOf } from "./routes";
import { loadShape } from "./shape-files";
import { type Shape, shapeOf } from "./shapes";
import { paintTrack } from "./tracks";

export interface Pose {
  position: Vec;
  rotation: Vec;
}

export const toWorld = ({ position, rotation }: Pose, local: Vec) =>
  new THREE.Vector3(...local)
    .applyEuler(eulerOf(rotation))
    .add(new THREE.Vector3(...position))
    .toArray();

export class Scenery {
  readonly group = new THREE.Group();
  readonly items = new Items();
  routes: Route[] = [];
  /** The open components. */
  pads = new Map<string, Bounds>();
  drawings = new Map<number, Drawing>();
  /** Called when `setDiagram` is needed again, or with the reason why a shape file cannot be shown. */
  onChange: (problem?: string) => void = () => {};

  private readonly still = new Painter(true);
  /** Too fine to be seen from afar. */
  private readonly trim = new Painter(true);
  private readonly marks = new Painter(false);
  private readonly live = new Painter(true);
  private readonly goods = new Painter(false);
  private readonly files = new Map<string, THREE.Object3D | null>();
  /** Those from files. */
  readonly shapes = new THREE.Group();
  private parts: { block: Block; shape: Shape; object?: THREE.Object3D; changes: boolean }[] = [];
  private readonly moved = new Map<number, Pose>();
  private readonly gates = new Map<string, Route>();
  /** Elements whose own drawing a hook has changed, and which are therefore painted afresh for each picture. */
  private readonly restyled = new Set<number>();
  private diagram: Diagram | undefined;
  private frame: Frame | null = null;

  constructor() {
    this.group.add(this.still.group, this.trim.group, this.marks.group, this.live.group, this.goods.group, this.shapes);
  }

  forgetFiles() {
    this.files.clear();
    this.restyled.clear();
  }

  setDiagram(diagram: Diagram, source: Source) {
    this.diagram = diagram;
    this.routes = routesOf(diagram);
    this.items.setDiagram(diagram);
    this.shapes.clear();
    const painters = [this.still, this.trim, this.marks];
    for (const painter of painters) painter.begin();
    this.paintPads(diagram.blocks);
    for (const route of this.routes) this.paintRoute(route);
    this.gates.clear();
    for (const route of this.routes) this.gates.set(`${route.wire.from.index}>${route.wire.to.index}`, route);
    this.parts = diagram.blocks.map((block) => {
      const changes = block.info?.moves || this.restyled.has(block.index);
      const part = { block, shape: shapeOf(block), object: this.objectFor(block, source), changes };
      for (const track of block.info?.tracks ?? []) {
        for (const painter of [this.still, this.trim]) painter.at(shiftOf(block));
        paintTrack(this.still, this.trim, track, namedColor(block.info?.color));
      }
      this.still.at(block.position, block.rotation);
      if (!changes && !part.object) part.shape.body(this.still, block, namedColor(block.info?.color));
      return part;
    });
    for (const painter of painters) painter.finish();
    this.setFrame(this.frame, false);
  }

  setFrame(frame: Frame | null, smooth: boolean) {
    this.frame = frame;
    this.moved.clear();
    this.drawings = new Map(frame?.drawings.map((drawing) => [drawing.element, drawing]));
    if (!frame) return this.items.clear();
    this.items.update(frame, smooth);
    const restyled = frame.drawings.filter(({ element, own, color }) => (!own || color) && !this.restyled.has(element));
    for (const { element } of restyled) this.restyled.add(element);
    if (restyled.length > 0) this.onChange();
    for (let at = 0; at < frame.movers.length; at += STRIDE.movers) {
      const [index, x, y, z, heading] = frame.movers.subarray(at, at + STRIDE.movers);
      const block = this.diagram?.byIndex[index];
      if (!block) continue;
      const [dx, dy, dz] = shiftOf(block);
      this.moved.set(index, { position: [x + dx, y + dy, z + dz], rotation: [0, 0, (heading * 180) / Math.PI] });
    }
  }

  setDistant(distant: boolean) {
    this.trim.group.visible = !distant;
    for (const painter of [this.still, this.live, this.goods]) painter.setDistant(distant);
  }

  poseOf(block: Block): Pose {
    return this.moved.get(block.index) ?? block;
  }

  /** Gives whether another picture is needed to finish a movement. */
  paint(seconds: number): boolean {
    const { live, goods } = this;
    live.begin();
    for (const { block, shape, object, changes } of this.parts) {
      const drawing = this.drawings.get(block.index);
      if (!changes && !shape.live && !object && !drawing) continue;
      const pose = this.poseOf(block);
      live.at(pose.position, pose.rotation);
      object?.position.set(...pose.position);
      object?.rotation.copy(eulerOf(pose.rotation));
      if (!object && drawing?.own !== false) {
        if (changes) shape.body(live, block, namedColor(drawing?.color || block.info?.color));
        shape.live?.(live, block, readingOf(this.frame, block.index));
      }
      if (drawing) this.paintDrawing(drawing);
    }
    this.paintGates();
    live.finish();
    goods.begin();
    const gliding = this.items.paint(goods, seconds);
    goods.finish();
    return gliding;
  }

  private objectFor({ info, size }: Block, source: Source) {
    const name = info?.shape;
    if (!name) return undefined;
    if (!this.files.has(name)) {
      this.files.set(name, null);
      loadShape(name, source).then(
        (shape) => {
          this.files.set(name, shape);
          this.onChange();
        },
        (error) => this.onChange(`The shape ${name} cannot be shown: ${error.message}`),
      );
    }
    const shape = this.files.get(name);
    if (!shape) return undefined;
    const object = new THREE.Group().add(shape.clone());
    object.scale.set(...size);
    this.shapes.add(object);
    return object;
  }

  private paintPads(blocks: Block[]) {
    const members = new Map<string, Block[]>();
    for (const block of blocks.filter(({ group }) => group !== "")) {
      if (!members.get(block.group)?.push(block)) members.set(block.group, [block]);
    }
    this.pads.clear();
    for (const [name, inside] of members) {
      const { left, right, bottom, top } = boundsOf(inside);
      this.pads.set(name, { left: left - 0.6, right: right + 0.6, bottom: bottom - 0.9, top: top + 0.7 });
      const [x, y] = [(left + right) / 2, (bottom + top) / 2 - 0.1];
      this.marks.put("box", 0xdfe8fb, x, y, 0, right - left + 1.2, top - bottom + 1.6, 0.012);
    }
  }

  private paintRoute({ wire, points }: Route) {
    const [first, last] = [points[0], points[points.length - 1]];
    if (Math.hypot(last[0] - first[0], last[1] - first[1]) < 0.45) return;
    const color = wire.hop.carried ? 0xc3ccdb : CARGO_COLORS[wire.carries];
    const neck = points.findLastIndex(([x, y]) => Math.hypot(last[0] - x, last[1] - y) > 0.3);
    const straight =
      points.every(([x]) => Math.abs(x - first[0]) < 1e-6) || points.every(([, y]) => Math.abs(y - first[1]) < 1e-6);
    const turn = Math.atan2(last[1] - points[neck][1], last[0] - points[neck][0]);
    const base: Vec = [last[0] - 0.24 * Math.cos(turn), last[1] - 0.24 * Math.sin(turn), 0];
    const dashed = wire.carries === "signals" || wire.hop.carried;
    const line = straight && !dashed ? [first, base] : [...points.slice(0, neck + 1), base];
    for (let index = 1; index < line.length; index += dashed ? 2 : 1) {
      this.marks.bar(color, line[index - 1], line[index], 0.09, 0.03);
    }
    this.marks.put("arrow", color, base[0], base[1], 0, 0.48, 0.42, 0.035, turn);
  }

  /** A valve is a barrier across its connection. */
  private paintGates() {
    const paint = (route: Route, color: number, open: boolean) => {
      const { at, heading } = middleOf(route);
      this.live.at(at, [0, 0, (heading * 180) / Math.PI]);
      this.live.put("drum", INK, 0, 0.5, 0, 0.18, 0.18, 0.55);
      this.live.put("ball", color, 0, 0.5, 0.45, 0.3, 0.3, 0.3);
      this.live.bar(color, [0, 0.5, 0.5], open ? [0, 0.25, 1.5] : [0, -0.55, 0.5], 0.11, 0.11);
    };
    const valves = this.frame?.valves ?? new Float32Array();
    const painted = new Set<Route>();
    for (let at = 0; at < valves.length; at += STRIDE.valves) {
      const route = this.gates.get(`${valves[at]}>${valves[at + 1]}`);
      if (route && painted.add(route)) paint(route, valves[at + 2] ? GREEN : RED, valves[at + 2] === 1);
    }
    for (const route of this.routes) if (route.wire.hop.valve && !painted.has(route)) paint(route, AMBER, false);
  }

  private paintDrawing({ marks }: Drawing) {
    for (const { kind, at, extent, color } of marks) {
      if (kind === "box") this.live.put("box", namedColor(color) ?? BLUE, ...at, ...extent);
      if (kind === "line") this.live.bar(namedColor(color) ?? STEEL, at, extent, 0.05, 0.05);
    }
  }
}
