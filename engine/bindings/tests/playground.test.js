// The playground in Chromium, opened from its folder. SCREENSHOTS names a folder to leave pictures in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { unzipSync } from "fflate";
import { chromium } from "playwright-core";
import { Turnwright } from "turnwright";
import { linesOf, output, program } from "./transports.js";

const PAGE = new URL("../playground/dist/index.html", import.meta.url);
const FLAT_POISON = 'fn on_turn_began(unit, turn) { unit.lose("hp", 77); }';
const bundled = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

let browser;
before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});
after(() => browser.close());

const settled = (page) => page.locator("#results[aria-busy=false]").waitFor();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const press = (page, name, role = "button") => page.getByRole(role, { name }).first().click();

async function edit(page, path, text) {
  await page.locator(`#files [title="${path}"]`).click();
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await settled(page);
}

async function pick(page, choice) {
  await page.locator("#pick").selectOption(choice);
  await page.locator("#files h2").getByText(choice.split("/")[0], { exact: true }).waitFor();
  await settled(page);
}

async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** A test on a newly opened page, which also fails on any error in its console. */
function onPage(name, body) {
  test(name, async () => {
    const [context, errors] = [await browser.newContext({ viewport: { width: 1400, height: 860 } }), []];
    context.setDefaultTimeout(90_000);
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    try {
      const page = await context.newPage();
      await page.goto(PAGE.href);
      await settled(page);
      await body(page, context);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  });
}

onPage("the first battle is the program's, and its lanes end at each unit's HP", async (page) => {
  const log = linesOf(output(program, ["run", "skirmish", "--seed", "1"], { cwd: tmpdir() }));
  const shown = await page.locator("#log .line").allTextContents();
  assert.deepEqual(
    shown.map((line) => line.replace(/ why\?$/, "")),
    log.map((line) => line.trim()).filter(Boolean),
  );

  const engine = new Turnwright();
  const { rules } = engine.call("load", { packs: [{ built_in: "skirmish" }] });
  const { battle } = engine.call("start", { rules, seed: 1 });
  engine.call("play", { battle, inputs: ["advance"] });
  const hp = engine.call("view", { battle }).units.map((unit) => unit.pools.hp.value.toLocaleString("en"));
  assert.deepEqual(await page.locator(".lane .hp").allTextContents(), hp);

  await page.locator('.held[title^="Poison on"]').first().click();
  await shows(page, ".revealed", /gains Poison/);
});

onPage("a number unfolds into the calculation that made it", async (page) => {
  const line = page.locator(".line.harm", { hasText: /fire damage, a weakness/ }).first();
  const number = line.locator(".number");
  await number.click();
  assert.match(await line.locator(".explanation").innerText(), /a\.mag \* 4 - b\.res \* 2/);
  assert.equal(await line.locator(".explanation .value").last().textContent(), await number.textContent());
  await line.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await shows(page, "#score.passed", "/");
  await photograph(page, "playground");
});

onPage("a typo is marked in place, and the last good battle stays", async (page) => {
  await edit(page, "effects/poison.rhai", '/* 🐉 */ fn on_turn_began(unit, turn) { unit.lose("hp", unit.mph); }');
  assert.match(await page.locator(".cm-lintRange-error").first().textContent(), /^mph$/);
  await shows(page, "#problems", "did you mean `mhp`");
  assert.ok((await page.locator("#stale").isVisible()) && (await page.locator(".lane").count()) > 8);
  await page.locator(".cm-lintRange-error").first().hover();
  await shows(page, ".cm-tooltip", "mhp");
  await photograph(page, "error");

  await edit(page, "units.yaml", bundled("content/skirmish/units.yaml").replace("like: fighter", "lik: fighter"));
  assert.equal(await page.locator(".cm-lintRange-error").first().textContent(), "lik");
});

onPage(
  "an edit changes the battle, reaches other tabs, survives a reload and can be reverted",
  async (page, context) => {
    const other = await context.newPage();
    await other.goto(PAGE.href);
    await settled(other);
    await edit(page, "effects/poison.rhai", FLAT_POISON);
    await shows(page, ".line", "loses 77 HP to Poison");
    await shows(other, ".cm-content", "77");
    await page.reload();
    await shows(page, ".line", "loses 77 HP to Poison");
    assert.equal(await page.locator(".cm-content").innerText(), FLAT_POISON);
    await press(page, "Revert");
    await shows(page, ".line", "loses 100 HP to Poison");
  },
);

onPage("a gallery effect opens with its worked example, whose scenarios an edit can fail", async (page) => {
  assert.ok((await page.locator('optgroup[label="Gallery effects"] option').count()) >= 40);
  await pick(page, "gallery/thorns");
  await shows(page, ".line", "takes 3 damage from Thorns");
  await shows(page, "#score.passed", "/");
  await photograph(page, "gallery");
  await edit(page, "effects/thorns.rhai", bundled("content/gallery/effects/thorns.rhai").replace("this.stacks", "9"));
  await press(page, "Scenarios", "tab");
  await shows(page, ".scenarios .failed", "Thorns stack");
  await photograph(page, "scenarios");
  await press(page, "gallery/tests/thorns.yaml:");
  await shows(page, ".cm-activeLine", "expect");
});

onPage("every bundled pack opens clean, with a timeline and passing scenarios", async (page) => {
  for (const pack of await page.locator('optgroup[label="Packs"] option').allTextContents()) {
    await pick(page, pack);
    assert.equal(await page.locator("#problems").innerText(), "No problems", pack);
    assert.ok((await page.locator(".lane .area").count()) > 0, pack);
    await shows(page, "#score.passed", "/");
    await photograph(page, `pack-${pack}`);
  }
});

onPage("the page works on while it simulates, and a battle from the figures can be watched", async (page) => {
  await press(page, "Simulate", "tab");
  await page.locator("#battles").fill("1000000");
  await page.locator("#run").click();
  await edit(page, "effects/poison.rhai", "fn on_turn_begun(unit, turn) {}");
  await shows(page, "#problems", "on_turn_began");
  await page.locator("#stop").click();
  await shows(page, "#statistics", "Stopped");
  await press(page, "Revert");
  await settled(page);

  await page.locator("#battles").fill("500");
  await page.locator("#run").click();
  const native = JSON.parse(
    output(program, ["sim", "skirmish", "--battles", "500", "--seed", "1", "--json"], { cwd: tmpdir() }),
  );
  assert.equal(Number.parseFloat(await page.locator(".card strong").first().textContent()), native.wins.heroes / 5);
  await photograph(page, "simulation");
  await press(page, "shortest");
  await shows(page, ".line.banner", `after ${native.turns.min} turns`);
});

onPage("the download is a pack that the program plays, new files included", async (page) => {
  page.once("dialog", (dialog) => dialog.accept("effects/bleed.rhai"));
  await press(page, "New file");
  await edit(page, "effects/poison.rhai", FLAT_POISON);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download pack")]);
  const [files, cwd] = [unzipSync(readFileSync(await download.path())), mkdtempSync(join(tmpdir(), "playground-"))];
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), bytes);
  }
  assert.ok("skirmish/effects/bleed.rhai" in files);
  assert.match(output(program, ["run", "./skirmish"], { cwd }), /loses 77 HP to Poison/);
  rmSync(cwd, { recursive: true });

  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Reset pack");
  await shows(page, ".line", "loses 100 HP to Poison");
  assert.equal(await page.locator("#files .edited").count(), 0);
});

onPage("names from a pack stay text", async (page) => {
  const name = "<img src=x><b>Kay</b>";
  await edit(
    page,
    "units.yaml",
    bundled("content/skirmish/units.yaml").replace("knight:", `knight:\n  name: "${name}"`),
  );
  await shows(page, ".lane .name", name);
  await shows(page, ".line", `${name} uses`);
  await press(page, "Simulate", "tab");
  await page.locator("#battles").fill("5");
  await page.locator("#run").click();
  await shows(page, ".figures", name);
  await edit(page, "rules.yaml", `"${name}": 1`);
  await shows(page, "#problems", name);
  assert.equal(await page.locator("main img[src], main b").count(), 0);
});

onPage("edits that cannot be stored still play, and the page says so", async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await edit(page, "effects/poison.rhai", FLAT_POISON);
  await shows(page, "#notice", "cannot store your edits");
  await pick(page, "tactics");
  await pick(page, "skirmish");
  await shows(page, ".line", "loses 77 HP to Poison");
});

onPage("it also works from a static host, on a narrow screen", async (page) => {
  const types = { "/index.html": "text/html", "/style.css": "text/css", "/playground.js": "text/javascript" };
  const host = createServer(({ url }, response) => {
    if (url in types)
      response.writeHead(200, { "content-type": types[url] }).end(readFileSync(new URL(`.${url}`, PAGE)));
    else response.writeHead(404).end();
  });
  await new Promise((listening) => host.listen(0, "127.0.0.1", listening).unref());
  await page.setViewportSize({ width: 600, height: 1300 });
  await page.goto(`http://127.0.0.1:${host.address().port}/index.html`);
  await shows(page, ".line.banner", "Victory");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await photograph(page, "narrow");
  host.close();
});
