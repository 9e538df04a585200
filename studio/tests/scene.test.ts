import { expect, test } from "vitest";
import { unpackFrame, wholeNumbers } from "../src/engine/frame";
import type { Diagram } from "../src/model/diagram";
import { Items } from "../src/scene/items";
import { Painter } from "../src/scene/painter";
import { boxAround, Spacing } from "../src/scene/spacing";

/** Two belts, 10 m apart. */
function twoBelts() {
  const belt = (x: number) => ({ position: [x, 0, 0], info: { position: [x, 0, 0], tracks: [{}] } });
  const items = new Items();
  items.setDiagram({ byIndex: [belt(0), belt(10)] } as unknown as Diagram);
  return items;
}

/** Each item is its id, its holder and its x. */
function frameOf(items: number[][]) {
  const numbers = Float32Array.from(items.flatMap(([, holder, x]) => [0, holder, x, 0, 0, 0, 1, 1, 1, 0]));
  for (const [row, [id]] of items.entries()) wholeNumbers(numbers)[row * 10] = id;
  const ends = [0, 0, 0, numbers.length, numbers.length, numbers.length];
  const head = { time: 0, furthest: 0, over: false, working: false, failure: null, states: [], drawings: [], ends };
  return unpackFrame(head, numbers);
}

test("items are found by id as their number grows and shrinks", () => {
  const items = twoBelts();
  for (const count of [1, 700, 64, 0, 3]) {
    const rows = Array.from({ length: count }, (_, n) => [2 ** 32 - 1 - 4096 * n, 0, n]);
    items.update(frameOf(rows), false);
    expect([...items.ids].map((id) => items.locate(id)?.place[0])).toEqual(rows.map(([, , x]) => x));
    expect(items.locate(5)).toBeUndefined();
  }
});

test("an item follows its belt exactly, and glides to the next", () => {
  const items = twoBelts();
  const x = () => items.locate(7)?.place[0];
  items.update(frameOf([[7, 0, 1]]), true);
  items.update(frameOf([[7, 0, 2]]), true);
  expect(x()).toBe(2);
  items.update(frameOf([[7, 1, 10]]), true);
  expect(x()).toBe(2);
  expect(items.paint(new Painter(false), 0.11)).toBe(true);
  expect(x()).toBeCloseTo(10 - 8 / Math.E);
});

test("a label avoids bodies if it can, and other labels always", () => {
  const [first, second] = [boxAround(50, 50, 40, 18), boxAround(150, 50, 40, 18)];
  const spacing = new Spacing(boxAround(100, 100, 200, 200), [boxAround(50, 50, 30, 30)]);
  expect([1, 2, 3].map(() => spacing.claim([first, second]))).toEqual([second, first, undefined]);
});
