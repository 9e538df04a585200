import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Studio, startStudio } from "./harness";

const SHOP = `sluice: 1
run: {until: 400000}
variables: {open: 1}
elements:
  door: {type: source, interarrival: exponential(5)}
  line: {type: queue}
  desk: {type: server, time: exponential(4)}
  done: {type: sink}
connect: [door -> line -> desk -> done]
`;

let studio: Studio;
beforeAll(async () => {
  studio = await startStudio({ "shop.yaml": SHOP, "../secret.csv": "time\n12345\n", ".hidden.yaml": "x" });
  symlinkSync("../secret.csv", join(studio.folder, "link.csv"));
  symlinkSync("../nowhere.yaml", join(studio.folder, "dangling.yaml"));
});
afterAll(() => studio.stop());

const statusOf = (address: string, headers = {}) =>
  new Promise((resolve) => request(address, { headers }, (reply) => resolve(reply.resume().statusCode)).end());
const file = (query: Record<string, string>, init?: RequestInit) =>
  fetch(`${studio.address}api/file?${new URLSearchParams(query)}`, init);

async function ask(message: object, engine = "test") {
  const reply = await fetch(`${studio.address}api/engine/${engine}`, { method: "POST", body: JSON.stringify(message) });
  const bytes = Buffer.from(await reply.arrayBuffer());
  const end = 4 + bytes.readUInt32LE();
  return { ...JSON.parse(bytes.subarray(4, end).toString()), numbers: bytes.subarray(end).toString("hex") };
}
const load = (text: string) => ask({ op: "load", source: { text, path: "shop.yaml" } });

async function finish(message: object) {
  let frame = await ask(message);
  while (frame.working) frame = await ask({ op: "look" });
  return frame;
}

async function resultsAt(time: number) {
  await finish({ op: "go", to: time });
  return Object.fromEntries((await ask({ op: "element", element: 1 })).results);
}

test("it wants the token, its own host and its own origin", async () => {
  const { origin, port } = new URL(studio.address);
  expect(origin).toBe(`http://127.0.0.1:${port}`);
  expect(await statusOf(studio.address)).toBe(200);
  expect(await statusOf(studio.address, { Origin: origin })).toBe(200);
  for (const path of ["/", "/api/start", `/${"0".repeat(32)}/`]) expect(await statusOf(origin + path)).toBe(403);
  expect(await statusOf(studio.address, { Host: `example.test:${port}` })).toBe(403);
  expect(await statusOf(studio.address, { Origin: "http://example.test" })).toBe(403);
  expect(() => studio.commandLine("studio", "--no-browser", "--port", port)).toThrow(/cannot listen/);
});

test("it reads and writes only inside the folder", async () => {
  const outside = join(studio.folder, "../secret.csv");
  for (const path of ["../secret.csv", outside, "link.csv", "sub/../../secret.csv", ".hidden.yaml"]) {
    expect((await file({ path })).status, path).toBe(400);
    const { problems } = await load(SHOP.replace("interarrival: exponential(5)", `arrivals: "${path}"`));
    expect(problems[0].message, path).toContain("outside the model's folder");
  }
  for (const path of ["../new.yaml", "dangling.yaml", "script.sh"]) {
    expect((await file({ path }, { method: "PUT", body: "x" })).status, path).toBe(400);
  }
  expect(readdirSync(join(studio.folder, "..")).sort()).toEqual(["models", "secret.csv"]);
  expect(existsSync(join(studio.folder, "script.sh"))).toBe(false);
});

test("it replaces only the version that was read", async () => {
  const known = (await file({ path: "shop.yaml" })).headers.get("Sluice-Version") ?? "";
  const save = async (known: string, body: string) =>
    (await file({ path: "shop.yaml", known }, { method: "PUT", body })).status;
  expect(await save("", "new")).toBe(409);
  expect(await save(known, "first")).toBe(200);
  expect(await save(known, "second")).toBe(409);
  expect(studio.read("shop.yaml")).toBe("first");
});

test("going back and forth changes no result", async () => {
  studio.write("shop.yaml", SHOP);
  await load(SHOP);
  const first = new Map<number, unknown>();
  for (const time of [0, 17.5, 90000, 250000, 400000]) first.set(time, await resultsAt(time));
  for (const time of [250000, 0, 400000, 90000, 17.5]) expect(await resultsAt(time)).toEqual(first.get(time));
  const { results } = JSON.parse(studio.commandLine("run", "shop.yaml", "--reps", "1", "--json"));
  expect((await resultsAt(400000))["stay.mean"]).toBe(results["line.stay.mean"].mean);
});

test("a stop by hand is replayed, and explains the wait", async () => {
  await load(SHOP);
  await finish({ op: "go", to: 100 });
  await finish({ op: "stop", element: 2, stopped: true });
  const stopped = await resultsAt(300);
  expect(stopped["content.final"]).toBeGreaterThan(20);
  const [head, next] = (await ask({ op: "element", element: 1 })).items;
  expect((await ask({ op: "item", id: head })).here.obstacles).toMatchObject([{ kind: "stopped", at: "desk" }]);
  const { here, history } = await ask({ op: "item", id: next });
  expect(here).toMatchObject({ obstacles: [{ kind: "behind" }], ahead: [{ kind: "stopped" }] });
  expect(history[0]).toMatchObject({ element: "door", moment: "created", time: expect.closeTo(300 - here.age) });
  await resultsAt(50);
  expect(await resultsAt(300)).toEqual(stopped);
});

test.each([
  ["full", "time: 1000", "line -> desk"],
  ["when", "time: 1", "{from: line, to: desk, when: not open}"],
  ["accept", "time: 1, accept: not open", "line -> desk"],
  ["not_admitted", "time: 1000, capacity: 2, needs: {crew: 1}", "line -> desk"],
])("an item that waits names the cause: %s", async (kind, desk, link) => {
  const text = SHOP.replace("time: exponential(4)", desk).replace(
    /connect.*/,
    `connect: [door -> line, ${link}, desk -> done]`,
  );
  await load(text.replace("  done:", "  crew: {type: resource}\n  done:"));
  await finish({ op: "go", to: 100 });
  const [id] = (await ask({ op: "element", element: 1 })).items;
  expect((await ask({ op: "item", id })).here.obstacles).toMatchObject([{ kind, at: "desk" }]);
});

test("a runaway model is cancelled, and the server goes on", async () => {
  const slow = 'interarrival: 0.000001, on_create: "for i in range(5000000) { open += 1 }"';
  const text = SHOP.replace("interarrival: exponential(5)", slow);
  expect((await load(text)).problems).toEqual([]);
  const running = fetch(`${studio.address}api/engine/test`, { method: "POST", body: '{"op": "run"}' });
  await new Promise((resolve) => setTimeout(resolve, 200));
  await fetch(`${studio.address}api/end/test`, { method: "POST" });
  expect((await running).status).toBe(503);
  expect((await load(SHOP)).model.elements).toHaveLength(4);
});
