// What is particular to the WebAssembly package.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Turnwright, TurnwrightError } from "turnwright";

test("a refusal is a typed error, and the engine goes on", () => {
  const engine = new Turnwright();
  const { rules } = engine.call("load", { packs: [{ built_in: "skirmish" }] });
  const refused = (method, params, kind, message) =>
    assert.throws(() => engine.call(method, params), { constructor: TurnwrightError, kind, message });
  refused("load", { packs: [{ path: "content/nowhere" }] }, "content", /no pack/);
  refused("start", { rules, seed: 2 ** 53 }, "bad_request", /string of digits/);
  refused("start", { rules, seed: Number.NaN }, "bad_request", /NaN/);
  assert.match(engine.send(`{"id":${"[".repeat(100_000)}`), /recursion limit/);
  assert.equal(engine.call("start", { rules, seed: String(2n ** 63n) }).battle, "battle-2");
});

/** Each unit's hook recurses through nested sums, and from the bottom sets off the next unit's. */
function nest({ units, calls, sums }) {
  const script = `const EFFECT = #{};
fn dive(unit, left) {
    if left == 0 { for ally in unit.allies { if ally.rank == unit.rank + 1 { ally.damage(1); } } return 0; }
    dive(unit, left - 1)${" + 1".repeat(sums)}
}
fn on_did_take_damage(unit, damage) { dive(unit, ${calls}); }`;
  return {
    "pack.yaml": "id: deep",
    "rules.yaml": "stats: [mhp, spd]\npools: { hp: { max: mhp } }\nscheduler: { rounds: { speed: spd } }",
    "effects/dive.rhai": script,
    "effects/spark.rhai": "fn on_apply(unit, event) { unit.damage(1); }",
    "units.yaml": "diver: { stats: { mhp: 9 }, effects: [dive] }",
    "encounters.yaml": `deep: { teams: { divers: [${new Array(units).fill("diver")}] } }`,
  };
}

function eventsOf(engine, files) {
  const { rules } = engine.call("load", { packs: [{ files }] });
  const { battle } = engine.call("start", { rules });
  return engine.call("play", { battle, inputs: [{ apply: { effect: "spark", holder: "diver" } }] }).events;
}

const count = (events, type) => events.filter((event) => event.type === type).length;

test("the deepest expression, the deepest recursion and the longest chain of hooks each run to their end", () => {
  for (const depths of [
    { units: 2, calls: 1, sums: 60 },
    { units: 2, calls: 10, sums: 10 },
    { units: 31, calls: 1, sums: 2 },
  ]) {
    const events = eventsOf(new Turnwright(), nest(depths));
    assert.deepEqual([count(events, "damage"), count(events, "fault")], [depths.units, 0]);
  }
});

test("all at once they end in a fault, and the engine goes on", () => {
  const engine = new Turnwright();
  const fault = eventsOf(engine, nest({ units: 40, calls: 10, sums: 60 })).find(({ type }) => type === "fault");
  assert.match(fault.message, /nested too deeply/);
  assert.equal(count(eventsOf(engine, nest({ units: 2, calls: 1, sums: 1 })), "damage"), 2);
});
