// Every binding gives the native program's log.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { built, Conversation, linesOf, output, program, transports } from "./transports.js";

const conversation = new Conversation();
const watched = [];
for (const pack of conversation.call("about", {}).built_in) {
  const { rules, encounters } = conversation.call("load", { packs: [{ built_in: pack }] });
  for (const encounter of Object.keys(encounters)) {
    // Every other seed needs all 64 bits.
    const seed = String(watched.length % 2 ? 2n ** 64n - BigInt(watched.length) : watched.length);
    const { battle } = conversation.call("start", { rules, encounter, seed });
    const from = conversation.requests.length;
    conversation.playOut(battle);
    // Away from the checkout, the program takes the built-in pack too.
    const run = ["run", pack, "--encounter", encounter, "--seed", seed, "--json"];
    const log = linesOf(output(program, run, { cwd: tmpdir() })).map((line) => JSON.parse(line));
    watched.push({ title: run.join(" "), from, to: conversation.requests.length, log });
  }
  conversation.call("test", { rules, only: 0, log: true });
  for (const [encounter, [team]] of Object.entries(encounters).slice(0, 1)) {
    const { battle } = conversation.call("start", { rules, encounter, host_teams: [team], log: "explained" });
    conversation.call("play", { battle, inputs: ["advance"], narrate: true });
    conversation.call("view", { battle });
    const restored = conversation.call("restore", { rules, save: conversation.call("save", { battle }) });
    conversation.playOut(restored.battle, 30);
    conversation.call("simulate", { rules, encounter, battles: 3 });
  }
}

// The search computes with floats, and must still choose alike everywhere.
const { rules } = conversation.call("load", { packs: [{ built_in: "saga" }] });
conversation.playOut(conversation.call("start", { rules, ai: { heroes: "search:quick" } }).battle);

for (const [name, transport] of Object.entries(transports)) {
  test(`${name} gives the native log of every bundled encounter, and the same replies as the others`, async () => {
    const replies = (await transport(conversation.requests)).map(({ reply }) => reply);
    assert.ok(watched.length > 0);
    for (const { title, from, to, log } of watched) {
      assert.deepEqual(
        replies.slice(from, to).flatMap((reply) => JSON.parse(reply).result.events),
        log,
        title,
      );
    }
    for (const [index, reply] of conversation.replies.entries()) {
      assert.equal(replies[index], reply, conversation.requests[index].slice(0, 200));
    }
  });
}

test("all those messages fit the schema", () => {
  const schema = JSON.parse(readFileSync(new URL("../protocol.schema.json", import.meta.url), "utf8"));
  const ajv = new Ajv({ validateFormats: false, strict: false }).addSchema(schema, "protocol");
  const expectFit = (path, value) =>
    assert.ok(ajv.validate(`protocol#/properties/${path.join("/properties/")}`, value), `${path}: ${ajv.errorsText()}`);
  for (const [index, line] of conversation.requests.entries()) {
    const [request, reply] = [JSON.parse(line), JSON.parse(conversation.replies[index])];
    expectFit(["request"], request);
    expectFit(["reply"], reply);
    expectFit(["methods", request.method], { params: request.params, result: reply.result });
  }
});

test("the examples in C, C# and TypeScript print the fight that the Rust one does", () => {
  const fight = output(fileURLToPath(new URL("../../../target/debug/examples/game_loop", import.meta.url)), []);
  assert.match(fight, /^Victory for \w+ after \d+ turns$/m);
  assert.equal(output(built("fight"), []), fight);
  assert.equal(output(built("fight-static"), []), fight);
  assert.equal(output("mono", [built("Fight.exe")]), fight);
  assert.equal(output("node", [fileURLToPath(new URL("../wasm/example/dist/fight.js", import.meta.url))]), fight);
});
