import type { Event, Sentence } from "turnwright";
import { button, h } from "../dom";
import type { Story } from "../story";
import { explanation, type Visit } from "./explanation";

/** Splits a sentence around the number that its event is about. A name can hold that number too, so the verb counts. */
function aroundAmount(text: string, event: Event): [string, string, string] | undefined {
  const match =
    "amount" in event && /^(.* (?:takes|regains|loses|spends|gains|absorbs|moves) )([\d.]+)( .*)$/.exec(text);
  return match ? (match.slice(1) as [string, string, string]) : undefined;
}

/** The story in words. An event with a calculation has a button that unfolds it. */
export class Log {
  readonly element = h("div");
  readonly #rows: [number, HTMLElement][] = [];

  /** `unfolded` holds the numbers of the events whose calculations show; it outlives the log, to follow edits. */
  constructor({ events, lines, cut }: Story, unfolded: Set<number>, visit: Visit) {
    const sentences = new Map(lines.map((line) => [line.event, line]));
    for (const event of events) {
      const sentence = sentences.get(event.number);
      if (!sentence) continue;
      if (sentence.heading) this.element.append(h("div", { className: "line heading quiet" }, sentence.heading));
      const row = line(event, sentence, unfolded, visit);
      this.#rows.push([event.number, row]);
      this.element.append(row);
    }
    if (cut) this.element.append(h("p", { className: "empty" }, `Only the first ${events.length} events are shown.`));
  }

  /** Scrolls to an event, or to the last one before it that has a line. */
  reveal(event: number): void {
    const row = this.#rows.findLast(([number]) => number <= event)?.[1];
    this.element.querySelector(".revealed")?.classList.remove("revealed");
    row?.classList.add("revealed");
    row?.scrollIntoView({ block: "center" });
  }
}

function line(event: Event, { text, tone }: Sentence, unfolded: Set<number>, visit: Visit): HTMLElement {
  const className = `line ${tone}`;
  if (event.type === "fault") {
    return h(
      "div",
      { className },
      text,
      button("link", () => visit(event.file, event.line, event.column), "open"),
    );
  }
  const steps = event.why;
  if (!steps) return h("div", { className }, text);
  const [before, number, after] = aroundAmount(text, event) ?? [`${text} `, "why?", ""];
  const draw = () => {
    row.querySelector(".explanation")?.remove();
    toggle.ariaExpanded = String(unfolded.has(event.number));
    if (unfolded.has(event.number)) row.append(explanation(steps, visit));
  };
  const toggle = button(
    "number",
    () => {
      if (!unfolded.delete(event.number)) unfolded.add(event.number);
      draw();
      row.scrollIntoView({ block: "nearest" });
    },
    number,
  );
  const row = h("div", { className }, before, toggle, after);
  draw();
  return row;
}
