import { button, h } from "../dom";
import type { Workspace } from "../workspace";

interface Marks {
  /** Paths to list first. */
  featured: string[];
  open: string;
  withErrors: Set<string | undefined>;
}

/** The pack's files by folder, then the scripts of the packs that it requires. */
export function fileList(workspace: Workspace, marks: Marks, open: (path: string) => void): HTMLElement[] {
  const groups = new Map<string, HTMLElement[]>([
    ["this effect", []],
    [workspace.pack, []],
  ]);
  const inherited = (path: string) => Number(workspace.inheritedFrom(path) !== undefined);
  for (const path of workspace.paths().sort((one, other) => inherited(one) - inherited(other))) {
    const [slash, from] = [path.lastIndexOf("/"), workspace.inheritedFrom(path)];
    const folder = slash < 0 ? workspace.pack : path.slice(0, slash + 1);
    const group = marks.featured.includes(path) ? "this effect" : from ? `from ${from}` : folder;
    const entry = button("file", () => open(path), path.slice(slash + 1));
    entry.title = path;
    entry.ariaCurrent = String(path === marks.open);
    entry.classList.toggle("edited", workspace.isEdited(path));
    entry.classList.toggle("broken", marks.withErrors.has(path));
    groups.set(group, [...(groups.get(group) ?? []), entry]);
  }
  return [...groups].flatMap(([group, entries]) => (entries.length ? [h("h2", {}, group), ...entries] : []));
}
