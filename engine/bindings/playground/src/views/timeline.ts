import { button, figure, h, percent } from "../dom";
import { type Lane, lanesOf, type Stretch } from "../lanes";
import type { Story } from "../story";
import { effectColour, teamColour } from "./colours";

const TURN_LABELS = 10;

/** A lane for each holder, with its HP, turns and effects. A click passes `reveal` the number of the event there. */
export function timeline({ events, names }: Story, reveal: (event: number) => void): HTMLElement {
  const [lanes, end] = [lanesOf(events), Math.max(events.length, 1)];
  const teams = [...new Set(lanes.flatMap((lane) => lane.team ?? []))];
  const effects = [...new Set(lanes.flatMap((lane) => lane.effects.map((held) => held.effect)))].sort();
  const place = ({ from, to }: Stretch) => `left:${percent(from / end)};width:${percent((to - from) / end)};`;
  const colourOf = (effect: string) => `--colour:${effectColour(effects.indexOf(effect))};`;
  const cursor = h("div", { className: "cursor", hidden: true });
  const readouts: [Lane, HTMLElement][] = [];

  const row = (lane: Lane) => {
    const readout = h("span", { className: "hp" });
    readouts.push([lane, readout]);
    const bars = lane.effects.map((held) => {
      const bar = button("held", () => reveal(held.event));
      bar.title = bar.ariaLabel = `${names.effects[held.effect]} on ${names.holders[lane.holder]}`;
      bar.style.cssText = `${place(held)}${colourOf(held.effect)}--row:${held.row}`;
      return bar;
    });
    const rows = lane.effects.reduce((most, held) => Math.max(most, held.row + 1), 1);
    return h(
      "div",
      { className: "lane", style: `--team:${teamColour(teams.indexOf(lane.team ?? ""))};--rows:${rows}` },
      h("div", { className: "who" }, h("span", { className: "name" }, names.holders[lane.holder]), readout),
      h(
        "div",
        { className: "track" },
        lane.hp.length > 0 && h("div", { className: "area", style: `clip-path:${outline(lane, end)}` }),
        ...lane.turns.map((turn) => h("div", { className: "turn", style: place(turn) })),
        ...bars,
      ),
    );
  };
  const showHpAt = (at: number) => {
    for (const [lane, readout] of readouts) {
      const hp = lane.hp.findLast((point) => point.at <= at);
      readout.textContent = hp ? figure(hp.value) : "";
    }
  };

  const every = Math.ceil((events.at(-1)?.turn ?? 0) / TURN_LABELS);
  const labels = events.flatMap((event, at) =>
    event.type === "turn_began" && (event.turn - 1) % every === 0
      ? h("span", { style: `left:${percent(at / end)}` }, String(event.turn))
      : [],
  );
  const axis = h("div", { className: "axis" }, ...labels, cursor);
  const header = h(
    "div",
    { className: "lane" },
    h("div", { className: "who heading" }, h("span", {}, "Turn"), "HP"),
    axis,
  );
  const chart = h("div", { className: "chart" }, header, ...lanes.map(row));
  const pointedAt = (pointer: MouseEvent) => {
    const { left, width } = axis.getBoundingClientRect();
    return Math.min(end - 1, Math.floor(((pointer.clientX - left) / width) * end));
  };
  const point = (at: number) => {
    cursor.hidden = at < 0;
    cursor.style.cssText = `left:${percent(at / end)};height:${chart.offsetHeight}px`;
    showHpAt(at < 0 ? end : at);
  };
  chart.onmousemove = (pointer) => point(pointedAt(pointer));
  chart.onmouseleave = () => point(-1);
  chart.onclick = (pointer) => {
    const event = events[pointedAt(pointer)];
    if (event && !(pointer.target instanceof HTMLButtonElement)) reveal(event.number);
  };
  showHpAt(end);
  const legend = effects.map((effect) => h("span", { style: colourOf(effect) }, names.effects[effect]));
  return h("div", {}, chart, h("div", { className: "legend" }, ...legend));
}

/** HP over time as a stepped shape, scaled to the most that the unit had. */
function outline({ hp }: Lane, end: number): string {
  const most = hp.reduce((most, point) => Math.max(most, point.value), 1);
  const corner = (at: number, value: number) => `${percent(at / end)} ${percent(1 - value / most)}`;
  const steps = hp.flatMap(({ at, value }, index) => [corner(at, value), corner(hp[index + 1]?.at ?? end, value)]);
  return `polygon(${[corner(hp[0]?.at ?? 0, 0), ...steps, corner(end, 0)].join(",")})`;
}
