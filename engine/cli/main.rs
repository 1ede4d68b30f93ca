//! The `turnwright` program.

fn main() {}
