import type { Diagnostic } from "turnwright";
import { byId, fill, h } from "./dom";
import { Editor } from "./editor";
import type { Visit } from "./views/explanation";
import { fileList } from "./views/files";
import { problemList } from "./views/problems";
import type { Workspace } from "./workspace";

const NEW_PATH = /^(\w[\w-]*\/)*\w[\w-]*\.(rhai|yaml)$/;
const NEW_SCRIPT = `//! Say here what it does.
const EFFECT = #{ duration: #{ turns: 3 } };

fn on_turn_began(unit, turn) {
    unit.lose("hp", 1);
}
`;

/** The file list, the editor and the problems below it. */
export class SourcePane {
  path = "pack.yaml";
  #workspace: Workspace;
  #featured: string[] = [];
  #problems: Diagnostic[] = [];
  readonly #editor = new Editor(byId("editor"), (text) => this.#write(text));
  readonly #listener: { edited(): void; opened(): void };

  constructor(workspace: Workspace, listener: { edited(): void; opened(): void }) {
    this.#workspace = workspace;
    this.#listener = listener;
    byId("new-file").onclick = () => this.#create();
    byId("revert").onclick = () => this.#editor.replace(this.#workspace.original(this.path) ?? "");
    byId("delete").onclick = () => {
      if (!confirm(`Delete ${this.path}?`)) return;
      this.#write(undefined);
      this.open("pack.yaml");
    };
  }

  show(workspace: Workspace, featured: string[], path: string): void {
    [this.#workspace, this.#featured, this.#problems] = [workspace, featured, []];
    this.open(path);
  }

  open(path: string): void {
    this.path = this.#workspace.read(path) === undefined ? "pack.yaml" : path;
    this.#editor.open(this.path, this.#workspace.read(this.path) ?? "");
    this.#markEditor();
    this.#draw();
    byId("files").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    this.#listener.opened();
  }

  readonly visit: Visit = (file, line, column = 1) => {
    const path = this.#workspace.locate(file);
    if (path === undefined) return;
    this.open(path);
    this.#editor.goTo(line, column);
  };

  report(problems: Diagnostic[]): void {
    this.#problems = problems;
    const clean = h("p", { className: "clean" }, "No problems");
    fill(byId("problems"), problems.length ? problemList(problems, this.visit) : clean);
    this.#markEditor();
    this.#draw();
  }

  #markEditor(): void {
    this.#editor.mark(this.#problems.filter((problem) => this.#workspace.locate(problem.file) === this.path));
  }

  #write(text: string | undefined): void {
    this.#workspace.write(this.path, text);
    this.#draw();
    this.#listener.edited();
  }

  #create(): void {
    const path = prompt("The new file's path in the pack", "effects/my_effect.rhai")?.trim();
    if (!path) return;
    if (!NEW_PATH.test(path)) {
      alert("Give a path such as effects/burn.rhai or tests/burn.yaml.");
      return;
    }
    if (this.#workspace.read(path) === undefined) {
      this.path = path;
      this.#write(path.endsWith(".rhai") ? NEW_SCRIPT : "");
    }
    this.open(path);
  }

  #draw(): void {
    const [workspace, path] = [this.#workspace, this.path];
    const errors = this.#problems.filter((problem) => problem.severity === "error");
    const withErrors = new Set(errors.map((problem) => workspace.locate(problem.file)));
    const marks = { featured: this.#featured, open: path, withErrors };
    fill(byId("files"), ...fileList(workspace, marks, (chosen) => this.open(chosen)));
    const from = workspace.inheritedFrom(path);
    byId("path").textContent = path;
    byId("origin").textContent = from ? `${workspace.isEdited(path) ? "replaces the one " : ""}from ${from}` : "";
    byId("revert").hidden = !workspace.isEdited(path) || workspace.original(path) === undefined;
    byId("delete").hidden = path === "pack.yaml" || from !== undefined;
    byId<HTMLButtonElement>("reset").disabled = !workspace.isEdited();
  }
}
