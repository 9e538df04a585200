import { describe, expect, test } from "vitest";
import { parse as parseValues } from "yaml";
import { rename } from "../src/model/names";
import { readScope } from "../src/model/outline";
import { addConnection, removeHops, setOnHop } from "../src/model/wiring";
import { Draft } from "../src/text/draft";
import { type Node, parse, reparse } from "../src/text/tree";

const MODEL = `# A shop
sluice: 1
run: {until: 8 h}   # a day
elements:
  door: {type: source, rate: 1}
  # the line
  line:
    type: queue
    capacity:   # none yet
  desk: &desk
    type: server
    time: 4   # minutes
    on_exit: |
      record("line", line.content + item.line)
  spare: *desk
  done: {type: sink}
connect:
  - door -> line -> desk -> done   # the main way
  - from: line
    to: [spare, done]
outputs:
  share: line.entered / 2
`;

function edited(change: (draft: Draft) => void, text = MODEL) {
  const draft = new Draft(text, parse(text) as Node);
  change(draft);
  return draft.text;
}

const hops = (draft: Draft) => readScope(draft.root, []).hops;

function seeded(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

describe("an edit changes only its own bytes", () => {
  const cases: [string, (draft: Draft) => void, string, string][] = [
    ["a value", (d) => d.set(["elements", "desk", "time"], "uniform(1, 2)"), "time: 4 ", "time: uniform(1, 2) "],
    ["a comma in braces", (d) => d.set(["elements", "door", "rate"], "max(1, 2)"), "rate: 1", 'rate: "max(1, 2)"'],
    ["an empty value", (d) => d.set(["elements", "line", "capacity"], "3"), "capacity: ", "capacity: 3 "],
    ["a new key in braces", (d) => d.set(["run", "seed"], "2"), "8 h}", "8 h, seed: 2}"],
    [
      "a key after a script",
      (d) => d.set(["elements", "desk", "capacity"], "2"),
      "line)\n",
      "line)\n    capacity: 2\n",
    ],
    ["an alias", (d) => d.set(["elements", "spare", "time"], "5"), "*desk", "{<<: *desk, time: 5}"],
    ["a removal in braces", (d) => d.remove(["elements", "door", "rate"]), ", rate: 1", ""],
    ["a removed line", (d) => d.remove(["elements", "desk", "time"]), "    time: 4   # minutes\n", ""],
    ["the last key of a map", (d) => d.remove(["outputs", "share"]), "outputs:\n  share: line.entered / 2\n", ""],
    ["a connection", (d) => addConnection(d, [], "spare", "done"), "done]\n", "done]\n  - spare -> done\n"],
    [
      "a valve in a chain",
      (d) => setOnHop(d, hops(d)[1], "when", "now > 5"),
      " -> desk -> done   # the main way\n",
      "   # the main way\n  - {from: line, to: desk, when: now > 5}\n  - desk -> done\n",
    ],
  ];
  test.each(cases)("%s", (_, change, before, after) => {
    expect(edited(change)).toBe(MODEL.replace(before, after));
  });
});

test("renaming follows references, and leaves strings, attributes and comments", () => {
  const text = edited((draft) => rename(draft, [], "line", "hall"));
  expect(text).toContain('record("line", hall.content + item.line)');
  expect(text).toContain("# the line\n  hall:");
  expect(text).toContain("door -> hall -> desk");
  expect(text).toContain("share: hall.entered");
});

test("removing connections keeps the others in order", () => {
  const text = edited((draft) => removeHops(draft, [], ({ to }) => to === "desk" || to === "spare"));
  expect(parseValues(text).connect).toEqual(["door -> line", "desk -> done", "line -> done"]);
});

test("whatever is typed into a form is what the file then means", () => {
  const random = seeded(1);
  const pieces = ["a", "1", " ", ",", ": ", " #", '"', "'", "[x", "}", "\n", "-", "*", "é", "\\", "|", "&"];
  for (let round = 0; round < 150; round++) {
    const value =
      Array.from({ length: 1 + random(5) }, () => pieces[random(pieces.length)])
        .join("")
        .trim() || "x";
    for (const [element, key] of [
      ["door", "rate"],
      ["desk", "time"],
      ["desk", "on_exit"],
      ["line", "order"],
    ]) {
      const text = edited((draft) => draft.set(["elements", element, key], value));
      expect(parseValues(text, { schema: "failsafe" }).elements[element][key].trimEnd(), text).toBe(value);
    }
  }
});

test("reading only the changed entries gives the same tree as reading all", () => {
  const random = seeded(2);
  const pieces = [
    "",
    "x",
    "\n",
    "  ",
    "\n  new: {type: sink}",
    "\n  - a -> b",
    "\ntop: 1",
    "#",
    '"',
    "- ",
    ": ",
    "\n    k: v",
  ];
  const root = parse(MODEL);
  for (let round = 0; round < 2000; round++) {
    const at = random(MODEL.length);
    const text = MODEL.slice(0, at) + pieces[random(pieces.length)] + MODEL.slice(at + [0, 0, 1, 20][random(4)]);
    expect(JSON.stringify(reparse(root, MODEL, text)), text).toBe(JSON.stringify(parse(text)));
  }
});
