//! The test harness: scenarios in a pack's `tests` folder.

mod balance;
mod calls;
mod check;
mod events;
mod figures;
mod hosted;
mod names;
mod paths;
mod prepare;
mod sequences;
pub mod spec;
mod steps;
mod survey;

pub use survey::Survey;

use self::names::{Names, Want};
use crate::{
    battle::{Horizon, Session, State},
    diagnostic::{Diagnostic, Diagnostics, Span},
    host::Battle,
    log::{Event, LogLevel},
    rules::{Code, Rules},
    value::Refusal,
    yaml::{self, Node},
};

/// One test of a pack.
#[derive(Clone, Debug)]
pub struct Scenario {
    rules: Rules,
    node: Node,
}

/// How to run a scenario.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScenarioOptions {
    /// Records how each number arose.
    pub explain: bool,
    /// Runs every script through the interpreter instead of replaying traces.
    pub interpret_only: bool,
}

/// What running a scenario showed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScenarioReport {
    /// Why it failed; empty if it passed.
    pub failures: Vec<Diagnostic>,
    /// Everything that happened, up to the failure.
    pub events: Vec<Event>,
    /// The battle as the scenario left it, unless it could not be set up.
    pub battle: Option<Battle>,
    /// The hooks that ran, as in [`Rules::hooks`].
    pub hooks_run: Vec<(String, String)>,
}

impl Rules {
    /// The scenarios of the packs that were asked for, not of those that they require.
    pub fn scenarios(&self) -> Result<Vec<Scenario>, Diagnostics> {
        let (mut scenarios, mut problems) = (Vec::new(), Vec::new());
        for file in &self.source().tests {
            match yaml::parse(file) {
                Ok(list) if list.items().is_empty() => {
                    let problem = Diagnostic::error("no-scenarios", "a test file is a list of scenarios");
                    problems.push(problem.at(list.span()).help("start each scenario with `- name:`"));
                }
                Ok(list) => scenarios
                    .extend(list.items().iter().map(|node| Scenario { rules: self.clone(), node: node.clone() })),
                Err(errors) => problems.extend(errors),
            }
        }
        if problems.is_empty() { Ok(scenarios) } else { Err(Diagnostics(problems)) }
    }

    /// What there is to find in packs that load: their warnings, and the mistakes in their scenarios.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let checked = self.scenarios().map(|all| all.iter().flat_map(Scenario::check).collect());
        [self.warnings().to_vec(), checked.unwrap_or_else(|problems| problems.0)].concat()
    }

    /// Every hook of the packs that were asked for, as the script's path and the function's name.
    pub fn hooks(&self) -> Vec<(String, String)> {
        self.hooks_where(|_| true)
    }

    fn hooks_where(&self, wanted: impl Fn(usize) -> bool) -> Vec<(String, String)> {
        let asked_for = |id: &str| self.packs().iter().any(|pack| pack.named && pack.id == id);
        let programs = self.0.programs.iter().enumerate().filter(|&(index, _)| wanted(index));
        let hooks = programs.filter_map(|(_, program)| match &program.code {
            Code::Function { file, name, .. } if asked_for(&file.pack) => Some((file.path.clone(), name.clone())),
            _ => None,
        });
        hooks.collect()
    }
}

impl Scenario {
    /// The sentence that says what it tests.
    pub fn name(&self) -> &str {
        self.node.get("name").and_then(Node::as_str).unwrap_or("(unnamed)")
    }

    /// Where it is written.
    pub fn span(&self) -> Span {
        self.node.key("name").span()
    }

    /// Its mistakes that can be found without running it.
    pub fn check(&self) -> Vec<Diagnostic> {
        let prepared = match prepare::prepare(&self.rules, &self.node) {
            Ok(prepared) => prepared,
            Err(problems) => return problems.0,
        };
        let mut names = Names::new(&prepared.rules.0, prepared.encounter);
        self.node.get("host_teams").into_iter().for_each(|teams| names.value(Want::Team, teams));
        prepared.steps.iter().for_each(|step| names.step(step));
        [prepared.warnings, names.problems].concat()
    }

    /// Plays it, up to the first step that fails.
    pub fn run(&self, options: ScenarioOptions) -> ScenarioReport {
        self.run_in(options, Session::default())
    }

    pub(crate) fn run_in(&self, options: ScenarioOptions, session: Session) -> ScenarioReport {
        let prepared = match prepare::prepare(&self.rules, &self.node) {
            Ok(prepared) => prepared,
            Err(problems) => return ScenarioReport { failures: problems.0, ..Default::default() },
        };
        let session = Session {
            level: if options.explain { LogLevel::Explained } else { LogLevel::Events },
            interpret_only: options.interpret_only,
            manual: prepared.host_teams.is_empty(),
            luck: prepared.seed.is_none().then(Box::default),
            coverage: Some(vec![false; prepared.rules.0.programs.len()]),
            ..session
        };
        let state = State::opening(&prepared.rules.0, prepared.encounter, prepared.seed);
        let mut battle = Battle { rules: prepared.rules.clone(), state, session };
        let begun = battle.play(|runner| {
            runner.line_up(runner.state.encounter);
            runner.set_up();
            runner.hand_to_host(&prepared.host_teams)?;
            runner.conclude();
            runner.step(Horizon::Open);
            Ok::<_, Refusal>(())
        });
        let failures = match begun {
            Ok(()) => steps::run(&mut battle, &prepared.steps),
            Err(refusal) => {
                vec![Diagnostic::error("unknown-team", refusal.into_message()).at(self.node.key("host_teams").span())]
            }
        };
        let coverage = battle.session.coverage.take().unwrap_or_default();
        let hooks_run = prepared.rules.hooks_where(|program| coverage[program]);
        ScenarioReport { failures, events: battle.take_events(), battle: Some(battle), hooks_run }
    }
}

impl crate::pack::Packs {
    /// Every error and warning in the packs and their scenarios, in order of place.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.load().map_or_else(|errors| errors, |rules| Diagnostics(rules.problems())).tidy().0
    }
}
