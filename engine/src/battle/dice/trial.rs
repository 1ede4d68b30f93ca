//! Loaded dice, for looking ahead: a trial decides how each die falls, and notes what came of it.
//! Every result is given as a fraction from 0 to 1, which the die turns into its own.

use indexmap::IndexMap;

use crate::{
    battle::{Dice, Origin, Runner, hook_event::Hit},
    ids::{EffectId, FrameId, Holder, Slot, UnitId},
};

/// The throws of one die on one unit that a lean decides, so that a script which rolls until it fails does stop.
const LONGEST_STREAK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Die {
    /// It comes up below this fraction.
    Chance(f64),
    /// With this many faces, in order.
    Roll(u64),
    /// With this many faces, in no order.
    Pick(u64),
    Variance,
}

impl Die {
    /// The likelier side of a chance, the middle of a range, and the first of equal choices.
    fn typical(self) -> f64 {
        match self {
            Self::Chance(likelihood) => f64::from(likelihood < 0.5),
            Self::Roll(faces) => Self::face((faces - 1) / 2, faces),
            Self::Pick(_) => 0.0,
            Self::Variance => 0.5,
        }
    }

    /// The fraction that gives one of `faces` even faces.
    pub fn face(index: u64, faces: u64) -> f64 {
        (index as f64 + 0.5) / faces as f64
    }
}

/// Something whose chance a player wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Hit,
    Critical,
    KnockOut,
    Effect(EffectId),
}

/// How the dice of one run fall.
#[derive(Clone, Debug)]
pub enum Loading {
    /// These first, and then typically.
    Path(Vec<f64>),
    /// Each kind of die at one end: if its bit is set, a chance comes up and any other die is at its highest.
    Lean {
        ends: u64,
        /// A chance that leans to coming up does so only once for each unit.
        once: bool,
        /// The face of every pick.
        aim: Option<u64>,
    },
    /// At random, but each die evenly over [`Deck::SIZE`] throws.
    Dealt,
}

/// Deals each hundredth of the range once before any comes again, so that a chance in whole percent comes up exactly
/// as often as it says.
#[derive(Clone, Debug, Default)]
struct Deck(Vec<u8>);

impl Deck {
    const SIZE: u8 = 100;

    fn deal(&mut self, dice: &mut Dice) -> f64 {
        if self.0.is_empty() {
            self.0.extend(0..Self::SIZE);
        }
        // The whole part draws a card, and what is left is the place within it.
        let drawn = dice.fraction() * self.0.len() as f64;
        (f64::from(self.0.swap_remove(drawn as usize)) + drawn.fract()) / f64::from(Self::SIZE)
    }
}

/// One kind of die, thrown about one unit.
#[derive(Clone, Debug, Default)]
struct Series {
    /// In this run.
    thrown: usize,
    /// One for the first throw of a run, one for the second, and so on.
    decks: Vec<Deck>,
}

/// The dice of a question, across all its runs.
#[derive(Clone, Debug)]
pub struct Trial {
    loading: Loading,
    /// Its own, so that no answer depends on the battle's.
    dice: Dice,
    /// A name, what throws it, and whether in a reaction.
    kinds: Vec<(String, Origin, bool)>,
    series: IndexMap<(usize, Option<UnitId>), Series, hashbrown::DefaultHashBuilder>,
    /// The dice of this run, in order.
    pub thrown: Vec<Die>,
    /// What has happened in this run, with repeats.
    pub marks: Vec<(Holder, Mark)>,
    /// A chance has been thrown twice about one unit in one run.
    pub repeats: bool,
}

impl Default for Trial {
    /// Every die falls typically.
    fn default() -> Self {
        Self {
            loading: Loading::Path(Vec::new()),
            dice: Dice::seeded(0),
            kinds: Vec::new(),
            series: IndexMap::default(),
            thrown: Vec::new(),
            marks: Vec::new(),
            repeats: false,
        }
    }
}

impl Trial {
    /// Begins another run.
    pub fn load(&mut self, loading: Loading) {
        self.loading = loading;
        self.thrown.clear();
        self.marks.clear();
        self.series.values_mut().for_each(|series| series.thrown = 0);
    }

    /// How many kinds of die any run has thrown.
    pub fn kinds(&self) -> usize {
        self.kinds.len()
    }

    fn throw(&mut self, die: Die, (name, origin, reaction): (&str, Origin, bool), about: Option<UnitId>) -> f64 {
        let known = self.kinds.iter().position(|kind| (&*kind.0, kind.1, kind.2) == (name, origin, reaction));
        // A script can make names up without end; those past the bits of a lean share the last.
        let kind = known.unwrap_or_else(|| {
            if self.kinds.len() < u64::BITS as usize {
                self.kinds.push((name.to_owned(), origin, reaction));
            }
            self.kinds.len() - 1
        });
        let series = self.series.entry((kind, about)).or_default();
        let (nth, is_chance) = (series.thrown.min(LONGEST_STREAK), matches!(die, Die::Chance(_)));
        series.thrown += 1;
        self.repeats |= is_chance && nth > 0;
        self.thrown.push(die);
        match (&self.loading, die) {
            (Loading::Path(path), _) => path.get(self.thrown.len() - 1).copied().unwrap_or_else(|| die.typical()),
            (&Loading::Lean { aim: Some(aim), .. }, Die::Pick(faces)) => Die::face(aim % faces, faces),
            (&Loading::Lean { ends, once, .. }, _) if nth < LONGEST_STREAK => {
                let high = ends >> kind & 1 == 1;
                f64::from(if is_chance { !high || (once && nth > 0) } else { high })
            }
            _ => {
                series.decks.resize_with(series.decks.len().max(nth + 1), Deck::default);
                series.decks[nth].deal(&mut self.dice)
            }
        }
    }
}

impl Runner<'_> {
    #[inline]
    pub fn trial(&mut self) -> Option<&mut Trial> {
        self.scratch.session.luck.as_mut()?.trial.as_deref_mut()
    }

    #[cold]
    pub(super) fn throw(&mut self, name: &str, die: Die) -> f64 {
        let (about, reaction) = self.scratch.hit.map_or((None, false), |hit| (self[hit].target, self[hit].reaction));
        let kind = (name, self.scratch.origin, reaction);
        self.trial().map_or(0.0, |trial| trial.throw(die, kind, about))
    }

    /// The face of a roll or a pick, from 0.
    pub(super) fn throw_face(&mut self, name: &str, die: Die) -> u64 {
        let (Die::Roll(faces @ 2..) | Die::Pick(faces @ 2..)) = die else { return 0 };
        ((self.throw(name, die) * faces as f64) as u64).min(faces - 1)
    }

    /// A hit has passed its rolls.
    #[inline(always)]
    pub fn mark_hit(&mut self, target: UnitId, hit: FrameId) {
        if self.scratch.session.luck.is_some() {
            self.mark(Holder::Unit(target), Mark::Hit);
            if self[hit].get::<Hit>().critical {
                self.mark(Holder::Unit(target), Mark::Critical);
            }
        }
    }

    /// An instance has come to its holder, or has been applied again.
    #[inline]
    pub fn mark_landing(&mut self, slot: Slot) {
        if self.scratch.session.luck.is_some() {
            let instance = &self.state.instances[slot];
            self.mark(instance.holder, Mark::Effect(instance.effect));
        }
    }

    #[cold]
    pub fn mark(&mut self, holder: Holder, mark: Mark) {
        self.trial().into_iter().for_each(|trial| trial.marks.push((holder, mark)));
    }
}
