// Belts and paths, which the engine gives as lines.
import type { Track, Vec } from "../engine/messages";
import { BLUE, INK, STEEL } from "./colors";
import type { Painter } from "./painter";

const MOST_REPEATS = 60;

/** Points along a straight piece, by distance from its start, to its left and above it. */
function pieceOf(a: Vec, b: Vec) {
  const length = Math.hypot(b[0] - a[0], b[1] - a[1]) || 1e-6;
  const [dx, dy, dz] = b.map((end, axis) => (end - a[axis]) / length);
  const at = (along: number, left: number, up: number): Vec => [
    a[0] + dx * along - dy * left,
    a[1] + dy * along + dx * left,
    a[2] + dz * along + up,
  ];
  const spaced = (gap: number) => {
    const count = Math.min(MOST_REPEATS, Math.max(1, Math.round(length / gap)));
    return Array.from({ length: count }, (_, index) => ((index + 0.5) * length) / count);
  };
  return { length, turn: Math.atan2(dy, dx), at, spaced };
}

function paintBelt(painter: Painter, trim: Painter, a: Vec, b: Vec, width: number, color: number) {
  const { length, turn, at, spaced } = pieceOf(a, b);
  painter.bar(0x3d4759, at(0, 0, -0.08), at(length, 0, -0.08), width, 0.08);
  for (const side of [-width / 2, width / 2]) {
    painter.bar(color, at(0, side, -0.15), at(length, side, -0.15), 0.07, 0.19);
    for (const [x, y, z] of spaced(2.2).map((along) => at(along, side, -0.15))) {
      if (z > 0) trim.put("box", STEEL, x, y, 0, 0.08, 0.08, z, turn);
    }
  }
  for (const along of spaced(1.4)) trim.put("arrow", 0x6b778c, ...at(along, 0, 0), 0.3, width * 0.5, 0.006, turn);
}

function paintPath(painter: Painter, trim: Painter, a: Vec, b: Vec, { width, kind }: Track) {
  const { length, turn, at, spaced } = pieceOf(a, b);
  const tarmac = 0xd3dae6;
  painter.bar(tarmac, a, b, width, 0.012);
  for (const along of [0, length]) {
    painter.put("drum", tarmac, ...at(along, 0, 0), width, width, 0.012);
    painter.put("drum", INK, ...at(along, 0, 0), 0.14, 0.14, 0.02);
  }
  for (const along of spaced(kind === "one_way" ? 2.5 : 1.2)) {
    if (kind === "one_way") trim.put("arrow", 0xffffff, ...at(along, 0, 0), 0.5, 0.5, 0.02, turn);
    else trim.put("box", 0xffffff, ...at(along, 0, 0), 0.5, 0.07, 0.02, turn);
  }
}

/** Legs and markings go to `trim`. */
export function paintTrack(painter: Painter, trim: Painter, track: Track, color = BLUE) {
  track.points.slice(1).forEach((b, index) => {
    const a = track.points[index];
    if (track.kind !== "belt") {
      paintPath(painter, trim, a, b, track);
      return;
    }
    paintBelt(painter, trim, a, b, track.width, color);
    if (index > 0) painter.put("drum", 0x3d4759, a[0], a[1], a[2] - 0.15, track.width + 0.1, track.width + 0.1, 0.2);
  });
}
