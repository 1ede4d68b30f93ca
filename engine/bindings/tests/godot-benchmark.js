// The figures of docs/godot.md. The addon and the hard-coded peer take turns, so that drift in the machine hits both.
import { Project } from "./godot-project.js";

const project = new Project("benchmark");
project.copy("../godot/tests/benchmark.gd", "benchmark.gd");
project.copy("../../benches/peers/skirmish.gd", "peer.gd");
project.import();

const figures = (script) => project.headless("--script", script).json[0];
const runs = Array.from({ length: 5 }, () => ({ ...figures("benchmark.gd"), peer: figures("peer.gd").battles_per_s }));
const medians = Object.keys(runs[0]).map((key) => [key, runs.map((run) => run[key]).sort((a, b) => a - b)[2]]);
const { battles_per_s: own, peer } = Object.fromEntries(medians);
console.table(Object.fromEntries([...medians, ["times_the_peer", Number((own / peer).toFixed(2))]]));
