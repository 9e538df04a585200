// The renderer and the floor.
import * as THREE from "three";
import type { Bounds } from "../model/diagram";
import { Camera } from "./camera";
import { lamps, shadowLimits } from "./light";
import { Painter } from "./painter";

const MARGIN = 1.5;
const EDGE = 0xe1e9f8;
const MOST_GRID_LINES = 120;

export class Stage {
  readonly camera = new Camera();
  readonly scene = new THREE.Scene();
  readonly renderer: THREE.WebGLRenderer;
  /** Of the floor. */
  bounds: Bounds = { left: 0, right: 1, bottom: 0, top: 1 };
  private readonly floor = new Painter(false);

  constructor() {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true, stencil: true });
    this.renderer.debug.checkShaderErrors = false; // Each check waits for the graphics process.
    this.scene.add(...lamps(), this.floor.group);
  }

  resize(width: number, height: number, pixelRatio: number) {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    Object.assign(this.camera, { width, height });
    this.camera.update();
  }

  /** Lays the floor under what is drawn. */
  cover(content: Bounds) {
    const [left, bottom] = [Math.floor(content.left - MARGIN), Math.floor(content.bottom - MARGIN)];
    const [right, top] = [Math.ceil(content.right + MARGIN), Math.ceil(content.top + MARGIN)];
    const [x, y, width, depth] = [(left + right) / 2, (bottom + top) / 2, right - left, top - bottom];
    this.bounds = { left, right, bottom, top };
    const { floor } = this;
    floor.begin();
    floor.put("sheet", 0xf8f9fc, x, y, -0.02, width, depth, 1);
    for (const edge of [bottom, top]) floor.put("box", EDGE, x, edge, -0.33, width, 0.01, 0.29);
    for (const edge of [left, right]) floor.put("box", EDGE, edge, y, -0.33, 0.01, depth, 0.29);
    const pitch = 5 ** Math.max(0, Math.ceil(Math.log(Math.max(width, depth) / MOST_GRID_LINES) / Math.log(5)));
    const lines = (from: number, to: number) => {
      const first = Math.floor(from / pitch) + 1;
      return Array.from({ length: Math.ceil(to / pitch) - first }, (_, index) => (first + index) * pitch);
    };
    for (const at of lines(left, right)) floor.put("sheet", 0xe6eaf2, at, y, -0.01, pitch / 36, depth, 1);
    for (const at of lines(bottom, top)) floor.put("sheet", 0xe6eaf2, x, at, -0.01, width, pitch / 36, 1);
    floor.finish();
  }

  render() {
    const { left, bottom, right, top } = this.bounds;
    shadowLimits.set(left, bottom, right, top);
    this.renderer.render(this.scene, this.camera.lens);
  }

  /** Draws one pixel with each material, so that the graphics process compiles while the page does other work. */
  warmUp() {
    const samples = new Painter(true);
    for (const solid of ["box", "glassBox"] as const) samples.put(solid, 0, 0, 0, 0, 1, 1, 1);
    samples.finish();
    this.renderer.render(samples.group, this.camera.lens);
    this.renderer.getContext().flush();
  }

  dispose() {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}

let main: Stage | undefined;

/** The one on the page. It throws if the browser has no WebGL. */
export function mainStage() {
  main ??= new Stage();
  return main;
}
