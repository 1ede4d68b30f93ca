import type { Event } from "turnwright";

/** A stretch of the timeline. Its unit is one event. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Held extends Stretch {
  effect: string;
  /** Overlapping effects get different rows, from 0. */
  row: number;
  /** The number of the event that began it. */
  event: number;
}

/** The history of one unit, or of a position, a team or the field. */
export interface Lane {
  holder: string;
  team: string | undefined;
  hp: { at: number; value: number }[];
  turns: Stretch[];
  effects: Held[];
}

/** Sorts events by whom they concern. */
export function lanesOf(events: Event[]): Lane[] {
  const [lanes, end] = [new Map<string, Lane>(), events.length];
  const lane = (holder: string): Lane => {
    const found = lanes.get(holder) ?? { holder, team: undefined, hp: [], turns: [], effects: [] };
    lanes.set(holder, found);
    return found;
  };
  const open = (holder: string) => lane(holder).effects.filter((held) => held.to === end);
  const gain = (holder: string, effect: string, from: number, event: number) => {
    const taken = new Set(open(holder).map((held) => held.row));
    let row = 0;
    while (taken.has(row)) row++;
    lane(holder).effects.push({ effect, from, to: end, row, event });
  };
  const lose = (holder: string, effect: string, at: number) => {
    const held = open(holder).find((held) => held.effect === effect);
    if (held) held.to = at;
  };
  for (const [at, event] of events.entries()) {
    switch (event.type) {
      case "joined":
        lane(event.unit).team = event.team;
        lane(event.unit).hp.push({ at: event.summoner === null ? 0 : at, value: event.hp });
        break;
      case "revived":
        lane(event.unit).hp.push({ at, value: event.hp });
        break;
      case "knocked_out":
        lane(event.unit).hp.push({ at, value: 0 });
        break;
      case "damage":
      case "healed":
      case "pool_changed":
        if (event.pool === "hp") lane("unit" in event ? event.unit : event.target).hp.push({ at, value: event.to });
        break;
      case "turn_began":
        lane(event.unit).turns.push({ from: at, to: end });
        break;
      case "turn_ended":
        for (const turn of lane(event.unit).turns.slice(-1)) turn.to = at + 1;
        break;
      case "effect_added":
        gain(event.holder, event.effect, at, event.number);
        break;
      case "effect_removed":
        lose(event.holder, event.effect, at);
        break;
      case "effect_transferred":
        lose(event.from, event.effect, at);
        gain(event.to, event.effect, at, event.number);
        break;
    }
  }
  return [...lanes.values()];
}
