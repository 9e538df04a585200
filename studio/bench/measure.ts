// Measures the studio in Chromium for bench/bench_studio.py, and prints one line of JSON.
import type { Browser } from "playwright-core";
import { launchBrowser, Screen, type Studio, startStudio } from "../tests/harness";

const QUEUE = `sluice: 1
run: {until: 1e9}
elements:
  door: {type: source, interarrival: exponential(1)}
  line: {type: queue}
  desk: {type: server, time: exponential(0.8)}
  done: {type: sink}
connect: [door -> line -> desk -> done]
`;

/** 1,002 elements, each written out, whose belts hold some 10,000 items once they have filled. */
function belts() {
  const lines = Array.from({ length: 334 }, (_, n) => ({ n, x: (n % 7) * 28, y: Math.floor(n / 7) * 2.5 }));
  const elements = lines.map(
    ({ n, x, y }) => `  in${n}: {type: source, interarrival: 0.6, position: [${x}, ${y}]}
  belt${n}: {type: conveyor, length: 18, speed: 1, item_length: 0.5, position: [${x + 11}, ${y}]}
  out${n}: {type: sink, position: [${x + 22}, ${y}]}\n`,
  );
  const connections = lines.map(({ n }) => `  - in${n} -> belt${n} -> out${n}\n`);
  return `sluice: 1\nrun: {until: 1 h}\nelements:\n${elements.join("")}connect:\n${connections.join("")}`;
}

const LAPTOP = { width: 1366, height: 768 };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function withStudio<Result>(
  browser: Browser,
  text: string,
  use: (screen: Screen, studio: Studio) => Promise<Result>,
) {
  const studio = await startStudio({ "model.yaml": text }, "model.yaml");
  const screen = await Screen.open(browser, studio.address, LAPTOP);
  try {
    await screen.settled();
    return await use(screen, studio);
  } finally {
    await screen.page.context().close();
    studio.stop();
  }
}

/** From the start of the program, in a browser that is already running. */
async function first(browser: Browser) {
  const [times, empties]: number[][] = [[], []];
  for (let round = 0; round < 3; round++) {
    const started = performance.now();
    times.push(await withStudio(browser, QUEUE, async () => performance.now() - started));
    empties.push(await emptyPage(browser));
  }
  return { milliseconds: median(times), empty: median(empties) };
}

/** The browser's own part: the same steps, up to a picture of nothing but the studio's icon. */
async function emptyPage(browser: Browser) {
  const started = performance.now();
  const studio = await startStudio();
  const { page } = await Screen.open(browser, `${studio.address}icon.svg`, LAPTOP);
  await page.waitForFunction(() => new Promise(requestAnimationFrame));
  const elapsed = performance.now() - started;
  await page.context().close();
  studio.stop();
  return elapsed;
}

function large(browser: Browser) {
  return withStudio(browser, belts(), async (screen) => {
    const { page } = screen;
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const reading = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      const pictures = await page.evaluate(() => sluice.shown.view?.pictures ?? 0);
      return { pictures, script: 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0) };
    };
    // Without a graphics card, filling the pixels would starve the scripts that are being timed.
    await page.evaluate(() =>
      sluice.shown.view?.stage.renderer.getContext().enable(WebGL2RenderingContext.RASTERIZER_DISCARD),
    );
    await screen.runTo("20");
    await page.getByLabel("Speed").selectOption("1");
    await screen.press("Play");
    await page.waitForTimeout(2000);
    const before = await reading();
    await page.waitForTimeout(4000);
    const after = await reading();
    const items = await page.evaluate(() => sluice.shown.view?.scenery.items.ids.length);
    await screen.press("Pause");
    await page.evaluate(() => sluice.store.setState({ selection: { blocks: ["out150"] } }));
    const edits = [];
    for (let round = 0; round < 5; round++) {
      await screen.settled();
      const edit = page.evaluate(async () => {
        const started = performance.now();
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
        await new Promise(requestAnimationFrame);
        return performance.now() - started;
      });
      edits.push(await edit);
    }
    return { items, frame: (after.script - before.script) / (after.pictures - before.pictures), edit: median(edits) };
  });
}

function rate(browser: Browser) {
  return withStudio(browser, QUEUE, async (screen, studio) => {
    await screen.page.getByLabel("Speed").selectOption("Infinity");
    await screen.press("Play");
    const { units, elapsed } = await screen.page.evaluate(async () => {
      const arrival = () =>
        new Promise<[number, number]>((resolve) => {
          const stop = sluice.store.subscribe(({ frame }, before) => {
            if (frame === before.frame) return;
            stop();
            resolve([frame?.time ?? 0, performance.now()]);
          });
        });
      const [time, clock] = await arrival();
      await new Promise((resolve) => setTimeout(resolve, 4000));
      const [laterTime, laterClock] = await arrival();
      return { units: laterTime - time, elapsed: laterClock - clock };
    });
    await screen.page.close();
    const started = performance.now();
    studio.commandLine("run", "model.yaml", "--reps", "1", "--until", String(Math.round(units)));
    return { share: (performance.now() - started) / elapsed };
  });
}

const browser = await launchBrowser();
const measures: Record<string, (browser: Browser) => Promise<object>> = { first, large, rate };
console.log(JSON.stringify(await measures[process.argv[2]](browser)));
await browser.close();
