// Writes dist/. The worker and the engine go inside the one script, so that the page also opens from a folder.
import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const common = { bundle: true, minify: true, format: "iife", target: "es2022" };

const worker = await build({
  ...common,
  entryPoints: ["src/worker.ts"],
  loader: { ".wasm": "binary" },
  // The glue needs its own address only to fetch the module, which here it is handed.
  define: { "import.meta.url": "undefined" },
  write: false,
});
await build({
  ...common,
  entryPoints: { playground: "src/main.ts", style: "styles/index.css" },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
  outdir: "dist",
});
copyFileSync("index.html", "dist/index.html");
