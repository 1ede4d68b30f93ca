import type { Bin, Statistics } from "turnwright";
import { button, figure, h, percent } from "../dom";
import { teamColour } from "./colours";

const DEALT = { damage: "Damage", healing: "Healing", own_side_damage: "Own side hurt" };

/** What a simulation found. `watch` gets the seed of a battle that the user asks to see. */
export function statisticsView(found: Statistics, watch: (seed: number) => void): HTMLElement {
  const card = (label: string, value: string, note: string, style = "") =>
    h("div", { className: "card", style }, h("span", {}, label), h("strong", {}, value), h("small", {}, note));
  const wins = Object.entries(found.win_percent).map(([team, share], place) =>
    card(
      `${team} win`,
      share ? `${figure(share.value, 1)}%` : "none",
      share ? `${figure(share.low, 1)} to ${figure(share.high, 1)}%` : "no battle was decided",
      `--team:${teamColour(place)};--share:${share?.value ?? 0}%`,
    ),
  );
  const undecided = (["draws", "stalemates", "faults"] as const)
    .filter((kind) => found[kind] > 0)
    .map((kind) => card(kind, figure(found[kind]), `of ${figure(found.battles)}`));
  const length = card("mean turns", figure(found.mean_turns, 1), `80% take ${found.turns.p10} to ${found.turns.p90}`);
  const battles = found.battles === 1 ? "1 battle" : `${figure(found.battles)} battles`;
  const seeds = Object.entries(found.seeds).map(
    ([kind, seed]) => seed !== null && button("link", () => watch(seed), kind),
  );
  return h(
    "div",
    {},
    h("div", { className: "cards" }, ...wins, length, ...undecided),
    h("h2", {}, `Length of ${battles}`, h("span", {}, "Watch:", ...seeds)),
    histogram(found),
    table("Unit", found.units, { ...DEALT, damage_taken: "Taken", turns: "Turns" }),
    table("Skill", found.skills, { ...DEALT, uses: "Uses" }),
    table("Effect", found.effects, {
      uptime_percent: "Uptime %",
      ...DEALT,
      damage_prevented: "Prevented",
      turns_denied: "Turns denied",
    }),
    table("Effect on unit", uptimes(found), { uptime: "Uptime %" }),
    h("p", { className: "empty" }, "Amounts are means for one battle. Ranges of wins are 95% confidence intervals."),
  );
}

function uptimes({ effects, units }: Statistics): Record<string, { name: string; uptime: number }> {
  const rows = Object.entries(effects).flatMap(([id, effect]) =>
    Object.entries(effect.uptime_by_unit).map(
      ([unit, uptime]) => [`${id} ${unit}`, { name: `${effect.name} on ${units[unit]?.name}`, uptime }] as const,
    ),
  );
  return Object.fromEntries(rows);
}

function histogram({ turns: { min, max }, bins }: Statistics): HTMLElement {
  const tallest = Math.max(...(bins ?? []).map((bin) => bin.battles));
  const bar = ({ min, max, battles }: Bin) =>
    h("div", { title: `${min} to ${max} turns: ${battles}`, style: `height:${percent(battles / tallest)}` });
  return h(
    "figure",
    {},
    h("div", { className: "histogram" }, ...(bins ?? []).map(bar)),
    h("figcaption", {}, h("span", {}, `${min} turns`), h("span", {}, `${max} turns`)),
  );
}

function table<Key extends string>(
  heading: string,
  named: Record<string, { name: string } & Record<NoInfer<Key>, number>>,
  columns: Record<Key, string>,
): HTMLElement | false {
  const [rows, keys] = [Object.values(named), Object.keys(columns) as Key[]];
  const most = new Map(keys.map((key) => [key, rows.reduce((most, row) => Math.max(most, row[key]), 0)]));
  const cell = (value: number, key: Key) =>
    h("td", { style: `--share:${percent(value / (most.get(key) || 1))}` }, figure(value, 1));
  return (
    rows.length > 0 &&
    h(
      "table",
      { className: "figures" },
      h("tr", {}, h("th", {}, heading), ...keys.map((key) => h("th", {}, columns[key]))),
      ...rows.map((row) => h("tr", {}, h("th", { scope: "row" }, row.name), ...keys.map((key) => cell(row[key], key)))),
    )
  );
}
