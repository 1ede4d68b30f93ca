import type { Files } from "./catalogue";
import { byId, figure, fill, h, messageOf } from "./dom";
import { Engine } from "./engine";
import { statisticsView } from "./views/statistics";

/** Thousands of battles, on a thread that nothing else waits for. */
export class SimulationPane {
  readonly #engine = new Engine();
  readonly #encounter = byId<HTMLSelectElement>("encounter");
  readonly #output = byId("statistics");
  #running = false;

  constructor(files: () => Files, watch: (encounter: string, seed: number) => void) {
    byId("stop").onclick = () => this.#engine.stop("Stopped.");
    byId("simulate").onsubmit = async (submission) => {
      submission.preventDefault();
      if (this.#running) return;
      const [encounter, battles] = [this.#encounter.value, byId<HTMLInputElement>("battles").valueAsNumber];
      this.#output.classList.remove("outdated");
      this.#say(`Playing ${figure(battles)} battles`, h("progress"));
      this.#setRunning(true);
      try {
        const found = await this.#engine.withRules(files(), ({ rules }) =>
          this.#engine.call("simulate", { rules, encounter, battles, seed: 1, bins: 48 }),
        );
        fill(
          this.#output,
          statisticsView(found, (seed) => watch(encounter, seed)),
        );
      } catch (error) {
        this.#say(messageOf(error));
      }
      this.#setRunning(false);
    };
  }

  offer(encounters: string[]): void {
    const chosen = this.#encounter.value;
    fill(this.#encounter, ...encounters.map((id) => new Option(id, id, false, id === chosen)));
    byId<HTMLButtonElement>("run").disabled = encounters.length === 0;
    if (encounters.length === 0) this.#say("This pack has no encounter. Add one to encounters.yaml.");
  }

  /** The pack has changed since the figures were made. */
  outdate(): void {
    this.#output.classList.add("outdated");
  }

  clear(): void {
    if (this.#running) this.#engine.stop("Stopped.");
    this.#say("Play an encounter thousands of times, to see who wins and why.");
  }

  #say(text: string, extra?: Node): void {
    fill(this.#output, h("p", { className: "empty" }, text, extra));
  }

  #setRunning(running: boolean): void {
    this.#running = byId("run").hidden = running;
    byId("stop").hidden = !running;
  }
}
