import type { Diagnostic } from "turnwright";
import { button, h } from "../dom";
import type { Visit } from "./explanation";

const MOST_SHOWN = 200;

/** Errors and warnings, each with a link to its place. */
export function problemList(problems: Diagnostic[], visit: Visit): HTMLElement {
  const item = ({ severity, message, help, file, line, column }: Diagnostic) =>
    h(
      "li",
      { className: severity },
      message,
      file && button("link", () => visit(file, line ?? 1, column ?? 1), `${file}:${line}:${column}`),
      help && h("div", { className: "advice" }, help),
    );
  const more = problems.length > MOST_SHOWN && h("li", {}, `and ${problems.length - MOST_SHOWN} more`);
  return h("ul", { className: "problems" }, ...problems.slice(0, MOST_SHOWN).map(item), more);
}
