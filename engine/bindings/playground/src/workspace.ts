import { strToU8, zipSync } from "fflate";
import { type Catalogue, effectIn, type Files } from "./catalogue";
import { recall, remember } from "./storage";

/** Stands in storage for a bundled file that was deleted. No pack's file can hold it. */
const DELETED = "\0";

/** A bundled pack with the user's edits. Each edited file is stored by itself, so two tabs keep each other's. */
export class Workspace {
  readonly pack: string;
  readonly #bundled: Map<string, string>;
  /** Required packs' scripts, at the path where a copy in this pack would replace them. */
  readonly #inherited = new Map<string, { pack: string; text: string }>();
  #edits = new Map<string, string>();

  constructor(catalogue: Catalogue, pack: string, required: string[]) {
    this.pack = pack;
    this.#bundled = new Map(Object.entries(catalogue.get(pack) ?? {}));
    const own = new Set([...this.#bundled.keys()].map(effectIn));
    for (const from of required) {
      for (const [path, text] of Object.entries(catalogue.get(from) ?? {})) {
        const effect = effectIn(path);
        if (effect && !own.has(effect)) this.#inherited.set(`effects/${effect}.rhai`, { pack: from, text });
      }
    }
    this.readEdits();
  }

  readEdits(): void {
    this.#edits = recall(`file:${this.pack}/`);
  }

  /** The pack as it now stands. */
  files(): Files {
    return Object.fromEntries([...new Map([...this.#bundled, ...this.#edits])].filter(([, text]) => text !== DELETED));
  }

  /** Everything that can be opened. */
  paths(): string[] {
    return [...new Set([...Object.keys(this.files()), ...this.#inherited.keys()])].sort();
  }

  original(path: string): string | undefined {
    return this.#bundled.get(path) ?? this.#inherited.get(path)?.text;
  }

  read(path: string): string | undefined {
    const text = this.#edits.get(path) ?? this.original(path);
    return text === DELETED ? undefined : text;
  }

  /** The required pack whose script this is. */
  inheritedFrom(path: string): string | undefined {
    return this.#inherited.get(path)?.pack;
  }

  /** Whether a file, or with no path any file, differs from the bundled pack. */
  isEdited(path?: string): boolean {
    return path === undefined ? this.#edits.size > 0 : this.#edits.has(path);
  }

  /** Sets a file's text, or with undefined deletes the file. */
  write(path: string, text: string | undefined): void {
    const edit = text === this.original(path) ? null : (text ?? DELETED);
    if (edit === null) this.#edits.delete(path);
    else this.#edits.set(path, edit);
    remember(`file:${this.pack}/${path}`, edit);
  }

  reset(): void {
    for (const path of [...this.#edits.keys()]) this.write(path, this.original(path));
  }

  /** The path of a file as the engine names it: `pack/path`, or `<built-in pack>/path`. */
  locate(file: string | null): string | undefined {
    if (file === null) return undefined;
    const candidates = file.startsWith("<built-in ")
      ? [`effects/${effectIn(file)}.rhai`]
      : [file.slice(file.indexOf("/") + 1), file];
    return candidates.find((path) => this.read(path) !== undefined);
  }

  /** The pack's folder as a zip archive. */
  archive(): Blob {
    const entries = Object.entries(this.files()).map(([path, text]) => [`${this.pack}/${path}`, strToU8(text)]);
    return new Blob([new Uint8Array(zipSync(Object.fromEntries(entries)))], { type: "application/zip" });
  }
}
