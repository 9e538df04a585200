// What lies under a pixel.
import { Box3, Matrix4, Vector3 } from "three";
import type { Vec } from "../engine/messages";
import { type Block, shiftOf } from "../model/diagram";
import type { Camera } from "./camera";
import type { Pixel } from "./labels";
import { eulerOf } from "./painter";
import type { Scenery } from "./scenery";

function distanceToLine(camera: Camera, points: Vec[], [x, y]: Pixel) {
  const pixels = points.map((point) => camera.project(point));
  let least = Infinity;
  pixels.slice(1).forEach(([bx, by], index) => {
    const [ax, ay] = pixels[index];
    const [dx, dy] = [bx - ax, by - ay];
    const t = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, Math.hypot(ax + t * dx - x, ay + t * dy - y));
  });
  return least;
}

export function pickBlock(camera: Camera, scenery: Scenery, blocks: Block[], pixel: Pixel) {
  const ray = camera.ray(...pixel);
  const [box, frame, point] = [new Box3(), new Matrix4(), new Vector3()];
  let best: { block?: Block; distance: number } = { distance: Infinity };
  for (const block of blocks) {
    const { position, rotation } = scenery.poseOf(block);
    const [length, width, height] = block.size;
    if (block.info?.tracks.length) {
      const shift = shiftOf(block);
      const onTrack = block.info.tracks.some(({ points, width }) => {
        const shown = points.map((at) => at.map((value, axis) => value + shift[axis]) as Vec);
        return distanceToLine(camera, shown, pixel) < Math.max(5, (width / 2) * camera.pixelsPerMetre);
      });
      if (onTrack && !best.block) best = { block, distance: Infinity };
    } else if (ray.distanceToPoint(point.set(...position)) < length + width + height + 1) {
      frame
        .makeRotationFromEuler(eulerOf(rotation))
        .setPosition(...position)
        .invert();
      box.min.set(-length / 2 - 0.1, -width / 2 - 0.1, 0);
      box.max.set(length / 2 + 0.1, width / 2 + 0.1, height + 0.3);
      const local = ray.clone().applyMatrix4(frame);
      const distance = local.intersectBox(box, point)?.distanceTo(local.origin) ?? Infinity;
      if (distance < best.distance) best = { block, distance };
    }
  }
  return best.block;
}

export function pickItem(camera: Camera, scenery: Scenery, [x, y]: Pixel) {
  let best: { id?: number; distance: number } = { distance: Infinity };
  for (const id of scenery.items.ids) {
    const sprite = scenery.items.locate(id);
    if (!sprite) continue;
    const [px, py] = camera.project(sprite.place);
    const distance = Math.hypot(px - x, py - y);
    if (distance < Math.min(best.distance, Math.max(4, 0.6 * sprite.length * camera.pixelsPerMetre)))
      best = { id, distance };
  }
  return best.id;
}

export function pickWire(camera: Camera, scenery: Scenery, pixel: Pixel) {
  const near = scenery.routes.map(({ wire, points }) => ({ wire, distance: distanceToLine(camera, points, pixel) }));
  return near.filter(({ distance }) => distance < 9).sort((a, b) => a.distance - b.distance)[0]?.wire;
}
