// Writes generated/: the module, its glue, and the protocol's types.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { compileFromFile } from "json-schema-to-typescript";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const cargo = (args, env = process.env) => execFileSync("cargo", args, { stdio: "inherit", env });

// WASM_TOOLCHAIN is the bin folder of a Rust that has the target, for when the usual one has not.
const PATH = [process.env.WASM_TOOLCHAIN, process.env.PATH].filter(Boolean).join(delimiter);
const [target, folder] = ["wasm32-unknown-unknown", "../target/web"];
cargo(["build", "--release", "--target", target, "--target-dir", folder], { ...process.env, PATH });
const built = `${folder}/${target}/release/turnwright_wasm.wasm`;
cargo(["run", "--package", "generate", "--example", "generate", "glue", built, "generated"]);

const options = { additionalProperties: false, bannerComment: "// Generated from the protocol's schema." };
writeFileSync("generated/protocol.d.ts", await compileFromFile("../protocol.schema.json", options));
