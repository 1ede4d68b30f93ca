//! `turnwright replay`.

use std::{
    io::{Read, Write},
    path::{Path, PathBuf},
};

use anstream::eprintln;
use anyhow::Context;
use turnwright::{Playback, Replay, Rules, slashed};

use crate::{Grade, packs::PackArgs, run::LogArgs, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A file from `run --record` or `play`; with no PACK, its own packs are loaded
    file: PathBuf,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    log: LogArgs,
}

/// A replay, and the rules to play it by.
pub fn open(file: &Path, packs: &PackArgs) -> anyhow::Result<(Replay, Rules)> {
    // One byte more than any replay, so that the library gives the limit.
    const READ: u64 = Replay::MAX_BYTES as u64 + 1;
    let (name, mut bytes) = (slashed(file), Vec::new());
    let read = std::fs::File::open(file).and_then(|file| file.take(READ).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    let replay = Replay::parse(&bytes).with_context(|| name.to_string())?;
    let rules = packs.load_or(replay.packs())?;
    Ok((replay, rules))
}

/// Says whether the battle went as recorded, and with the same content.
pub fn conclude(playback: &Playback) -> Grade {
    playback.diagnostic().iter().for_each(|problem| eprintln!("{}", problem.render(true)));
    playback.divergence().is_none().into()
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (replay, rules) = open(&args.file, &args.packs)?;
    let (mut playback, mut out) = (replay.play(&rules, false)?, terminal::stdout());
    playback.try_for_each(|events| args.log.write(&mut out, &rules, &events))?;
    if playback.divergence().is_none() {
        args.log.write_result(&mut out, playback.battle())?;
    }
    out.flush()?;
    let faults = playback.battle().faults();
    terminal::print_diagnostics(faults);
    Ok((conclude(&playback) == Grade::Passed && faults.is_empty()).into())
}
