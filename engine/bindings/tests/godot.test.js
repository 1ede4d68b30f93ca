// The packaged addon, in Godot. GODOT names the editor, and GODOT_TEMPLATE its release template for this machine.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { here, inWindow, Project, run, scratch } from "./godot-project.js";

const program = process.env.TURNWRIGHT ?? here("../../../target/debug/turnwright");
const FIXED_FRAMES = ["--fixed-fps", "50"];

const plain = new Project("plain");
plain.copy("../godot/tests", "tests");
plain.import();

/** Runs a suite of GDScript tests, and gives the errors that Godot printed. */
function suite(name) {
  const { lines, errors } = plain.headless(...FIXED_FRAMES, "--script", `tests/${name}.gd`);
  const written = readFileSync(here(`../godot/tests/${name}.gd`), "utf8").matchAll(/^func (test_\w+)/gm);
  const told = lines.filter((line) => /^(ran|FAILED)/.test(line));
  assert.deepEqual(
    told,
    [...written].map(([, title]) => `ran ${title}`),
    `${told.join("\n")}\n${errors.join("\n")}`,
  );
  return errors;
}

test("a battle moves and signals as the manual says, and leaks nothing", () =>
  assert.deepEqual(suite("flow_test"), []));

test("rules load, translate and reload as the manual says", () => assert.deepEqual(suite("rules_test"), []));

test("each misuse is an error at its file and line", () => {
  const errors = suite("misuse_test");
  const script = readFileSync(here("../godot/tests/misuse_test.gd"), "utf8").split("\n");
  const line = script.findIndex((text) => text.includes('"strik"')) + 1;
  for (const pattern of [
    new RegExp(`did you mean \`strike\`\\? at Turnwright \\(res://tests/misuse_test.gd:${line}\\)`),
    /^division by zero at Turnwright \(res:\/\/packs\/.*\/effects\/faulty.rhai:2\)/,
    /`atck`.* at Turnwright \(res:\/\/packs\/.*\/skills.yaml:1\)/,
    /`ogr`.* at Turnwright \(.*\/broken\/patch.yaml:1\)/,
  ]) {
    assert.ok(
      errors.some((error) => pattern.test(error)),
      `${pattern} in\n${errors.join("\n")}`,
    );
  }
  const others = errors.filter((error) => !/ at Turnwright \(|locked/.test(error));
  assert.deepEqual(others, []);
});

test("every bundled encounter gives the native log", () => {
  const { json: played, errors } = plain.headless("--script", "tests/logs.gd");
  assert.deepEqual(errors, []);
  assert.ok(played.some(({ encounter }) => encounter === "drowned_abbey"));
  for (const { pack, encounter, seed, events } of played) {
    const { json: native } = run(program, ["run", pack, "--encounter", encounter, "--seed", seed, "--json"], scratch);
    assert.deepEqual(events, native, `${pack} ${encounter} ${seed}`);
  }
});

test("the battle scene plays every kind of bundled game, with types that check", () =>
  assert.deepEqual(suite("scene_test"), []));

test("the zip works in an empty project, by the manual's steps and scripts", () => {
  const project = new Project("empty");
  project.copy("../godot/tests/editor", "addons/designer");
  project.set(
    '[editor_plugins]\nenabled=PackedStringArray("res://addons/turnwright/plugin.cfg", "res://addons/designer/plugin.cfg")',
  );
  const { json, errors } = project.windowed("--editor");
  assert.deepEqual(errors, []);
  assert.deepEqual(json, [
    {
      new_pack: ["No problems."],
      in_dock: ["TurnwrightFile", "TurnwrightFile"],
      opened: [true, "res://packs/my_game/skills.yaml"],
      typo: ["1 problem.", "a unit has no method `heel` (did you mean `heal`?)"],
      typo_at: [true, 2],
      mended: ["No problems."],
      same_bytes: true,
      beside_table: ["fr.csv", "fr.csv.import"],
      own_translation: true,
      scenarios: "1 passed, 0 failed.",
      simulated: 1000,
      playing: true,
      with_whole_help: ["Battle", "File", "FileLoader", "Rules", "Simulation"].map((name) => `Turnwright${name}`),
    },
  ]);

  const manual = readFileSync(here("../../../docs/godot.md"), "utf8");
  const scripts = [...manual.matchAll(/```gdscript\n(.*?)```/gs)].map(([, script]) => script);
  assert.ok(scripts[0].trimEnd().split("\n").length < 30);
  project.write("manual.gd", scripts.join("\n"));
  project.copy("../godot/tests/manual_player.gd", "manual_player.gd");
  const played = project.headless(...FIXED_FRAMES, "--script", "manual_player.gd");
  assert.deepEqual(played.errors, []);
  assert.ok(played.lines.includes("slime is down to 0"));
  assert.ok(played.lines.some((line) => line.startsWith("Victory for Heroes")));
});

test("the demo is played to its end by input events, in the project and as an exported game", () => {
  const demo = new Project("demo", here("../godot/dist/demo"));
  demo.copy("../godot/tests/player.gd", "player.gd");
  demo.set('[autoload]\nPlayer="*res://player.gd"');
  const fast = ["--fixed-fps", "4", "--resolution", "576x324"];
  // The window's own pointer can move the focus, so two runs need not be the same battle.
  const expectPlayed = ({ errors, json: [{ result, commands, back, pack }] }) => {
    assert.deepEqual([errors, back, pack], [[], true, { folder: "res://packs/saga" }]);
    assert.ok(commands >= 4 && ["victory", "draw"].includes(result.outcome));
  };
  expectPlayed(demo.import().windowed(...fast));

  // A new preset, with nothing about packs.
  demo.write(
    "export_presets.cfg",
    `[preset.0]\nname="Linux"\nplatform="Linux"\nrunnable=true\nexport_filter="all_resources"\ninclude_filter=""
exclude_filter=""\n[preset.0.options]\ncustom_template/release="${process.env.GODOT_TEMPLATE}"\n`,
  );
  const [made, moved] = [join(scratch, "made"), join(scratch, "moved")];
  mkdirSync(made);
  assert.deepEqual(demo.headless("--export-release", "Linux", join(made, "game.x86_64")).errors, []);
  renameSync(made, moved);
  rmSync(demo.folder, { recursive: true });
  expectPlayed(inWindow(join(moved, "game.x86_64"), fast, scratch));
});
