//! What each key does.

use anyhow::anyhow;
use ratatui::crossterm::event::{KeyCode, KeyCode::*, KeyEvent, KeyModifiers};
use turnwright::Input;

use super::{
    app::{App, Mode},
    options::InputRow,
};

/// Rows that Page Up and Page Down move by.
const PAGE: usize = 5;

/// Where a key takes the cursor in a list. The arrows wrap around.
fn moved(row: usize, rows: usize, key: KeyCode) -> usize {
    let last = rows.saturating_sub(1);
    match key {
        Up => row.checked_sub(1).unwrap_or(last),
        Down if row >= last => 0,
        Down => row + 1,
        PageUp => row.saturating_sub(PAGE),
        PageDown => row + PAGE,
        Home => 0,
        End => last,
        _ => row,
    }
    .min(last)
}

impl App {
    pub fn press(&mut self, key: KeyEvent) {
        self.notice = None;
        if key.modifiers == KeyModifiers::CONTROL {
            self.leaving |= key.code == Char('c');
            return;
        }
        if let Mode::Inputs { row, typing: Some(text) } = self.mode.clone() {
            return self.type_input(row, text, key.code);
        }
        match key.code {
            Char('q') => self.leaving = true,
            Char('?') => self.toggle(Mode::Help),
            Char('l') => self.toggle(Mode::Log(self.fight.log.len().saturating_sub(1))),
            Char('e') => self.toggle(Mode::Examine(self.unit_in_view())),
            Char('i') if self.fight.rules().inputs().is_empty() => self.tell(Err(anyhow!("This pack has no inputs"))),
            Char('i') => {
                let row = InputRow::all(&self.fight).iter().position(|row| Some(&row.unit) == self.unit.as_ref());
                self.toggle(Mode::Inputs { row: row.unwrap_or(0), typing: None });
            }
            Char('!') if self.problem.is_some() => self.toggle(Mode::Problem),
            Char('u') => self.undo(),
            Char('R') => self.restart(),
            Char('s') => self.save_scenario(),
            Char(' ') if self.is_real_time() => self.paused = !self.paused,
            Char('m') if self.can_move() => self.moved = !self.moved,
            Tab | BackTab if self.fight.battle().question().is_none() => {
                let pending = self.fight.battle().pending();
                let now = pending.iter().position(|unit| Some(unit) == self.unit.as_ref()).unwrap_or(0);
                let next = moved(now, pending.len(), if key.code == Tab { Down } else { Up });
                self.focus(pending.into_iter().nth(next));
            }
            Esc | Backspace => self.back(),
            Char('k') => self.navigate(Up),
            Char('j') => self.navigate(Down),
            other => self.navigate(other),
        }
    }

    fn toggle(&mut self, mode: Mode) {
        let is_open = std::mem::discriminant(&self.mode) == std::mem::discriminant(&mode);
        (self.mode, self.scroll) = (if is_open { Mode::Menu } else { mode }, 0);
    }

    /// The place in the roster of the target under the cursor, else of the unit that is choosing.
    fn unit_in_view(&self) -> usize {
        let wanted = match (&self.mode, self.choice()) {
            (&Mode::Target(row), Some(choice)) => choice.targets().get(row).cloned(),
            _ => self.unit.clone(),
        };
        self.fight.battle().view().units.iter().position(|unit| Some(&unit.id) == wanted.as_ref()).unwrap_or(0)
    }

    fn navigate(&mut self, key: KeyCode) {
        match (&self.mode, key) {
            (Mode::Menu | Mode::Options | Mode::Target(_), Enter) => self.confirm(),
            (Mode::Menu, _) => self.row = moved(self.row, self.choices().len(), key),
            (Mode::Options | Mode::Target(_), Left) | (Mode::Help | Mode::Problem, Enter) => self.back(),
            (Mode::Options, _) => {
                self.option = moved(self.option, self.choice().map_or(0, |choice| choice.options().len()), key)
            }
            (&Mode::Target(row), _) => {
                self.mode = Mode::Target(moved(row, self.choice().map_or(0, |choice| choice.targets().len()), key));
            }
            (&Mode::Inputs { row, .. }, _) => self.change_input(row, key),
            (Mode::Help | Mode::Problem, Up | PageUp) | (_, Left) => self.scroll = self.scroll.saturating_sub(PAGE),
            (Mode::Help | Mode::Problem, Down | PageDown) | (_, Right) => self.scroll += PAGE,
            (&Mode::Log(row), _) => (self.mode, self.scroll) = (Mode::Log(moved(row, self.fight.log.len(), key)), 0),
            (&Mode::Examine(row), _) => {
                (self.mode, self.scroll) = (Mode::Examine(moved(row, self.fight.battle().view().units.len(), key)), 0);
            }
            _ => {}
        }
    }

    fn change_input(&mut self, row: usize, key: KeyCode) {
        let rows = InputRow::all(&self.fight);
        self.mode = Mode::Inputs { row: moved(row, rows.len(), key), typing: None };
        let Some(input) = rows.into_iter().nth(row) else { return };
        let value = match key {
            Enter if !input.value.is_boolean() => return self.mode = Mode::Inputs { row, typing: Some(String::new()) },
            Enter | Right => input.nudged(1),
            Left => input.nudged(-1),
            _ => None,
        };
        if let Some(value) = value {
            self.make(Input::SetInput { unit: input.unit, input: input.name, value });
        }
    }

    fn type_input(&mut self, row: usize, mut text: String, key: KeyCode) {
        match key {
            Char(letter) => text.push(letter),
            Backspace => _ = text.pop(),
            Enter => {
                if let Some(input) = InputRow::all(&self.fight).into_iter().nth(row) {
                    self.make(Input::SetInput { value: input.typed(&text), unit: input.unit, input: input.name });
                }
            }
            _ => {}
        }
        self.mode = Mode::Inputs { row, typing: (!matches!(key, Enter | Esc)).then_some(text) };
    }
}
