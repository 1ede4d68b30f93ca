// Making Godot projects from the packaged addon, and running them.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "turnwright-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const godot = process.env.GODOT ?? "godot";
// The editor's settings and `user://` go there.
const env = { ...process.env, XDG_CONFIG_HOME: scratch, XDG_DATA_HOME: scratch, XDG_CACHE_HOME: scratch };

// Godot's own analyser is the type checker, and only errors stop it.
const WARNINGS = `untyped_declaration unused_variable unused_parameter unused_private_class_variable shadowed_variable
  shadowed_variable_base_class shadowed_global_identifier narrowing_conversion integer_division incompatible_ternary`;
const SETTINGS = `
[debug]
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}
${WARNINGS.split(/\s+/)
  .map((warning) => `gdscript/warnings/${warning}=2`)
  .join("\n")}
[rendering]
renderer/rendering_method="gl_compatibility"
[audio]
driver/driver="Dummy"
`;

/** Gives what it printed, its errors each with its place, and its lines of JSON. */
export function run(command, args, cwd) {
  const ran = spawnSync(command, args, { cwd, env, encoding: "utf8", maxBuffer: 1 << 30, timeout: 600_000 });
  assert.equal(ran.status, 0, `${ran.error ?? ""}${ran.stdout}${ran.stderr}`);
  const errors = [...ran.stderr.matchAll(/^(?:SCRIPT )?ERROR: (.*)\n(?: +at: (.*))?/gm)]
    .map(([, message, place]) => `${message} at ${place}`)
    // A virtual screen has no Vulkan and no window manager.
    .filter((error) => !/vulkan|XServer/i.test(error))
    // Debian's release template says this whenever a container loses a child.
    .filter((error) => !/nonexistent connection .* callable: ''/.test(error));
  const lines = ran.stdout.split("\n");
  return { lines, errors, json: lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)) };
}

export const inWindow = (program, args, cwd) =>
  run("xvfb-run", ["--auto-servernum", "--server-args=-screen 0 1600x900x24", program, ...args], cwd);

export class Project {
  /** An empty project with the zip unpacked into it, or else a copy of `from`. */
  constructor(name, from) {
    this.folder = join(scratch, name);
    if (from) {
      cpSync(from, this.folder, { recursive: true });
    } else {
      mkdirSync(this.folder);
      this.write("project.godot", `config_version=5\n[application]\nconfig/name="${name}"\n`);
      execFileSync("unzip", ["-q", here("../godot/dist/turnwright-godot.zip"), "-d", this.folder]);
    }
    this.set(SETTINGS);
  }

  set(settings) {
    appendFileSync(join(this.folder, "project.godot"), `\n${settings}\n`);
  }

  write(path, text) {
    writeFileSync(join(this.folder, path), text);
  }

  copy(from, to) {
    cpSync(here(from), join(this.folder, to), { recursive: true });
  }

  headless(...args) {
    return run(godot, ["--headless", ...args], this.folder);
  }

  windowed(...args) {
    return inWindow(godot, args, this.folder);
  }

  /** As opening it in the editor does. Godot crashes if it quits too soon after it first meets any extension. */
  import() {
    assert.deepEqual(this.headless("--import", "--frame-delay", "800").errors, []);
    return this;
  }
}
