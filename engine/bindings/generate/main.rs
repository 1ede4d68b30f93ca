//! Writes the files that are made from the bindings' Rust code.

use std::path::Path;

use anyhow::{anyhow, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["header"] => _ = header(&bindings)?.write_to_file(bindings.join("c/include/turnwright.h")),
        ["header", path] => _ = header(&bindings)?.write_to_file(path),
        ["glue", module, folder] => {
            let mut glue = Bindgen::new();
            glue.input_path(module).out_name("turnwright").web(true)?.typescript(true).omit_default_module_path(false);
            glue.remove_name_section(true).generate(folder)?;
        }
        _ => bail!("usage: generate header [FILE] | generate glue MODULE FOLDER"),
    }
    Ok(())
}

fn header(bindings: &Path) -> anyhow::Result<cbindgen::Bindings> {
    let config = cbindgen::Config::from_file(bindings.join("c/cbindgen.toml")).map_err(|error| anyhow!(error))?;
    Ok(cbindgen::Builder::new().with_config(config).with_src(bindings.join("c/src/lib.rs")).generate()?)
}
