//! The `turnwright` program.

mod check;
mod explain;
mod new;
mod output;
mod packs;
mod play;
mod replay;
mod run;
mod serve;
mod show;
mod sim;
mod terminal;
mod test;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A rules engine for RPG combat: status effects in Rhai, rules in YAML.
#[derive(Parser)]
#[command(
    version,
    after_help = "PACK is a folder, or the id of a built-in pack. The default is the pack that you are in.\nExit status: 0 success, 1 a failed test, check or script, 2 bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a pack, or add an effect to one
    New(new::Args),
    /// Play a battle with the AI on every side, and print its log
    Run(run::Args),
    /// Fight a battle in the terminal, while edits to its pack take effect
    Play(play::Args),
    /// Run packs' scenarios
    Test(test::Args),
    /// Report every mistake in packs
    Check(check::Args),
    /// Show how each number of a run, a scenario or a replay arose
    Explain(explain::Args),
    /// Play a recorded battle again, and say if it goes differently
    Replay(replay::Args),
    /// Print the resolved rules, and which pack set each value
    Show(show::ShowArgs),
    /// Print the tunable numbers or the text as CSV, for a spreadsheet
    Export(show::ExportArgs),
    /// Play an encounter thousands of times, and report on its balance
    Sim(sim::Args),
    /// Show how hard each encounter is, from careless to expert play
    Difficulty(sim::difficulty::Args),
    /// Show how much each skill and item is used, and missed
    Worth(sim::worth::Args),
    /// Solve for the numbers that give a wanted win rate, or any other figure
    Tune(sim::tune::Args),
    /// Answer JSON requests on stdin, one a line, for programs in any language
    Serve(serve::Args),
}

/// Whether a command's subject was in order. It has already said why not.
#[derive(Clone, Copy, PartialEq)]
enum Grade {
    Passed,
    Failed,
}

impl From<bool> for Grade {
    fn from(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

fn main() -> ExitCode {
    let grade = match Cli::parse().command {
        Command::Run(args) => run::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Test(args) => test::run(&args),
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Show(args) => show::show(&args),
        Command::Export(args) => show::export(&args),
        Command::Sim(args) => sim::run(&args),
        Command::Difficulty(args) => sim::difficulty::run(&args),
        Command::Worth(args) => sim::worth::run(&args),
        Command::Tune(args) => sim::tune::run(&args),
        Command::Serve(args) => serve::run(&args),
    };
    match grade {
        Ok(Grade::Passed) => ExitCode::SUCCESS,
        Ok(Grade::Failed) => ExitCode::FAILURE,
        // The reader has what it wanted, as with `| head`.
        Err(error) if terminal::is_closed(&error) => ExitCode::SUCCESS,
        Err(error) => terminal::report(&error),
    }
}
