//! Every figure of docs/performance.md: `cargo bench --bench battles`. Words after `--` pick sections by name.

mod library;
mod side_by_side;

use std::time::Instant;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const RUNS: usize = 5;

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn seconds<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = job();
    (start.elapsed().as_secs_f64(), result)
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, fn()); 11] = [
        ("peers", side_by_side::peers),
        ("variant", side_by_side::variant),
        ("arithmetic", side_by_side::arithmetic),
        ("threads", side_by_side::threads),
        ("memory", side_by_side::memory),
        ("turns", library::turns),
        ("games", library::games),
        ("hosts", library::hosts),
        ("scale", library::scale),
        ("clone", library::clone),
        ("paths", library::paths),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section();
        }
    }
}
