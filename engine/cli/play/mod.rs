//! `turnwright play`: a battle in the terminal.

mod app;
mod fight;
mod keep;
mod keys;
mod options;
mod screen;
#[cfg(test)]
mod tests;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anstream::eprintln;
use anyhow::{Context, ensure};
use ratatui::{
    DefaultTerminal,
    crossterm::{
        cursor,
        event::{self, Event, KeyEventKind},
        execute,
    },
};
use signal_hook::consts::{SIGINT, SIGTERM};
use turnwright::{LogLevel, printable, slashed};

use self::{app::App, fight::Fight};
use crate::{Grade, output::Output, packs::PackArgs, run::BattleArgs, terminal, watch::Watch};

/// The demo of `run` leaves a player little to choose.
const DEFAULT_PACK: &str = "jrpg";
const FRAME: Duration = Duration::from_millis(40);
/// Time lost to a reload or a suspended process is not played.
const LONGEST_FRAME_MS: u128 = 250;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    battle: BattleArgs,
    /// The team that you command; give it twice to play both sides [default: the first]
    #[arg(long, value_name = "ID")]
    team: Vec<String>,
    /// On leaving, write a replay of the fight
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Args {
    fn start(&self) -> anyhow::Result<App> {
        let packs = self.packs.or(DEFAULT_PACK);
        let (rules, mut setup) = (packs.load()?, self.battle.setup(LogLevel::Explained));
        let first = rules.teams(setup.encounter.as_deref()).into_iter().take(1).map(str::to_owned);
        setup.host_teams = if self.team.is_empty() { first.collect() } else { self.team.clone() };
        Ok(App::new(Fight::new(&rules, &setup)?, packs))
    }

    fn record(&self, fight: &Fight) -> anyhow::Result<()> {
        let Some(path) = &self.record else { return Ok(()) };
        Output::replay(path)?.save(&fight.recording.replay())
    }
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let mut app = args.start()?;
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "`play` needs a terminal; `turnwright run` prints a battle without one"
    );
    // Better to learn now than after the fight that it cannot be written.
    args.record(&app.fight)?;
    let (mut watch, stop) = (Watch::new()?, Arc::new(AtomicBool::new(false)));
    follow_files(&mut app, &mut watch);
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, stop.clone())?;
    }
    show_cursor_on_panic();
    // This also restores the rest of the terminal before a panic's message.
    let played = ratatui::try_init()
        .context("cannot take over the terminal")
        .and_then(|mut terminal| play(&mut terminal, &mut app, &mut watch, &stop));
    ratatui::restore();
    app.saved.iter().for_each(|path| eprintln!("Saved {}", printable(&slashed(path))));
    args.record(&app.fight)?;
    played?;
    terminal::print_diagnostics(app.fight.battle().faults());
    Ok(app.fight.battle().faults().is_empty().into())
}

/// The terminal shows it again when dropped, but a panic may end the program with nothing dropped.
fn show_cursor_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        execute!(io::stdout(), cursor::Show).ok();
        report(panic);
    }));
}

/// A fight is worth going on with even where edits cannot be heard.
fn follow_files(app: &mut App, watch: &mut Watch) {
    if let Err(error) = watch.add(&app.packs.sources(app.packs.layered().iter())) {
        app.tell(Err(error));
    }
}

fn play(terminal: &mut DefaultTerminal, app: &mut App, watch: &mut Watch, stop: &AtomicBool) -> anyhow::Result<()> {
    let (started, mut played_ms, mut stale) = (Instant::now(), 0, true);
    while !app.leaving && !stop.load(Ordering::Relaxed) {
        if std::mem::take(&mut stale) {
            terminal.draw(|frame| screen::draw(frame, app))?;
        }
        let pressed = event::poll(FRAME)?.then(event::read).transpose()?;
        // Whole milliseconds, so that a saved fight's times are exact and readable.
        let now_ms = started.elapsed().as_millis();
        stale |= app.pass(Duration::from_millis((now_ms - played_ms).min(LONGEST_FRAME_MS) as u64));
        played_ms = now_ms;
        stale |= pressed.is_some();
        if let Some(Event::Key(key)) = pressed
            && key.kind != KeyEventKind::Release
        {
            app.press(key);
        }
        if watch.changed() {
            app.reload();
            follow_files(app, watch);
            stale = true;
        }
    }
    Ok(())
}
