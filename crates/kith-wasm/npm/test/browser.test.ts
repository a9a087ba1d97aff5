import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { checkout, pair, play } from "./support.js";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

// The page comes from the checkout, and the package from where it is installed.
const server = createServer((request, response) => {
  const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname;
  const root = path.startsWith("/page/") ? join(checkout, "crates/kith-wasm/npm") : "node_modules/kith-engine";
  readFile(join(root, path)).then(
    (file) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(file),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const browser = await chromium.launch({ executablePath: process.env.KITH_BROWSER });
after(async () => {
  await browser.close();
  server.close();
});

test("a browser loads the module once it is found, and plays as Node does", async () => {
  const page = await browser.newPage();
  await page.goto(`${site}/package.json`);
  const found = await page.evaluate(async (url) => {
    const { init, Society } = (await import(url)) as typeof import("kith-engine");
    const early = await Promise.resolve()
      .then(() => new Society().stateHash())
      .catch(String);
    const lost = await init("/nowhere.wasm").catch(String);
    await Promise.all([init(), init()]);
    const society = new Society({}, 7);
    society.spawn("Aelin", { place: { x: 0, y: 0 }, activity: "working" });
    society.spawn("Bryn", { place: { x: 1, y: 0 }, activity: "working" });
    while (society.now < 200) society.tick();
    return { early, lost, hash: society.stateHash() };
  }, "/dist/index.js");
  assert.match(found.early, /await init\(\)/);
  assert.match(String(found.lost), /can't be loaded/);
  const society = pair();
  play(society, 200);
  assert.equal(found.hash, society.stateHash());
});

test("the page is played, and its rules are edited live", async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(`${site}/page/index.html`);
  const button = (name: string): ReturnType<typeof page.locator> => page.getByRole("button", { name, exact: true });
  const text = (id: string): Promise<string> => page.locator(`#${id}`).innerText();
  const edit = async (from: string, to: string): Promise<void> => {
    await page.locator("#rules").fill((await page.locator("#rules").inputValue()).replace(from, to));
    await page.clock.runFor(1000);
  };

  await button("Eli").click();
  await button("Pause").click();
  await button("Chat").click();
  assert.match(await text("stories"), /Kit stops Eli for a chat/);
  assert.match(await text("feelings"), /Eli .* friendship 7.*acquaintance/);
  assert(await button("Confide").isDisabled());

  await edit("at_least: 40", "at_least: 4");
  assert.match(await text("report"), /tiers\.friend\.at_least/);
  assert(await button("Confide").isEnabled());

  await edit("at_least: 4,", "at_laest: 4,");
  assert.match(await text("report"), /thresholds\.ron:\d+.*at_least/s);
  await button("Confide").click();
  assert.match(await text("stories"), /Kit trusts Eli with a secret/);

  await button("Play").click();
  await page.clock.runFor(45_000);
  assert.equal(await text("clock"), "Tick 150");
  if (process.env.KITH_SCREENSHOT !== undefined) await page.screenshot({ path: process.env.KITH_SCREENSHOT });

  await edit("at_laest", "at_least");
  await page.locator("#file").selectOption("interactions.ron");
  await edit('label: "Chat"', 'label: "<b>Chat</b>"');
  assert(await button("<b>Chat</b>").isEnabled());
  assert.deepEqual(errors, []);
});
