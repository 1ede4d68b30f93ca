import { byId } from "./dom";

const PREFIX = "turnwright:";

/** What could not be stored, so that it at least lasts as long as the page. Null marks a removal. */
const unsaved = new Map<string, string | null>();

addEventListener("beforeunload", (event) => {
  if ([...unsaved].some(([key, value]) => key.startsWith("file:") && value !== null)) event.preventDefault();
});

/** The stored entries whose keys start with `prefix`, by the rest of the key. */
export function recall(prefix: string): Map<string, string> {
  const found = new Map<string, string>();
  let stored: [string, string][] = [];
  try {
    stored = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    // Storage is switched off; the first edit says so.
  }
  for (const [key, value] of [
    ...stored.map(([key, value]) => [key.slice(PREFIX.length), value] as const),
    ...unsaved,
  ]) {
    if (!key.startsWith(prefix)) continue;
    if (value === null) found.delete(key.slice(prefix.length));
    else found.set(key.slice(prefix.length), value);
  }
  return found;
}

/** Stores an entry, or with null removes it. */
export function remember(key: string, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  byId("notice").textContent = unsaved.size
    ? "This browser cannot store your edits. Download the pack to keep them."
    : "";
}
