//! Every bundled pack's scenarios, each as a named test. Each is also played without trace replay, and explained,
//! and must give the same log every way.

use std::path::Path;

use libtest_mimic::{Arguments, Failed, Trial};
use turnwright::{Diagnostics, Packs, Scenario, ScenarioOptions};

fn passes(scenario: &Scenario) -> Result<(), Failed> {
    let log = |options| {
        let report = scenario.run(options);
        let events = report.events.into_iter().map(|mut event| {
            event.why.clear();
            event
        });
        if report.failures.is_empty() { Ok(events.collect::<Vec<_>>()) } else { Err(Diagnostics(report.failures)) }
    };
    let interpreted = log(ScenarioOptions { interpret_only: true, ..Default::default() })?;
    assert_eq!(log(ScenarioOptions::default())?, interpreted, "trace replay changed the log");
    assert_eq!(
        log(ScenarioOptions { explain: true, ..Default::default() })?,
        interpreted,
        "explaining changed the log"
    );
    Ok(())
}

fn trials(pack: &Path) -> Vec<Trial> {
    let folder = pack.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap_or(pack).display().to_string();
    let loaded = Packs::new().add(pack).load().and_then(|rules| match rules.warnings() {
        [] => rules.scenarios(),
        warnings => Err(Diagnostics(warnings.to_vec())),
    });
    match loaded {
        Ok(scenarios) if scenarios.is_empty() => vec![Trial::test(folder, || Err("the pack has no scenarios".into()))],
        Ok(scenarios) => {
            let trial =
                |scenario: Scenario| Trial::test(format!("{folder}: {}", scenario.name()), move || passes(&scenario));
            scenarios.into_iter().map(trial).collect()
        }
        Err(problems) => vec![Trial::test(folder, move || Err(problems.into()))],
    }
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let packs = ["effects", "content", "tests/medley"].into_iter().flat_map(|folder| Packs::expand(root.join(folder)));
    libtest_mimic::run(&Arguments::from_args(), packs.flat_map(|pack| trials(&pack)).collect()).exit();
}
