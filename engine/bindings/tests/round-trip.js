// Times a command's round trip through each binding. TURNWRIGHT names an optimised program, for `serve`.
import { Conversation, transports } from "./transports.js";

const [WARM_UP, BATTLES] = [50, 200];

// The host commands both teams, so one `play` is one command: its turn, its events, and the clock up to the next.
const conversation = new Conversation();
const { rules, encounters } = conversation.call("load", { packs: [{ built_in: "skirmish" }] });
let first = 0;
for (let seed = 0; seed < WARM_UP + BATTLES; seed++) {
  if (seed === WARM_UP) first = conversation.requests.length;
  conversation.playOut(conversation.call("start", { rules, seed, host_teams: encounters.skirmish }).battle);
}

const figures = {};
for (const [name, transport] of Object.entries(transports)) {
  const times = (await transport(conversation.requests))
    .filter((_, index) => index >= first && conversation.requests[index].includes('"submit"'))
    .map(({ nanoseconds }) => nanoseconds)
    .sort((one, other) => one - other);
  const microseconds = (share) => Math.round(times[Math.floor(share * times.length)] / 1000);
  figures[name] = { commands: times.length, "median µs": microseconds(0.5), "90th percentile µs": microseconds(0.9) };
}
console.table(figures);
