// The four ways to reach the engine. Each takes request lines, and gives each reply with the nanoseconds that it took.
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Turnwright } from "turnwright";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const program = process.env.TURNWRIGHT ?? here("../../../target/debug/turnwright");
export const built = (name) => here(`../target/programs/${name}`);

export function output(command, args, options) {
  const env = { ...process.env, LD_LIBRARY_PATH: here("../target/release") };
  return execFileSync(command, args, { env, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe", ...options });
}

export const linesOf = (text) => text.trimEnd().split("\n");

function relay(command, args, requests) {
  return linesOf(output(command, args, { input: `${requests.join("\n")}\n` })).map((line) => {
    const [nanoseconds, reply] = line.split("\t");
    return { nanoseconds: Number(nanoseconds), reply };
  });
}

async function timed(requests, send) {
  const answers = [];
  for (const request of requests) {
    const start = process.hrtime.bigint();
    const reply = await send(request);
    answers.push({ nanoseconds: Number(process.hrtime.bigint() - start), reply });
  }
  return answers;
}

export const transports = {
  // Each reply is awaited before the next request goes, as in a game.
  async serve(requests) {
    const child = spawn(program, ["serve"], { stdio: ["pipe", "pipe", "inherit"] });
    const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const answers = await timed(requests, async (request) => {
      child.stdin.write(`${request}\n`);
      return (await replies.next()).value;
    });
    child.stdin.end();
    return answers;
  },
  c: (requests) => relay(built("relay"), [], requests),
  csharp: (requests) => relay("mono", [built("Relay.exe")], requests),
  wasm(requests) {
    const engine = new Turnwright();
    return timed(requests, (request) => engine.send(request));
  },
};

/** An engine that writes down its requests. Handles are issued in order, so they suit any other new engine. */
export class Conversation extends Turnwright {
  requests = [];
  replies = [];

  send(request) {
    this.requests.push(request);
    this.replies.push(super.send(request));
    return this.replies.at(-1);
  }

  /** Plays a battle or a sequence to its end, or for so many advances, always taking the first thing on offer. */
  playOut(battle, advances = Infinity) {
    for (let inputs = [], done = 0; done < advances; done++) {
      const { pending, question, outcome, sequence } = this.call("play", { battle, inputs: [...inputs, "advance"] });
      if (outcome && !sequence?.goes_on) return;
      inputs = pending.map((unit) => ({ submit: this.firstCommand(battle, unit) }));
      if (question) inputs.push({ answer: question.choices[0] });
      if (outcome) inputs.push("next_battle");
    }
  }

  firstCommand(battle, unit) {
    const entry = this.call("commands", { battle, unit }).find(({ barred }) => barred === null);
    const [target] = entry?.needs_target ? (entry.option_targets[0] ?? entry.targets) : [];
    return { unit, skill: entry?.skill, option: entry?.options[0], target };
  }
}
