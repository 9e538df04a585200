// Everything is drawn from a few solids, each as one instanced mesh, so the draw calls do not grow with the model.
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import type { Vec } from "../engine/messages";
import { GLASS, OPAQUE, SHADOW } from "./light";

const upright = (geometry: THREE.BufferGeometry) => geometry.rotateX(Math.PI / 2);
const drum = (top: number, sides: number) => new THREE.CylinderGeometry(top, 0.5, 1, sides);

/** Each fills the unit cube that stands on the origin. */
const GEOMETRIES = {
  box: new THREE.BoxGeometry(),
  soft: mergeVertices(new RoundedBoxGeometry(1, 1, 1, 1, 0.06).deleteAttribute("uv")),
  drum: upright(drum(0.5, 24)),
  cone: upright(drum(0, 16)),
  ball: new THREE.SphereGeometry(0.5, 14, 10),
  wheel: drum(0.5, 12),
  arrow: upright(drum(0.5, 3)).rotateZ(Math.PI / 2),
  sheet: new THREE.PlaneGeometry().translate(0, 0, -0.5),
  glassBox: new THREE.BoxGeometry(),
  glassDrum: upright(drum(0.5, 24)),
};
for (const geometry of Object.values(GEOMETRIES)) {
  geometry.translate(0, 0, 0.5);
  // With two materials, the whole is drawn once with each.
  geometry.groups = [0, 1].map((materialIndex) => ({ start: 0, count: Infinity, materialIndex }));
}

export type Solid = keyof typeof GEOMETRIES;

class Batch {
  mesh: THREE.InstancedMesh;
  matrices: THREE.TypedArray = new Float32Array();
  private colors = new Float32Array();

  constructor(
    readonly solid: Solid,
    private readonly group: THREE.Group,
  ) {
    this.mesh = this.allocate(64, 0);
  }

  private allocate(capacity: number, count: number) {
    const mesh = new THREE.InstancedMesh(GEOMETRIES[this.solid], OPAQUE, capacity);
    const colors = new Float32Array(capacity * 3);
    colors.set(this.colors);
    mesh.instanceMatrix.array.set(this.matrices);
    mesh.instanceColor = new THREE.InstancedBufferAttribute(colors, 3);
    Object.assign(mesh, { count, frustumCulled: false });
    [this.matrices, this.colors] = [mesh.instanceMatrix.array, colors];
    this.group.add(mesh);
    return mesh;
  }

  /** Adds an instance, and gives where its matrix starts. */
  add(color: number) {
    const index = this.mesh.count;
    if (index * 3 === this.colors.length) {
      this.mesh.removeFromParent().dispose();
      this.mesh = this.allocate(index * 4, index);
    }
    this.colors[index * 3] = (color >> 16) / 255;
    this.colors[index * 3 + 1] = ((color >> 8) & 255) / 255;
    this.colors[index * 3 + 2] = (color & 255) / 255;
    this.mesh.count++;
    return index * 16;
  }

  dress(casts: boolean, distant: boolean) {
    const { mesh, solid } = this;
    mesh.geometry = GEOMETRIES[distant && solid === "soft" ? "box" : solid];
    mesh.material = solid.startsWith("glass") ? GLASS : casts && !distant ? [OPAQUE, SHADOW] : OPAQUE;
  }

  finish() {
    const { mesh } = this;
    mesh.visible = mesh.count > 0;
    for (const attribute of mesh.instanceColor ? [mesh.instanceMatrix, mesh.instanceColor] : []) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, mesh.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}

const RADIANS = Math.PI / 180;
export const eulerOf = ([x, y, z]: Vec) => new THREE.Euler(x * RADIANS, y * RADIANS, z * RADIANS, "ZYX");

export class Painter {
  readonly group = new THREE.Group();
  private readonly batches = new Map<Solid, Batch>();
  private readonly frame = new THREE.Matrix4();
  private readonly scratch = new THREE.Matrix4();
  private distant = false;
  private latest: Batch | undefined;

  constructor(private readonly casts: boolean) {}

  begin() {
    for (const batch of this.batches.values()) batch.mesh.count = 0;
    this.frame.identity();
  }

  finish() {
    for (const batch of this.batches.values()) batch.finish();
    this.setDistant(this.distant);
  }

  /** From afar, shadows and rounded edges cannot be seen, and are left out. */
  setDistant(distant: boolean) {
    this.distant = distant;
    for (const batch of this.batches.values()) batch.dress(this.casts, distant);
  }

  /** What follows is in this frame. Angles are in degrees. */
  at(position: Vec, rotation: Vec = [0, 0, 0]) {
    if (rotation[0] === 0 && rotation[1] === 0) this.frame.makeRotationZ(rotation[2] * RADIANS);
    else this.frame.makeRotationFromEuler(eulerOf(rotation));
    this.frame.setPosition(position[0], position[1], position[2]);
  }

  /** `x`, `y` and `z` are the centre of its base, and `turn` is in radians. */
  put(solid: Solid, color: number, x: number, y: number, z: number, sx: number, sy: number, sz: number, turn = 0) {
    const batch = this.batchFor(solid);
    const at = batch.add(color);
    const out = batch.matrices;
    const f = this.frame.elements;
    const cos = turn === 0 ? 1 : Math.cos(turn);
    const sin = turn === 0 ? 0 : Math.sin(turn);
    for (let row = 0; row < 3; row++) {
      out[at + row] = (f[row] * cos + f[row + 4] * sin) * sx;
      out[at + 4 + row] = (f[row + 4] * cos - f[row] * sin) * sy;
      out[at + 8 + row] = f[row + 8] * sz;
      out[at + 12 + row] = f[row] * x + f[row + 4] * y + f[row + 8] * z + f[row + 12];
    }
  }

  /** A bar whose underside runs from `a` to `b`. */
  bar(color: number, a: Vec, b: Vec, width: number, height: number) {
    const [dx, dy, dz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
    const [level, turn] = [Math.hypot(dx, dy), Math.atan2(dy, dx)];
    const [x, y, z] = [a[0] + dx / 2, a[1] + dy / 2, a[2] + dz / 2];
    if (dz === 0) return this.put("box", color, x, y, z, level || 1e-4, width, height, turn);
    const local = this.scratch.makeRotationFromEuler(new THREE.Euler(0, -Math.atan2(dz, level), turn, "ZYX"));
    local.scale(new THREE.Vector3(Math.hypot(level, dz), width, height)).setPosition(x, y, z);
    const batch = this.batchFor("box");
    const at = batch.add(color);
    batch.matrices.set(local.premultiply(this.frame).elements, at);
  }

  private batchFor(solid: Solid) {
    if (this.latest?.solid === solid) return this.latest;
    let batch = this.batches.get(solid);
    if (!batch) {
      batch = new Batch(solid, this.group);
      this.batches.set(solid, batch);
    }
    this.latest = batch;
    return batch;
  }
}
