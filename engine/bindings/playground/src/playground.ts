import { BattlePane } from "./battle-pane";
import { type Catalogue, effectIn } from "./catalogue";
import { byId, fill, h, messageOf } from "./dom";
import { Engine, latest } from "./engine";
import { SimulationPane } from "./simulation-pane";
import { SourcePane } from "./source-pane";
import { recall, remember } from "./storage";
import { type Subject, subjectsOf } from "./story";
import { showTab } from "./tabs";
import { scenarioList } from "./views/scenarios";
import { Workspace } from "./workspace";

/** The pause in typing after which the pack is checked and played. */
const TYPING_PAUSE_MS = 150;
/** What opens in a pack with no script of its own. */
const FIRST_SCRIPT = "effects/poison.rhai";

/** Ties the panes together: an edit checks the pack, plays the battle and runs the scenarios. */
export class Playground {
  workspace: Workspace;
  readonly #catalogue: Catalogue;
  readonly #engine: Engine;
  /** A scenario can play thousands of battles, which must not hold up the next check. */
  readonly #tester = new Engine();
  readonly #source: SourcePane;
  readonly #battle = new BattlePane(() => this.#replay());
  readonly #simulation = new SimulationPane(
    () => this.workspace.files(),
    (encounter, seed) => this.#watch(`encounter:${encounter}`, String(seed)),
  );
  #choice = "";
  #subjects: Subject[] = [];
  #untested = true;
  #typing: number | undefined;

  constructor(engine: Engine, catalogue: Catalogue) {
    [this.#engine, this.#catalogue, this.workspace] = [engine, catalogue, new Workspace(catalogue, "", [])];
    this.#source = new SourcePane(this.workspace, { edited: () => this.#edited(), opened: () => this.#keepPlace() });
  }

  /** Opens `pack` or `pack/effect` where the user left it. */
  async pick(choice: string): Promise<void> {
    const [pack = "", effect] = choice.split("/");
    const { packs, rules } = await this.#engine.call("load", { packs: [{ built_in: pack }] });
    await this.#engine.call("release", { handle: rules });
    const required = packs.filter(({ named }) => !named).map(({ id }) => id);
    [this.#choice, this.workspace] = [choice, new Workspace(this.#catalogue, pack, required)];
    const featured = effect ? [`effects/${effect}.rhai`, `tests/${effect}.yaml`] : [];
    const script = featured[0] ?? Object.keys(this.workspace.files()).find(effectIn) ?? FIRST_SCRIPT;
    const place = recall(`place:${choice}:`);
    this.#battle.clear("");
    this.#simulation.clear();
    fill(byId("scenarios"));
    fill(byId("score"));
    this.#source.show(this.workspace, featured, place.get("file") ?? script);
    this.#untested = true;
    this.#battle.watch(place.get("subject") ?? (effect ? `${featured[1]}:1` : ""), place.get("seed") ?? "1");
  }

  /** Catches up with a change that did not come from the editor. */
  reread(): void {
    this.workspace.readEdits();
    this.#source.open(this.#source.path);
    this.#edited();
  }

  #keepPlace(): void {
    const place = { file: this.#source.path, subject: this.#battle.subject, seed: this.#battle.seed.value };
    for (const [key, value] of Object.entries(place)) remember(`place:${this.#choice}:${key}`, value);
  }

  #watch(subject: string, seed?: string): void {
    showTab("battle");
    this.#battle.watch(subject, seed);
  }

  #edited(): void {
    this.#untested = true;
    this.#simulation.outdate();
    byId("results").ariaBusy = "true";
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#replay(), TYPING_PAUSE_MS);
  }

  #replay(): void {
    clearTimeout(this.#typing);
    this.#typing = undefined;
    byId("results").ariaBusy = "true";
    this.#keepPlace();
    void this.#refresh();
  }

  readonly #refresh = latest(async (asked) => {
    const outdated = () => asked() || this.#typing !== undefined;
    const [engine, files] = [this.#engine, this.workspace.files()];
    let loads = false;
    try {
      const problems = await engine.call("check", { packs: [{ files }] });
      if (outdated()) return;
      this.#source.report(problems);
      await engine.withRules(files, async ({ rules, encounters }) => {
        loads = true;
        // A broken test file is among the problems, and the battle can be shown without it.
        const scenarios = await engine.call("scenarios", { rules }).catch(() => []);
        if (outdated()) return;
        this.#subjects = subjectsOf(Object.keys(encounters), scenarios, (file) => this.workspace.locate(file));
        this.#simulation.offer(Object.keys(encounters));
        await this.#battle.draw(engine, rules, this.#subjects, this.#source.visit);
      });
    } catch (error) {
      if (!byId("timeline").hasChildNodes()) this.#battle.clear(messageOf(error));
    }
    if (outdated()) return;
    byId("stale").hidden = loads || !byId("timeline").hasChildNodes();
    byId("results").ariaBusy = "false";
    if (this.#untested) void this.#test();
    this.#untested = false;
  });

  readonly #test = latest(async (outdated) => {
    const [tester, score] = [this.#tester, byId("score")];
    score.className = "waiting";
    const results = await tester
      .withRules(this.workspace.files(), ({ rules }) => tester.call("test", { rules }))
      .catch(messageOf);
    if (outdated()) return;
    if (typeof results === "string") {
      [score.className, score.textContent] = ["failed", "not run"];
      return fill(byId("scenarios"), h("pre", { className: "empty" }, results));
    }
    const passed = results.filter(({ failures }) => failures.length === 0).length;
    score.textContent = `${passed}/${results.length}`;
    score.className = passed > 0 && passed === results.length ? "passed" : "failed";
    const watch = (index: number) => this.#watch(this.#subjects.filter((one) => "scenario" in one)[index]?.key ?? "");
    fill(byId("scenarios"), scenarioList(results, watch, this.#source.visit));
  });
}
