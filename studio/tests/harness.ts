// Starts the real program on a folder of its own, and drives it in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import type {} from "../src/main";

export const PROGRAM = resolve(process.env.SLUICE ?? "../build/sluice");

export async function startStudio(files: Record<string, string | Buffer> = {}, model = "") {
  const outer = mkdtempSync(join(tmpdir(), "sluice-"));
  const folder = join(outer, "models");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const child = spawn(PROGRAM, ["studio", join(folder, model), "--no-browser"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [printed] = await once(child.stdout, "data");
  return {
    folder,
    address: /http:\S+/.exec(String(printed))?.[0] as string,
    read: (name: string) => readFileSync(join(folder, name), "utf8"),
    write: (name: string, text: string) => writeFileSync(join(folder, name), text),
    commandLine: (...words: string[]) => execFileSync(PROGRAM, words, { cwd: folder, encoding: "utf8", stdio: "pipe" }),
    stop() {
      child.kill();
      rmSync(outer, { recursive: true, force: true });
    },
  };
}

export type Studio = Awaited<ReturnType<typeof startStudio>>;

export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}

export class Screen {
  readonly errors: string[] = [];

  private constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  static async open(browser: Browser, address: string, viewport = { width: 1100, height: 640 }) {
    const screen = new Screen(await browser.newPage({ viewport }));
    await screen.page.goto(address);
    return screen;
  }

  /** Until the engine holds the text, stands still, and the scene shows it. */
  async settled() {
    await this.page.waitForFunction(() => {
      const { status, frame, playing } = sluice.store.getState();
      return (
        (status === "broken" || (status === "ready" && frame && !frame.working && !playing)) && sluice.shown.view?.idle
      );
    });
  }

  text() {
    return this.page.evaluate(() => sluice.store.getState().text);
  }

  /** Everything that the engine says about the instant on show. */
  instant() {
    return this.page.evaluate(() => {
      const { time, elements, items, valves } = sluice.store.getState().frame ?? {};
      return { time, numbers: [elements, items, valves].map((numbers) => Array.from(numbers ?? [])) };
    });
  }

  press(label: string) {
    return this.page.getByRole("button", { name: label, exact: true }).first().click();
  }

  async type(label: string, text: string) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  async runTo(goal: string) {
    await this.settled();
    await this.type("Run to", goal);
    await this.settled();
  }

  /** Where something in the scene is on the page: an element, its handle, a connection `a>b`, or a point of the floor. */
  async pixelOf(thing: string | [number, number], handle = false) {
    await this.settled();
    return this.page.evaluate(
      ([thing, handle]) => {
        const view = sluice.shown.view;
        const corner = document.querySelector(".scene")?.getBoundingClientRect();
        if (!view || !corner) throw new Error("there is no scene");
        const block = sluice.store.getState().diagram.byName.get(String(thing));
        const route = view.scenery.routes.find(({ wire }) => `${wire.from.name}>${wire.to.name}` === thing);
        const point = block?.position ?? route?.points[7] ?? [Number(thing[0]), Number(thing[1]), 0];
        const [x, y] = block && handle ? view.overlay.handleOf(block) : view.camera.project(point);
        return [corner.left + x, corner.top + y] as [number, number];
      },
      [thing, handle] as const,
    );
  }

  async click(thing: string) {
    await this.page.mouse.click(...(await this.pixelOf(thing)));
  }

  async drag(from: [number, number], to: [number, number]) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 2 });
    await mouse.up();
  }

  async place(type: string, at: [number, number]) {
    const box = await this.page.locator(".palette").getByRole("button", { name: type, exact: true }).boundingBox();
    await this.drag([(box?.x ?? 0) + 20, (box?.y ?? 0) + 10], await this.pixelOf(at));
  }

  async connect(from: string, to: string) {
    await this.page.mouse.move(...(await this.pixelOf(from)));
    await this.drag(await this.pixelOf(from, true), await this.pixelOf(to));
  }
}
