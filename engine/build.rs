//! Rebuilds the built-in packs when a file is added to them; `rust-embed` notices only edits.

fn main() {
    println!("cargo::rerun-if-changed=effects");
    println!("cargo::rerun-if-changed=content");
}
