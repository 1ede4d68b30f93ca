//! What the player is looking at, and what can be done from there.

use std::{path::PathBuf, time::Duration};

use turnwright::{Command, Diagnostics, Input, slashed};

use super::{fight::Fight, keep, options::Choice};
use crate::packs::PackArgs;

/// What the arrow keys act on. Each number is a row, which may since have gone.
#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    Menu,
    Options,
    Target(usize),
    Log(usize),
    Examine(usize),
    Inputs { row: usize, typing: Option<String> },
    Help,
    Problem,
}

/// A line that stays until the next key.
pub struct Notice {
    pub text: String,
    pub good: bool,
}

pub struct App {
    pub fight: Fight,
    pub packs: PackArgs,
    pub mode: Mode,
    /// The pending unit whose menu is shown.
    pub unit: Option<String>,
    /// The row of its menu.
    pub row: usize,
    /// The row among that skill's options.
    pub option: usize,
    /// Whether its command will include a move.
    pub moved: bool,
    /// How far a long text is scrolled.
    pub scroll: usize,
    pub paused: bool,
    pub notice: Option<Notice>,
    /// Why the files as they are now cannot be loaded.
    pub problem: Option<String>,
    pub saved: Vec<PathBuf>,
    pub leaving: bool,
}

impl App {
    pub fn new(fight: Fight, packs: PackArgs) -> Self {
        let (unit, row, moved, scroll, paused, notice, problem, saved, leaving) = Default::default();
        let mut app = Self {
            fight,
            packs,
            mode: Mode::Menu,
            option: 0,
            unit,
            row,
            moved,
            scroll,
            paused,
            notice,
            problem,
            saved,
            leaving,
        };
        app.refocus();
        app
    }

    pub fn is_real_time(&self) -> bool {
        self.fight.rules().scheduler().is_real_time()
    }

    /// Reading stops the clock too.
    pub fn clock_runs(&self) -> bool {
        let playing =
            matches!(self.mode, Mode::Menu | Mode::Options | Mode::Target(_) | Mode::Inputs { typing: None, .. });
        self.is_real_time()
            && playing
            && !self.paused
            && self.fight.battle().outcome().is_none()
            && self.fight.battle().question().is_none()
    }

    pub fn can_move(&self) -> bool {
        let cost = self.fight.rules().source().settings("rules.scheduler.ctr.move_cost");
        cost.is_ok_and(|cost| cost.0.iter().any(|cost| cost.value() != 0))
    }

    pub fn choices(&self) -> Vec<Choice> {
        Choice::all(self.fight.battle(), self.unit.as_deref())
    }

    pub fn choice(&self) -> Option<Choice> {
        let choice = self.choices().into_iter().nth(self.row)?;
        choice.with_option(self.option).filter(|_| self.mode != Mode::Menu).or(Some(choice))
    }

    /// Keeps the menu on a unit that is pending, and the cursor on a row that exists.
    pub fn refocus(&mut self) {
        let battle = self.fight.battle();
        let pending = battle.question().map_or_else(|| battle.pending(), |question| vec![question.unit]);
        if self.unit.as_ref().is_none_or(|unit| !pending.contains(unit)) {
            self.focus(pending.into_iter().next());
        }
        self.row = self.row.min(self.choices().len().saturating_sub(1));
        let options =
            self.choice().filter(|choice| choice.barred().is_none()).map_or(0_usize, |choice| choice.options().len());
        self.option = self.option.min(options.saturating_sub(1));
        if self.mode == Mode::Options && options == 0 {
            self.mode = Mode::Menu;
        }
        if let Mode::Target(row) = self.mode {
            let targets = self.choice().filter(|choice| choice.barred().is_none()).map(|choice| choice.targets().len());
            self.mode = targets.unwrap_or(0).checked_sub(1).map_or(Mode::Menu, |last| Mode::Target(row.min(last)));
        }
    }

    pub fn focus(&mut self, unit: Option<String>) {
        (self.unit, self.row, self.moved) = (unit, 0, false);
        if let Mode::Options | Mode::Target(_) = self.mode {
            self.mode = Mode::Menu;
        }
    }

    pub fn tell(&mut self, outcome: anyhow::Result<String>) {
        let good = outcome.is_ok();
        self.notice = Some(Notice { text: outcome.unwrap_or_else(|error| format!("{error:#}")), good });
    }

    /// Lets real time pass, and returns whether it did.
    pub fn pass(&mut self, time: Duration) -> bool {
        let runs = self.clock_runs() && !time.is_zero();
        if runs {
            // The cursor follows its target when another one falls.
            let aimed_at = |app: &Self, row: usize| app.choice()?.targets().get(row).cloned();
            let aimed = if let Mode::Target(row) = self.mode { aimed_at(self, row) } else { None };
            self.make(Input::advance_by(time));
            if let (Some(aimed), Mode::Target(_), Some(choice)) = (aimed, &self.mode, self.choice()) {
                self.mode = choice.targets().iter().position(|id| *id == aimed).map_or(Mode::Menu, Mode::Target);
            }
        }
        runs
    }

    pub fn make(&mut self, next: Input) {
        let is_command = matches!(next, Input::Submit(_) | Input::Answer(_));
        match self.fight.make(next) {
            Ok(()) if is_command => self.focus(None),
            Ok(()) => {}
            Err(error) => self.tell(Err(error.into())),
        }
        self.refocus();
    }

    /// Takes the row under the cursor.
    pub fn confirm(&mut self) {
        let Some(choice) = self.choice() else { return };
        let (is_usable, unit) = (choice.barred().is_none(), self.unit.clone().unwrap_or_default());
        match (&self.mode, choice) {
            (_, Choice::Answer(answer)) => self.make(Input::Answer(answer)),
            (_, Choice::NextBattle) => self.make(Input::NextBattle),
            (Mode::Menu, choice) if is_usable && !choice.options().is_empty() => {
                (self.mode, self.option) = (Mode::Options, 0)
            }
            (Mode::Menu | Mode::Options, choice) if is_usable && !choice.targets().is_empty() => {
                self.mode = Mode::Target(0)
            }
            (mode, choice) => {
                let target = if let &Mode::Target(row) = mode { row } else { 0 };
                self.make(Input::Submit(Command { moved: self.moved, ..choice.command(&unit, target) }));
            }
        }
    }

    /// Goes back one list, or from a page to the menu.
    pub fn back(&mut self) {
        let has_options = self.choice().is_some_and(|choice| !choice.options().is_empty());
        self.mode = if has_options && matches!(self.mode, Mode::Target(_)) { Mode::Options } else { Mode::Menu };
    }

    pub fn undo(&mut self) {
        let undone = self
            .fight
            .undo()
            .map_err(Into::into)
            .and_then(|undone| undone.ok_or_else(|| anyhow::anyhow!("Nothing to undo")));
        let said = undone.map(|undone| {
            self.paused = self.is_real_time();
            let rules = self.fight.rules().clone();
            match undone {
                Input::Submit(Command { unit, skill, moved, .. }) => {
                    let (who, what) =
                        (self.fight.battle().holder_name(&unit), skill.as_ref().map(|skill| rules.skill_name(skill)));
                    self.focus(Some(unit.clone()));
                    let was_taken = |choice: &Choice| choice.command(&unit, 0).skill == skill;
                    (self.row, self.moved) = (self.choices().iter().position(was_taken).unwrap_or(0), moved);
                    format!("Took back {who}'s {}", what.as_deref().unwrap_or("wait"))
                }
                Input::Answer(_) => "Took back an answer".to_owned(),
                Input::NextBattle => "Went back to the last battle".to_owned(),
                _ => "Took back an input".to_owned(),
            }
        });
        self.tell(said);
        self.refocus();
    }

    pub fn restart(&mut self) {
        let said = Fight::new(self.fight.rules(), &self.fight.setup).map(|fight| {
            (self.fight, self.mode, self.unit) = (fight, Mode::Menu, None);
            "Started again".to_owned()
        });
        self.tell(said.map_err(Into::into));
        self.refocus();
    }

    /// Reads the files again. If they are broken, the battle keeps its rules.
    pub fn reload(&mut self) {
        let loaded = self.packs.layered().and_then(|packs| {
            let rules = packs.load()?;
            // A saved scenario is a file of the pack too, and changes no rule.
            if rules.source().hash != self.fight.rules().source().hash {
                self.fight.reload(&rules)?;
            } else if self.problem.is_none() {
                return Ok(None);
            }
            Ok(Some(rules.warnings().first().map(|warning| warning.message().to_owned())))
        });
        match loaded {
            Ok(None) => {}
            Ok(Some(warning)) => {
                self.tell(Ok(warning.map_or("Rules reloaded".to_owned(), |text| format!("Reloaded. Warning: {text}"))));
                self.problem = None;
                if self.mode == Mode::Problem {
                    self.mode = Mode::Menu;
                }
            }
            Err(error) => {
                let text = error.downcast_ref().map_or_else(|| format!("{error:#}"), Diagnostics::to_string);
                (self.problem, self.mode, self.scroll, self.notice) = (Some(text), Mode::Problem, 0, None);
            }
        }
        self.refocus();
    }

    pub fn save_scenario(&mut self) {
        let said = keep::as_scenario(&self.fight, &self.packs).map(|(path, exact)| {
            let caveat = if exact { "Saved" } else { "Saved as these moves play under the files as they are:" };
            let said = format!("{caveat} {}", slashed(&path));
            self.saved.push(path);
            said
        });
        self.tell(said);
    }
}
