import { byId, choices, fill, h, messageOf } from "./dom";
import type { Engine } from "./engine";
import { type Subject, tell } from "./story";
import type { Visit } from "./views/explanation";
import { Log } from "./views/log";
import { timeline } from "./views/timeline";

/** One battle or scenario, as a timeline above its log. */
export class BattlePane {
  /** The key of what to show. The first subject stands in while there is no such one. */
  subject = "";
  readonly seed = byId<HTMLInputElement>("seed");
  readonly #picker = byId<HTMLSelectElement>("subject");
  readonly #unfolded = new Set<number>();
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
    this.#picker.onchange = () => this.watch(this.#picker.value);
    this.seed.oninput = () => this.watch(this.subject);
    byId("reroll").onclick = () => this.watch(this.subject, String(Math.floor(Math.random() * 1e6)));
  }

  watch(subject: string, seed = this.seed.value): void {
    [this.subject, this.seed.value] = [subject, seed];
    this.#unfolded.clear();
    byId("log").scrollTop = 0;
    this.#changed();
  }

  clear(note: string): void {
    fill(byId("timeline"));
    fill(byId("log"), h("p", { className: "empty" }, note));
  }

  async draw(engine: Engine, rules: string, subjects: Subject[], visit: Visit): Promise<void> {
    const those = (kind: string) =>
      subjects.filter((one) => kind in one).map((one): [string, string] => [one.key, one.label]);
    fill(this.#picker, choices("Encounters", those("encounter")), choices("Scenarios", those("scenario")));
    const subject = subjects.find(({ key }) => key === this.subject) ?? subjects[0];
    if (!subject) return this.clear("This pack has no encounter or scenario to show.");
    this.#picker.value = subject.key;
    this.seed.disabled = byId<HTMLButtonElement>("reroll").disabled = "scenario" in subject;
    const seed = this.seed.value.trim();
    if ("encounter" in subject && !(/^\d+$/.test(seed) && BigInt(seed) < 2n ** 64n)) {
      return this.clear(`A seed is a whole number from 0 to ${2n ** 64n - 1n}.`);
    }
    try {
      const story = await tell(engine, rules, subject, seed);
      if (story.events.length === 0) return this.clear("Nothing happened. See the problems below the editor.");
      const log = new Log(story, this.#unfolded, visit);
      fill(
        byId("timeline"),
        timeline(story, (event) => log.reveal(event)),
      );
      fill(byId("log"), log.element);
    } catch (error) {
      this.clear(messageOf(error));
    }
  }
}
