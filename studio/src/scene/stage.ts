// The renderer, the light and the floor.
import * as THREE from "three";
import type { Bounds } from "../model/diagram";
import { Camera } from "./camera";

const MARGIN = 1.5;

function gridTexture() {
  const size = 128;
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#f8f9fc";
  context.fillRect(0, 0, size, size);
  context.strokeStyle = "#e2e7f0";
  context.lineWidth = 3;
  context.strokeRect(0, 0, size, size);
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}

export class Stage {
  readonly camera = new Camera();
  readonly scene = new THREE.Scene();
  readonly renderer: THREE.WebGLRenderer;
  /** Of the floor. */
  bounds: Bounds = { left: 0, right: 1, bottom: 0, top: 1 };
  private readonly sun = new THREE.DirectionalLight(0xfffaf0, 1.55);
  private readonly grid = gridTexture();
  private readonly floor = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshLambertMaterial({ map: this.grid }));
  private readonly slab = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshLambertMaterial({ color: 0xe1e7f2 }));

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    // Shadows are those of what stands still, so they are worked out only after an edit.
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    const sky = new THREE.HemisphereLight(0xf6f8ff, 0xaab4c6, 2.1);
    sky.position.set(0, -0.4, 1);
    this.sun.castShadow = this.floor.receiveShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    Object.assign(this.sun.shadow, { radius: 3, bias: -0.0006 });
    // The slab's top would fight the floor for the same depth, so only its sides are drawn.
    this.slab.geometry.setIndex(Array.from(this.slab.geometry.index?.array.slice(0, 24) ?? []));
    this.floor.position.z = -0.01;
    this.scene.add(sky, this.sun, this.sun.target, this.floor, this.slab);
  }

  resize(width: number, height: number, pixelRatio: number) {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    Object.assign(this.camera, { width, height });
    this.camera.update();
  }

  /** Lays the floor under what is drawn, and casts its shadows afresh. */
  cover(content: Bounds) {
    const [left, bottom] = [Math.floor(content.left - MARGIN), Math.floor(content.bottom - MARGIN)];
    const [right, top] = [Math.ceil(content.right + MARGIN), Math.ceil(content.top + MARGIN)];
    const [x, y, width, depth] = [(left + right) / 2, (bottom + top) / 2, right - left, top - bottom];
    this.bounds = { left, right, bottom, top };
    this.floor.position.setX(x).setY(y);
    this.floor.scale.set(width, depth, 1);
    this.slab.position.set(x, y, -0.16);
    this.slab.scale.set(width, depth, 0.3);
    this.grid.repeat.set(width, depth);

    const reach = Math.hypot(width, depth) / 2 + 2;
    this.sun.target.position.set(x, y, 0);
    this.sun.position.set(x - reach * 0.55, y - reach * 0.7, reach * 1.3);
    const box = { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 3.5 * reach };
    Object.assign(this.sun.shadow.camera, box).updateProjectionMatrix();
    this.sun.shadow.normalBias = reach / 500;
    this.renderer.shadowMap.needsUpdate = true;
  }

  render() {
    this.renderer.render(this.scene, this.camera.lens);
  }

  dispose() {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
