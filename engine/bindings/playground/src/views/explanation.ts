import type { Reading, Step } from "turnwright";
import { button, figure, h } from "../dom";

/** Opens a file, as the engine names it, at a place. */
export type Visit = (file: string, line: number, column?: number) => void;

function operation({ operation, operand }: Step): string {
  const amount = figure(operand, 4);
  return {
    start: "start",
    add: operand < 0 ? amount : `+${amount}`,
    multiply: `×${amount}`,
    at_least: `≥ ${amount}`,
    at_most: `≤ ${amount}`,
    set: `= ${amount}`,
    round: "round",
    roll: `rolled ${amount}`,
    cancel: "cancelled",
    choose: "chose",
    weigh: "not",
  }[operation];
}

function reading({ name, value, steps = [] }: Reading): HTMLElement {
  const parts = steps.map((step, index) =>
    index ? `${operation(step)} ${step.by}` : `${step.by} ${figure(step.value, 4)}`,
  );
  return h(
    "div",
    { className: "reading" },
    `${name} ${figure(value, 4)}`,
    parts.length > 1 && ` = ${parts.join(", ")}`,
  );
}

function link(at: string, visit: Visit): HTMLElement {
  const [file, line] = [at.slice(0, at.lastIndexOf(":")), Number(at.slice(at.lastIndexOf(":") + 1))];
  return button("link", () => visit(file, line), at.slice(at.lastIndexOf("/") + 1));
}

/** The steps of a calculation: what was done, by what, and the running value. */
export function explanation(steps: Step[], visit: Visit): HTMLElement {
  // A cancellation with no steps before it had no number.
  const hasNumber = steps[0]?.operation !== "cancel";
  const row = (step: Step) =>
    h(
      "tr",
      {},
      h("th", {}, operation(step)),
      h("td", {}, step.by, step.at && link(step.at, visit), ...(step.reads ?? []).map(reading)),
      h("td", { className: "value" }, step.operation === "roll" && "against ", hasNumber && figure(step.value, 4)),
    );
  return h("table", { className: "explanation" }, ...steps.map(row));
}
