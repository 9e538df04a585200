// Finds room on the screen for labels, so that none covers another, and each covers as little of the scene as it can.

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const boxAround = (x: number, y: number, width: number, height: number): Box => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

export function boxOf(points: number[][]): Box {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

function overlap(a: Box, b: Box) {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return width > 0 ? width * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) : 0;
}

/** A later choice must uncover this many more square pixels than the one before. */
const RELUCTANCE = 150;

export class Spacing {
  private readonly taken: Box[] = [];

  /** `bodies` may be covered if there is no better place. */
  constructor(
    private readonly screen: Box,
    private readonly bodies: Box[],
  ) {}

  /** Takes the best of the choices, which come in order of preference. Gives none if they are all taken. */
  claim(choices: Box[], own?: Box): Box | undefined {
    let best: { box?: Box; cost: number } = { cost: Infinity };
    choices.forEach((box, rank) => {
      if (rank * RELUCTANCE >= best.cost || this.taken.some((other) => overlap(box, other) > 0)) return;
      const outside = overlap(box, box) - overlap(box, this.screen);
      const covered = this.bodies.reduce((sum, body) => sum + (body === own ? 0 : overlap(box, body)), 0);
      const cost = rank * RELUCTANCE + covered + 3 * outside;
      if (cost < best.cost) best = { box, cost };
    });
    if (best.box) this.taken.push(best.box);
    return best.box;
  }
}
