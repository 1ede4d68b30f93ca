import type { Event, Result, Sentence } from "turnwright";
import type { Engine } from "./engine";

/** More than this is neither readable nor quick to draw. */
const MAX_EVENTS = 5000;

/** What happened in a battle or scenario. */
export interface Story {
  events: Event[];
  lines: Sentence[];
  /** The names that players see, by unit or effect id. */
  names: Result<"names">;
  /** It goes on past the last event given. */
  cut: boolean;
}

/** Something that can be watched. */
export type Subject = { key: string; label: string } & ({ encounter: string } | { scenario: number });

/** A scenario's key survives renaming it, and edits to other files. */
export function subjectsOf(
  encounters: string[],
  scenarios: Result<"scenarios">,
  locate: (file: string) => string | undefined,
): Subject[] {
  const counts = new Map<string, number>();
  return [
    ...encounters.map((encounter) => ({ key: `encounter:${encounter}`, label: encounter, encounter })),
    ...scenarios.map(({ name, file }, scenario) => {
      const place = (counts.get(file) ?? 0) + 1;
      counts.set(file, place);
      return { key: `${locate(file)}:${place}`, label: name, scenario };
    }),
  ];
}

export async function tell(engine: Engine, rules: string, subject: Subject, seed: string): Promise<Story> {
  const { events, lines } =
    "encounter" in subject
      ? await fight(engine, rules, subject.encounter, seed)
      : ((await engine.call("test", { rules, only: subject.scenario, log: true }))[0] ?? { events: [], lines: [] });
  const shown = events.slice(0, MAX_EVENTS);
  const holders = shown.flatMap(
    (event) => ("holder" in event && event.holder) || (event.type === "joined" && event.unit) || [],
  );
  const effects = shown.flatMap((event) => ("effect" in event ? event.effect : []));
  const names = await engine.call("names", { rules, holders: [...new Set(holders)], effects: [...new Set(effects)] });
  return { events: shown, lines, names, cut: events.length > MAX_EVENTS };
}

async function fight(engine: Engine, rules: string, encounter: string, seed: string) {
  const { battle } = await engine.call("start", { rules, encounter, seed, log: "explained" });
  return engine.holding(battle, async () => {
    let [events, lines]: [Event[], Sentence[]] = [[], []];
    for (;;) {
      const progress = await engine.call("play", { battle, inputs: ["advance"], narrate: true });
      [events, lines] = [events.concat(progress.events), lines.concat(progress.lines)];
      if (progress.status !== "running" || events.length > MAX_EVENTS) return { events, lines };
    }
  });
}
