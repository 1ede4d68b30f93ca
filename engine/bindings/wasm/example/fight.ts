// Plays a fight: the host commands the heroes, and the AI plays the monsters.
import { type Input, init, Turnwright } from "turnwright";

await init();
const engine = new Turnwright();
const { rules } = engine.call("load", { packs: [{ built_in: "skirmish" }] });
const { battle } = engine.call("start", { rules, seed: 7, host_teams: ["heroes"] });

for (let inputs: Input[] = []; ; ) {
  const { lines, pending, outcome } = engine.call("play", { battle, inputs: [...inputs, "advance"], narrate: true });
  for (const line of lines) console.log(line.text);
  if (outcome) break;
  inputs = pending.map((unit) => {
    // A game shows this menu to the player. Here the first usable skill hits its first target.
    const entry = engine.call("commands", { battle, unit }).find((entry) => entry.barred === null);
    return { submit: { unit, skill: entry?.skill, target: entry?.needs_target ? entry.targets[0] : undefined } };
  });
}
engine.free();
