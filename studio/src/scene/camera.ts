// One camera serves both views: the plan is the view from straight above, through a very long lens.
import * as THREE from "three";
import type { Vec } from "../engine/messages";
import type { Bounds } from "../model/diagram";

const LENS = { plan: 1, solid: 24 };

export class Camera {
  readonly lens = new THREE.PerspectiveCamera();
  width = 1;
  height = 1;
  /** 0 is the plan and 1 the 3D view. */
  tilt = 1;
  /** Counts changes, for what is derived from the view. */
  version = 0;
  private readonly target = new THREE.Vector3();
  /** Metres from the top of the picture to the bottom. */
  private span = 20;
  private yaw = -0.26;
  private pitch = 0.72;
  private readonly scratch = new THREE.Vector3();

  get pixelsPerMetre() {
    return this.height / this.span;
  }

  /** Whether names and fine details would be too small to make out. */
  get distant() {
    return this.pixelsPerMetre < 7;
  }

  update() {
    const { lens, tilt, span } = this;
    lens.fov = THREE.MathUtils.lerp(LENS.plan, LENS.solid, tilt);
    const distance = span / 2 / Math.tan(THREE.MathUtils.degToRad(lens.fov / 2));
    lens.aspect = this.width / this.height;
    lens.near = Math.max(distance - 2 * span - 40, distance / 20);
    lens.far = distance + 12 * span + 100;
    lens.rotation.set((Math.PI / 2 - this.pitch) * tilt, 0, this.yaw * tilt, "ZYX");
    lens.position.set(0, 0, distance).applyEuler(lens.rotation).add(this.target);
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    this.version++;
  }

  /** In pixels from the top left corner; far outside if it is behind the camera. */
  project([x, y, z]: Vec): [number, number] {
    const point = this.scratch.set(x, y, z).project(this.lens);
    return point.z > 1 ? [-1e5, -1e5] : [((point.x + 1) * this.width) / 2, ((1 - point.y) * this.height) / 2];
  }

  ray(x: number, y: number) {
    const through = new THREE.Vector3((2 * x) / this.width - 1, 1 - (2 * y) / this.height, 0.5).unproject(this.lens);
    return new THREE.Ray(this.lens.position.clone(), through.sub(this.lens.position).normalize());
  }

  /** The point of the floor under a pixel. */
  floorAt(x: number, y: number): Vec {
    const { origin, direction } = this.ray(x, y);
    const along = origin.z / Math.max(-direction.z, 0.02);
    return [origin.x + direction.x * along, origin.y + direction.y * along, 0];
  }

  /** Moves so that the floor's point `held` comes under a pixel. */
  drag(held: Vec, x: number, y: number) {
    const under = this.floorAt(x, y);
    this.target.add(this.scratch.set(held[0] - under[0], held[1] - under[1], 0));
    this.update();
  }

  orbit(dx: number, dy: number) {
    this.yaw -= dx / 200;
    this.pitch = THREE.MathUtils.clamp(this.pitch + dy / 240, 0.25, Math.PI / 2);
    this.update();
  }

  zoom(factor: number, x: number, y: number) {
    const held = this.floorAt(x, y);
    this.span = THREE.MathUtils.clamp(this.span * factor, 2, 50_000);
    this.update();
    this.drag(held, x, y);
  }

  /** Perspective has no closed form for this, so it measures and corrects a few times. */
  fit({ left, right, bottom, top }: Bounds, fill = 0.9) {
    const corners = [left, right].flatMap((x) => [bottom, top].flatMap((y) => [0, 2].map((z): Vec => [x, y, z])));
    this.target.set((left + right) / 2, (bottom + top) / 2, 0);
    this.span = 1.5 * Math.max(right - left, top - bottom, 4);
    for (let round = 0; round < 5; round++) {
      this.update();
      const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => this.project(corner)[axis]));
      const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
      const extent = (values: number[]) => Math.max(...values) - Math.min(...values);
      this.target.set(...this.floorAt(middle(xs), middle(ys)));
      this.span = Math.max(9, (this.span * Math.max(extent(xs) / this.width, extent(ys) / this.height)) / fill);
    }
    this.update();
  }
}
