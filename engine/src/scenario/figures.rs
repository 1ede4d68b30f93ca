//! Checks the paths into the figures of `sim` that are about how battles end, and about sequences.

use super::names::{Names, Want, fields_of, one_of};
use crate::{
    diagnostic::Diagnostic,
    rules::{Kind, SchedulerKind},
    simulation::{DrawFigures, Estimate, Lengths, SequenceFigures, StageFigures},
};

type Checked = Result<(), Diagnostic>;

fn unfit(message: impl Into<String>) -> Checked {
    Err(Diagnostic::error("bad-expectation", message))
}

/// What follows an estimate: nothing, or one of its parts.
fn estimate(path: &[&str]) -> Checked {
    if path.is_empty() { Ok(()) } else { one_of("figure", &path.join("."), fields_of::<Estimate>()) }
}

/// One of `fields` that is a number, and not one of the `tables`.
fn number(path: &[&str], fields: Vec<String>, tables: &[&str]) -> Checked {
    match path {
        [] => unfit(format!("name one of its figures, such as `{}`", fields.join("`, `"))),
        [name, ..] if tables.contains(name) => unfit(format!("`{}` is not a number", path.join("."))),
        _ => one_of("figure", &path.join("."), fields),
    }
}

impl Names<'_> {
    /// `None` if the path is about something else.
    pub fn figure_of_ending(&self, path: &[&str]) -> Option<Checked> {
        Some(match *path {
            ["rounds", ..] if self.rules.scheduler.kind != SchedulerKind::Rounds => {
                unfit("this scheduler has no rounds")
            }
            ["rounds", "mean", ref rest @ ..] => estimate(rest),
            ["rounds", ref rest @ ..] => number(rest, fields_of::<Lengths>(), &["histogram"]),
            ["endings", name] => self.word(Want::Id(Kind::Outcome), name),
            ["endings", ..] => unfit("write endings.OUTCOME"),
            ["pools_left", ref rest @ ..] => self.pool_left(rest),
            ["measures", ref rest @ ..] => self.measure(rest),
            ["sequence", ref rest @ ..] => self.figure_of_sequence(rest),
            _ => return None,
        })
    }

    fn pool_left(&self, path: &[&str]) -> Checked {
        let &[holder, pool] = path else { return unfit("write pools_left.UNIT.POOL or pools_left.team:ID.POOL") };
        one_of(
            "unit or team with pools left named",
            holder,
            crate::simulation::pool_holders(self.rules, self.encounter),
        )?;
        let pools = if holder.starts_with("team:") { &self.rules.team_pools } else { &self.rules.pools };
        let names = pools.iter().map(|pool| self.rules.words.text(pool.id)).filter(|&name| name != "ctr");
        one_of(&format!("pool of `{holder}` named"), pool, names)
    }

    fn measure(&self, path: &[&str]) -> Checked {
        let &[id, team, ref rest @ ..] = path else { return unfit("write measures.MEASURE.TEAM") };
        one_of("measure", id, self.rules.measures.iter().map(|measure| &measure.id))?;
        match self.rules.sequence(self.encounter) {
            Some(sequence) => one_of("travelling team", team, [self.rules.words.text(sequence.team)])?,
            None => self.word(Want::Team, team)?,
        }
        estimate(rest)
    }

    fn figure_of_sequence(&self, path: &[&str]) -> Checked {
        let Some(sequence) = self.rules.sequence(self.encounter) else {
            return unfit("this encounter is not a sequence");
        };
        let (number_of_battle, rest) = match *path {
            ["clear_percent", ref rest @ ..] => return estimate(rest),
            ["battles", battle, ref rest @ ..] => (battle, rest),
            _ => return number(path, fields_of::<SequenceFigures>(), &["battles", "team"]),
        };
        let mut battles = sequence.battles.iter().zip(1..);
        let Some((choices, _)) = battles.find(|(_, number)| number.to_string() == number_of_battle) else {
            return unfit(format!("the battles of this sequence are numbered from 1 to {}", sequence.battles.len()));
        };
        match *rest {
            ["pools_left", ref rest @ ..] => self.pool_left(rest),
            ["measures", ref rest @ ..] => self.measure(rest),
            ["encounters", id, ref rest @ ..] => {
                let ids = choices.iter().map(|&choice| self.rules.words.text(self.rules.encounters[choice].id));
                one_of("encounter of that battle named", id, ids).and(number(rest, fields_of::<DrawFigures>(), &[]))
            }
            _ => number(rest, fields_of::<StageFigures>(), &["encounters"]),
        }
    }
}
