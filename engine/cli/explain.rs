//! `turnwright explain`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use turnwright::{
    Battle, Event, Happening, LogLevel, Moment, Playback, Replay, Rules, Scenario, ScenarioOptions, Setup, Status,
    Tone, explain_steps, printable,
};

use crate::{
    Grade,
    packs::PackArgs,
    replay,
    run::BattleArgs,
    terminal::{self, DIM},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    battle: BattleArgs,
    /// Explain the scenario whose name contains this, or the only one in tests/NAME.yaml, instead of a run
    #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "encounter", "replay"])]
    scenario: Option<String>,
    /// Explain a replay instead of a run
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "encounter"])]
    replay: Option<PathBuf>,
    /// Only the event with this number, as `run -n` shows it
    #[arg(long, value_name = "N", conflicts_with = "turn")]
    event: Option<u64>,
    /// Only this turn
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// Only this battle of a sequence; each counts its turns from 1
    #[arg(long = "battle", value_name = "N", conflicts_with = "event")]
    stage: Option<u32>,
    /// A stat at that event, or as that turn begins [default: as the battle begins, or the scenario ends]
    #[arg(long, value_name = "UNIT.STAT")]
    stat: Option<String>,
    /// Print JSON: one event a line with its steps in `why`, or the stat
    #[arg(long)]
    json: bool,
}

/// Where the events come from.
enum Source {
    Run(Box<Setup>),
    Scenario(Scenario),
    Replay(Box<Replay>),
}

impl Source {
    fn open(args: &Args) -> anyhow::Result<(Self, Rules)> {
        if let Some(file) = &args.replay {
            return replay::open(file, &args.packs).map(|(replay, rules)| (Self::Replay(Box::new(replay)), rules));
        }
        let rules = args.packs.load()?;
        let source = match &args.scenario {
            Some(name) => Self::Scenario(find_scenario(&rules, name)?),
            None => Self::Run(args.battle.setup(LogLevel::Explained).into()),
        };
        Ok((source, rules))
    }

    /// Plays it, handing over each event with the rules that name what is in it. Says what went wrong, if anything.
    fn play(
        &self,
        rules: &Rules,
        mut hear: impl FnMut(&Rules, Vec<Event>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Grade> {
        let problems = match self {
            Self::Run(setup) => {
                let (mut battle, mut status) = (Battle::new(rules, setup)?, Status::Running);
                while status == Status::Running {
                    status = if battle.faults().is_empty() { battle.advance() } else { Status::Fault };
                    if battle.faults().is_empty() && battle.sequence().is_some_and(|sequence| sequence.goes_on) {
                        battle.next_battle()?;
                        status = Status::Running;
                    }
                    hear(rules, battle.take_events())?;
                }
                battle.faults().to_vec()
            }
            Self::Scenario(scenario) => {
                let report = scenario.run(ScenarioOptions { explain: true, ..Default::default() });
                hear(report.battle.as_ref().map_or(rules, Battle::rules), report.events)?;
                report.failures
            }
            Self::Replay(replay) => {
                let mut playback = replay.play(rules, true)?;
                playback.try_for_each(|events| hear(rules, events))?;
                if replay::conclude(&playback) == Grade::Failed {
                    return Ok(Grade::Failed);
                }
                playback.battle().faults().to_vec()
            }
        };
        terminal::print_diagnostics(&problems);
        Ok(problems.is_empty().into())
    }

    /// The number of the battle that it starts in, and whether that is already over, as in a replay of a resumed save.
    fn start(&self, rules: &Rules) -> (u32, bool) {
        let playback = if let Self::Replay(replay) = self { replay.play(rules, false).ok() } else { None };
        let resumed = playback.as_ref().map(Playback::battle).filter(|battle| battle.turns() > 0);
        let number = playback.as_ref().and_then(|playback| playback.battle().sequence()).map_or(1, |view| view.battle);
        (number, resumed.is_some_and(|battle| battle.outcome().is_some()))
    }

    fn moment(&self, rules: &Rules, event: u64) -> Result<Moment, turnwright::Error> {
        match self {
            Self::Run(setup) => Moment::in_run(rules, setup, event),
            Self::Scenario(scenario) => Moment::in_scenario(scenario, Some(event)),
            Self::Replay(replay) => Moment::in_replay(rules, replay, event),
        }
    }
}

fn find_scenario(rules: &Rules, name: &str) -> anyhow::Result<Scenario> {
    const LISTED: usize = 10;
    let mut found = rules.scenarios()?;
    let is_exact = |scenario: &Scenario| scenario.name() == name;
    if found.iter().any(is_exact) {
        found.retain(is_exact);
    }
    let in_file = |scenario: &Scenario| Path::new(&scenario.span().file.path).file_stem() == Some(name.as_ref());
    found.retain(|scenario| in_file(scenario) || scenario.name().to_lowercase().contains(&name.to_lowercase()));
    if found.len() > 1 {
        let names: Vec<_> = found.iter().take(LISTED).map(|scenario| format!("`{}`", scenario.name())).collect();
        bail!("{} scenarios match `{name}`, among them {}", found.len(), names.join(", "));
    }
    found.pop().with_context(|| format!("no scenario has `{name}` in its name"))
}

fn write_event(out: &mut impl Write, rules: &Rules, event: &Event, alone: bool) -> std::io::Result<()> {
    let tone = rules.narrate(event).map(|line| line.tone);
    if alone {
        return write!(out, "{}", rules.explain(event));
    }
    let Some(tone) = tone else { return Ok(()) };
    let (text, style) = (rules.explain(event), terminal::style(tone));
    let (mut lines, indent) = (text.lines(), if matches!(tone, Tone::Banner | Tone::Heading) { "" } else { "  " });
    let heading = lines.next().unwrap_or_default();
    writeln!(out, "{DIM}{:>4}{DIM:#} {indent}{style}{heading}{style:#}", event.number)?;
    lines.try_for_each(|line| writeln!(out, "       {line}"))
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (source, rules) = Source::open(args)?;
    let (mut battle, mut is_over) = source.start(&rules);
    let mut wanted = |event: &Event| {
        is_over |= matches!(event.kind, Happening::BattleEnded { .. });
        if is_over && matches!(event.kind, Happening::Joined { .. }) {
            (battle, is_over) = (battle + 1, false);
        }
        args.event.is_none_or(|n| event.number == n)
            && args.turn.is_none_or(|n| event.turn == n)
            && args.stage.is_none_or(|n| battle == n)
    };
    let (mut out, mut first, mut began, mut last) = (terminal::stdout(), None, None, (0, 0));
    let grade = source.play(&rules, |rules, events| {
        last = events.last().map_or(last, |event| (event.number, event.turn));
        for event in events.iter().filter(|event| wanted(event)) {
            first = first.or(Some(event.number));
            began = began.or(matches!(event.kind, Happening::BattleBegan { .. }).then_some(event.number));
            match args.stat {
                Some(_) => {}
                None if args.json => writeln!(out, "{}", terminal::json(event))?,
                None => write_event(&mut out, rules, event, args.event.is_some())?,
            }
        }
        Ok(out.flush()?)
    })?;
    let Some(first) = first else {
        if grade == Grade::Failed {
            return Ok(grade);
        }
        if args.stage.is_some_and(|wanted| !(1..=battle).contains(&wanted)) {
            bail!("there is no such battle: the log ends in battle {battle}");
        }
        bail!("there is no such event or turn: the log ends with event {}, on turn {}", last.0, last.1);
    };
    if let Some(stat) = &args.stat {
        let (unit, stat) = stat.rsplit_once('.').context("write the stat as UNIT.STAT, such as knight.atk")?;
        let moment = match &source {
            Source::Scenario(scenario) if (args.event, args.turn, args.stage) == (None, None, None) => {
                Moment::in_scenario(scenario, None)
            }
            _ => source.moment(&rules, began.unwrap_or(first)),
        };
        let reading = moment?.explain_stat(unit, stat)?;
        if args.json {
            writeln!(out, "{}", terminal::json(&reading))?;
        } else {
            let heading = format!("{}'s {stat}: {}", rules.holder_name(unit), reading.value);
            write!(out, "{}\n{}", printable(&heading), explain_steps(&reading.steps))?;
        }
    }
    out.flush()?;
    Ok(grade)
}
