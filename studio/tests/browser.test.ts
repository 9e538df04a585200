import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { launchBrowser, Screen, type Studio, startStudio } from "./harness";
import { triangle3ds, triangleGltf } from "./shapes";

const SHOP = `# Keep this comment.
sluice: 1
time_unit: min
parameters: {clerks: 1}
run: {until: 8 h, replications: 4}
elements:
  door: {type: source, interarrival: exponential(3), position: [0, 0]}
  line: {type: queue, position: [4, 0]}   # and this one
  desk: {type: server, capacity: clerks, time: exponential(4), position: [8, 0]}
  done: {type: sink, position: [12, 0]}
connect:
  - door -> line -> desk -> done
`;

let browser: Browser;
let studio: Studio;
let screen: Screen;
const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000 });
const shows = (text: string | RegExp) => screen.page.getByText(text).first().waitFor();

async function open(text?: string, files = {}) {
  studio = await startStudio(text ? { "shop.yaml": text, ...files } : {}, text ? "shop.yaml" : "");
  screen = await Screen.open(browser, studio.address);
}

async function downloaded(button: string) {
  const [download] = await Promise.all([screen.page.waitForEvent("download"), screen.press(button)]);
  return readFileSync(await download.path(), "utf8");
}

beforeAll(async () => {
  browser = await launchBrowser();
});
afterEach(async () => {
  await screen.page.context().close();
  studio.stop();
  expect(screen.errors).toEqual([]);
});
afterAll(() => browser.close());

test("a model built by mouse gives the results of the command line", async () => {
  await open();
  await screen.press("New model");
  for (const [index, type] of ["source", "queue", "server", "sink"].entries())
    await screen.place(type, [4 * index - 6, 0]);
  await screen.connect("source1", "queue1");
  await screen.connect("queue1", "server1");
  await screen.connect("server1", "sink1");
  await eventually(() => screen.text()).toContain("source1 -> queue1 -> server1 -> sink1");
  await screen.connect("sink1", "source1");
  await shows(/sink1 cannot be joined to source1: \w+/);
  await screen.click("queue1>server1");
  await screen.type("when", "now >= 60");

  await screen.click("queue1");
  await screen.runTo("59");
  await screen.page.getByRole("button", { name: "item 1", exact: true }).click();
  await shows("The valve on the way to server1 is shut.");

  await screen.press("Save");
  await screen.type("File name", "line");
  await shows("Saved line.yaml");
  expect(studio.read("line.yaml")).toContain("{from: queue1, to: server1, when: now >= 60}");
  await screen.press("Experiments");
  await screen.press("Run replications");
  expect(await downloaded("JSON")).toBe(studio.commandLine("run", "line.yaml", "--json"));
});

test("rewinding and replaying reach the same state", async () => {
  await open(SHOP);
  await screen.runTo("5 h");
  const state = await screen.instant();
  expect(state.numbers[1].length).toBeGreaterThan(0);
  const bar = await screen.page.getByLabel("Timeline").boundingBox();
  const along = (share: number): [number, number] => [(bar?.x ?? 0) + share * (bar?.width ?? 0), (bar?.y ?? 0) + 12];
  await screen.drag(along(0.6), along(0.2));
  await eventually(async () => (await screen.instant()).time).toBeLessThan(120);
  await screen.runTo("5 h");
  expect(await screen.instant()).toEqual(state);

  await screen.press("Back to the start");
  await eventually(async () => (await screen.instant()).time).toBe(0);
  await screen.runTo("line.content >= 5");
  expect((await screen.instant()).numbers[0][4]).toBe(5);
  await screen.press("Step one event");
  await eventually(async () => Math.abs((await screen.instant()).numbers[0][4] - 5)).toBe(1);
});

test("the scene and the text stay in step, and every edit can be undone", async () => {
  await open(SHOP);
  const { keyboard } = screen.page;
  await screen.press("Plan");
  await screen.drag(await screen.pixelOf("line"), await screen.pixelOf([4, 2]));
  expect(await screen.text()).toBe(SHOP.replace("[4, 0]", "[4, 2]"));
  await keyboard.press("Control+a");
  await keyboard.press("Control+d");
  expect(await screen.text()).toContain("door1 -> line1");
  await keyboard.press("m");
  await eventually(() => screen.text()).toMatch(/door1: .*position: \[12, -5/);
  await keyboard.press("r");
  await keyboard.press("Delete");
  expect(await screen.text()).toBe(SHOP.replace("[4, 0]", "[4, 2]"));
  for (let step = 0; step < 5; step++) await keyboard.press("Control+z");
  expect(await screen.text()).toBe(SHOP);

  await screen.press("Text");
  await screen.page.getByLabel("Model text").getByText("connect").click();
  await keyboard.press("ArrowUp");
  await keyboard.press("End");
  await keyboard.insertText("\n  oven: {type: dela");
  await keyboard.press("Control+Space");
  await screen.page.getByRole("option", { name: "delay" }).click();
  await keyboard.insertText(", time: nonsense}");
  await shows(/nonsense/);
  await screen.page.locator(".cm-lintRange-error").first().waitFor();
  expect(await screen.page.evaluate(() => sluice.store.getState().diagram.byName.get("oven")?.type?.name)).toBe(
    "delay",
  );
});

test("resources and movers are tied on from either end, and deleting one unties it", async () => {
  const more = `  crew: {type: resource, position: [8, 4]}
  cart: {type: mover, speed: 9, position: [12, 4]}
  oven: {type: delay, time: 7, position: [4, 4]}
`;
  await open(SHOP.replace("connect:", `${more}connect:`));
  await screen.connect("desk", "crew");
  await eventually(() => screen.text()).toContain("position: [8, 0], needs: {crew: 1}}");
  await screen.connect("cart", "desk");
  await eventually(() => screen.text()).toContain("{from: desk, to: done, by: cart}");
  await screen.click("desk");
  await screen.page.getByLabel("Copy settings from").selectOption({ label: "oven" });
  await eventually(() => screen.text()).toContain("desk: {type: server, capacity: clerks, time: 7, position");
  for (const name of ["crew", "cart", "oven"]) {
    await screen.click(name);
    await screen.page.keyboard.press("Delete");
  }
  await screen.settled();
  expect(await screen.text()).not.toMatch(/crew|cart/);
  expect(await screen.page.locator(".banner").allTextContents()).toEqual([]);
});

test("unsaved work outlives a runaway model, a reload and the server", async () => {
  const busy = "0.00001, on_exit: 'for i in range(0, 3000) { for j in range(0, 3000) { item.x = sin(j) } }'";
  const text = SHOP.replace("exponential(3)", busy);
  await open(text);
  await screen.type("clerks", "2");
  const edited = text.replace("clerks: 1", "clerks: 2");
  await screen.settled();
  await screen.type("Run to", "1 h");
  await screen.press("Cancel");
  await screen.press("Start it again");
  await screen.settled();
  expect((await screen.instant()).time).toBe(0);

  screen.page.on("dialog", (dialog) => dialog.accept());
  await screen.page.reload();
  await screen.settled();
  expect(await screen.text()).toBe(edited);
  await screen.press("Undo");
  expect(await screen.text()).toBe(text);
  await screen.press("Redo");
  await screen.settled();

  studio.stop();
  await screen.press("Save");
  expect(await downloaded("Download a copy")).toBe(edited);
  await screen.page.close();
  expect(screen.errors.splice(0).filter((error) => !error.includes("net::ERR_"))).toEqual([]);
});

test("a change on disk is never overwritten unasked, and line endings stay", async () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  await open(windows(SHOP));
  await screen.type("clerks", "2");
  await screen.press("Save");
  await eventually(() => studio.read("shop.yaml")).toBe(windows(SHOP.replace("clerks: 1", "clerks: 2")));
  studio.write("shop.yaml", `${SHOP}name: <img src=x onerror=alert(1)>\n`);
  await shows("<img src=x onerror=alert(1)>");

  await screen.type("clerks", "3");
  studio.write("shop.yaml", `${SHOP}# theirs\n`);
  await screen.press("Save");
  await screen.page.getByRole("heading", { name: "shop.yaml has changed on disk" }).waitFor();
  expect(studio.read("shop.yaml")).toContain("# theirs");
  await screen.press("Replace it");
  await eventually(() => studio.read("shop.yaml")).toContain("clerks: 3");
  expect(screen.errors.splice(0)).toEqual([expect.stringContaining("409")]);
});

test("a sweep gives the report's charts, and a long job can be cancelled", async () => {
  await open(SHOP);
  await screen.press("Experiments");
  await screen.page.getByLabel("vary clerks").fill("1,2,3");
  await screen.press("Run the sweep");
  expect(await downloaded("JSON")).toBe(studio.commandLine("sweep", "shop.yaml", "--vary", "clerks=1,2,3", "--json"));
  expect((await downloaded("CSV")).trim().split("\n")).toHaveLength(4);
  expect(await screen.page.locator(".sheet img").count()).toBeGreaterThan(0);
  await screen.page.getByLabel("vary clerks").fill("");
  await screen.page.locator(".experiments").getByLabel("replications").first().fill("900000000");
  await screen.press("Run replications");
  await screen.press("Cancel");
  await shows(/Cancelled/);
});

test("a deadlock names its cycle, and can be rewound", async () => {
  const loop = SHOP.replace("type: queue", "type: queue, capacity: 1").replace("desk -> done", "desk -> line");
  await open(loop.replace("type: source", "type: source, when_blocked: drop").replace(/ {2}done.*\n/, ""));
  await screen.runTo("8 h");
  await shows(/Deadlock/);
  const failure = () => screen.page.evaluate(() => sluice.store.getState().frame?.failure?.elements.toSorted());
  expect(await failure()).toEqual(["desk", "line"]);
  await screen.press("Back to the start");
  await eventually(failure).toBeUndefined();
});

test("components open in place, and shape files and on_draw are shown", async () => {
  const text = `sluice: 1
run: {until: 100}
components:
  cell:
    elements:
      buffer: {type: queue}
      mill: {type: server, time: 2}
    connect: [buffer -> mill]
    ports: {in: buffer, out: mill}
elements:
  door: {type: source, interarrival: 3, shape: a.gltf}
  cell: {type: cell, count: 2}
  done: {type: sink, shape: b.3ds, on_draw: 'draw_text([0, 0, 2], self.entered)'}
connect: ["door -> cell[0] -> cell[1] -> done"]
`;
  await open(text, { "a.gltf": triangleGltf(), "b.3ds": triangle3ds() });
  await eventually(() => screen.page.evaluate(() => sluice.shown.view?.scenery.shapes.children.length)).toBe(2);
  await screen.click("cell[1].mill");
  await screen.type("time", "1");
  expect(await screen.text()).toBe(text.replace("time: 2", "time: 1"));
  await screen.press("Close cell[1]");
  const wires = () =>
    screen.page.evaluate(() =>
      sluice.store
        .getState()
        .diagram.wires.map(({ to }) => to.name)
        .sort(),
    );
  expect(await wires()).toEqual(["cell[0].buffer", "cell[0].mill", "cell[1]", "done"]);
  await screen.runTo("30");
  expect(await screen.page.evaluate(() => sluice.store.getState().frame?.drawings[0].marks[0].text)).toBe("9");
});

test("every example opens and plays", { timeout: 150_000 }, async () => {
  await open();
  await screen.page.locator(".card img").first().waitFor();
  const names = await screen.page.locator(".card").evaluateAll((cards) => cards.map((card) => card.dataset.example));
  expect(names.length).toBeGreaterThan(4);
  for (const name of names) {
    await screen.page.locator(`[data-example="${name}"]`).click();
    await screen.settled();
    expect(await screen.page.locator(".banner").allTextContents(), name).toEqual([]);
    await screen.press("Play");
    await screen.page.waitForFunction(() => (sluice.store.getState().frame?.time ?? 0) > 0);
    await screen.press("Gallery");
    expect(await screen.page.getByRole("alert").allTextContents(), name).toEqual([]);
  }
});
