import type { ScenarioResult } from "turnwright";
import { button, h } from "../dom";
import type { Visit } from "./explanation";
import { problemList } from "./problems";

/** Every scenario's verdict, failures first. `watch` gets a scenario's place in `results`. */
export function scenarioList(results: ScenarioResult[], watch: (index: number) => void, visit: Visit): HTMLElement {
  if (results.length === 0) return h("p", { className: "empty" }, "This pack has no scenarios. Add a file to tests/.");
  const items = results.map(({ name, file, line, failures }, index) =>
    h(
      "li",
      { className: failures.length ? "failed" : "passed" },
      h("span", { className: "verdict" }, failures.length ? "FAIL" : "ok"),
      h("div", {}, name, failures.length > 0 && problemList(failures, visit)),
      button("link", () => watch(index), "watch"),
      button("link", () => visit(file, line), "edit"),
    ),
  );
  const those = (className: string) => items.filter((item) => item.className === className);
  return h("ul", { className: "scenarios" }, ...those("failed"), ...those("passed"));
}
