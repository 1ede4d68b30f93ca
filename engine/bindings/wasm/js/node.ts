// Node cannot fetch a file, so here the module is ready on import and `init` has nothing left to do.
import { readFileSync } from "node:fs";
import { initSync } from "../generated/turnwright.js";

initSync({ module: readFileSync(new URL("../generated/turnwright_bg.wasm", import.meta.url)) });

export * from "./index.js";
