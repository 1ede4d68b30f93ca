//! Every property and verb that scripts can see, each declared once with its types, its documentation and what it does.
//! The interpreter, the checker, the reference page and the editor definitions all read these tables.

mod dice;
mod effects;
mod events;
mod queries;
mod shaping;
mod units;
pub(super) mod variables;
mod world;

use super::{Reach, Runner, run::Atom};
use crate::{
    hook::{Hook, Mode},
    rules::{Named, Quantity, RuleTables},
    types::{Parameter, Type},
    value::{Refusal, Value},
};

pub type Answer = Result<Atom, Refusal>;

/// An optional argument that was left out is nothing, and a map of options is spread into one argument for each key.
pub type Arguments = [Atom; 12];
pub const NO_ARGUMENTS: Arguments = [Atom::NOTHING; _];

/// Takes the receiver and the arguments, whose types have been checked.
pub type Run = fn(&mut Runner, Atom, &Arguments) -> Answer;

/// Where a member may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Not in a query.
    Dice,
    /// Not in a query or a formula.
    Verb,
    /// Only on the hook's own event, in a will-hook or a query.
    Shape,
    /// Only on the hook's own event, in `on_absorb_damage`.
    Absorb,
    /// As `Shape`, and in `on_absorb_damage` too.
    Cancel,
}

pub const NO_BASE_STAT: &str = "is no base stat, and the formula of a base stat can read nothing else";

impl Access {
    /// Why `name` cannot be used here, if it cannot.
    pub fn forbids(self, name: &str, mode: Mode, on_own_event: bool) -> Option<String> {
        let why = match (self, mode) {
            (_, Mode::Base) => NO_BASE_STAT,
            (Self::Read, _) | (Self::Dice, Mode::Formula) => return None,
            (Self::Dice, Mode::Query) => "rolls dice, and a query must give the same answer each time it is asked",
            (Self::Verb, Mode::Query) => "changes the battle, and a query may only read it",
            (Self::Verb, Mode::Formula) => "changes the battle, and a formula may only read it; use a `run` step",
            (Self::Dice | Self::Verb, _) => return None,
            _ if !on_own_event => "can only change the event that this hook was called for",
            (Self::Shape | Self::Cancel, Mode::Will | Mode::Query) | (Self::Absorb | Self::Cancel, Mode::Absorb) => {
                return None;
            }
            (Self::Absorb, _) => "works only in `on_absorb_damage`",
            (_, Mode::Absorb) => "comes too late: the amount is already rounded; use `on_will_take_damage`",
            _ => "comes too late: this event has already happened; use its `will` hook",
        };
        Some(format!("`{name}` {why}"))
    }
}

/// When a field of an event means something.
#[derive(Clone, Copy)]
pub enum SetWhen {
    Always,
    In(&'static [Hook]),
    /// For an effect that hears extra turns.
    ExtraTurns,
}

pub struct Member {
    /// The types that have it; none for a free function.
    pub on: &'static [Type],
    pub name: &'static str,
    /// `None` for a property.
    pub parameters: Option<&'static [Parameter]>,
    /// How many of the last parameters may be left out.
    pub optional: usize,
    pub returns: Type,
    pub access: Access,
    /// How long its answer holds, when asked of the hook's own unit, instance or event. By default no time at
    /// all, which is only slower.
    pub reach: Reach,
    /// It only reads the number that its event is about, or shapes it, so it works alike in every battle.
    pub general: bool,
    /// Its answer changes as handlers attach modifiers.
    pub reads_modifiers: bool,
    pub set_when: SetWhen,
    /// A pack may give a stat or pool the same name, and that then hides the property.
    pub yields: bool,
    pub doc: &'static str,
    /// A statement for a hook whose event, if the member is an event's, is the first of `on`.
    pub example: &'static str,
    pub run: Run,
    /// How a property is assigned; the new value is the one argument.
    pub write: Option<(Access, Run)>,
}

const fn property(
    on: &'static [Type],
    name: &'static str,
    returns: Type,
    doc: &'static str,
    example: &'static str,
    run: Run,
) -> Member {
    let (access, reach) = (Access::Read, Reach::Fleeting);
    Member {
        on,
        name,
        parameters: None,
        optional: 0,
        returns,
        access,
        reach,
        general: false,
        reads_modifiers: false,
        set_when: SetWhen::Always,
        yields: false,
        doc,
        example,
        run,
        write: None,
    }
}

const fn method(
    on: &'static [Type],
    name: &'static str,
    parameters: &'static [Parameter],
    returns: Type,
    doc: &'static str,
    example: &'static str,
    run: Run,
) -> Member {
    Member { parameters: Some(parameters), ..property(on, name, returns, doc, example, run) }
}

impl Member {
    const fn optional(self, optional: usize) -> Self {
        Self { optional, ..self }
    }

    const fn general(self) -> Self {
        Self { general: true, ..self }
    }

    const fn reads_modifiers(self) -> Self {
        Self { reads_modifiers: true, ..self }
    }

    const fn set_when(self, set_when: SetWhen) -> Self {
        Self { set_when, ..self }
    }

    const fn yields(self) -> Self {
        Self { yields: true, ..self }
    }

    const fn own(self) -> Self {
        Self { reach: Reach::Own, ..self }
    }

    const fn shared(self) -> Self {
        Self { reach: Reach::Shared, ..self }
    }

    const fn wide(self) -> Self {
        Self { reach: Reach::Wide, ..self }
    }

    const fn only(self, access: Access) -> Self {
        Self { access, ..self }
    }

    const fn verb(self) -> Self {
        self.only(Access::Verb)
    }

    const fn shapes(self) -> Self {
        self.only(Access::Shape)
    }

    const fn writable(self, access: Access, write: Run) -> Self {
        Self { write: Some((access, write)), ..self }
    }

    /// Whether a value of type `receiver` has it; `None` asks for a free function.
    pub fn is_on(&self, receiver: Option<Type>) -> bool {
        receiver.map_or(self.on.is_empty(), |receiver| self.on.iter().any(|kind| kind.admits(receiver)))
    }

    pub fn is_hidden_on(&self, receiver: Type, rules: &RuleTables) -> bool {
        self.yields && receiver == Type::Unit && Quantity::is_named(&rules.words, self.name)
    }

    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        let most = self.parameters.map_or(0, <[_]>::len);
        most - self.optional..=most
    }
}

macro_rules! parameters {
    ($($name:ident: $kind:expr),* $(,)?) => { &[$($crate::types::Parameter { name: stringify!($name), kind: $kind }),*] };
}
use parameters;

/// Declares a verb's options: their `LIST` for the table, and a field for each, which is nothing if it was left out.
macro_rules! options {
    ($(#[$doc:meta])* $options:ident { $($name:ident: $kind:expr),* $(,)? }) => {
        $(#[$doc])*
        struct $options {
            $($name: Atom),*
        }

        impl $options {
            const LIST: &[$crate::types::Parameter] = parameters![$($name: $kind),*];

            /// From the arguments that they were spread into.
            #[inline]
            fn of(arguments: &[Atom]) -> Self {
                let mut given = arguments.iter().copied();
                Self { $($name: given.next().unwrap_or(Atom::NOTHING)),* }
            }
        }
    };
}
use options;

const MAYBE_UNIT: Type = Type::Either(&[Type::Unit, Type::Nothing]);
const MAYBE_NUMBER: Type = Type::Either(&[Type::Number, Type::Nothing]);
const MAYBE_EFFECT: Type = Type::Either(&[Type::Effect, Type::Nothing]);
const UNITS: Type = Type::List(&Type::Unit);

#[inline]
fn answer(value: impl Into<Atom>) -> Answer {
    Ok(value.into())
}

/// Whether the receiver and the argument are the same thing.
pub(super) fn same(runner: &mut Runner, on: Atom, arguments: &Arguments) -> Answer {
    let boxed = |atom| runner.scratch.scripts.answers.in_box(atom);
    answer(on == arguments[0] || boxed(on).is_some_and(|kept| Some(kept) == boxed(arguments[0])))
}

impl Runner<'_> {
    #[inline]
    pub fn value(&self, atom: Atom) -> Value {
        self.scratch.scripts.answers.value(atom)
    }

    /// An atom's number, even if that is too large to fit in it.
    #[inline]
    pub fn number(&self, atom: Atom) -> Option<f64> {
        atom.as_number().or_else(|| self.value(atom).as_number())
    }

    fn atom(&mut self, value: &Value) -> Atom {
        self.scratch.scripts.answers.atom(value)
    }

    /// The id that a text names.
    #[inline]
    fn named<T: Named>(&self, name: Atom) -> Result<T, Refusal> {
        let known = name.as_word().and_then(|word| self.rules.words.named(word));
        known.map_or_else(|| self.rules.words.resolve(&self.value(name)), Ok)
    }

    #[inline]
    fn named_if_given<T: Named>(&self, name: Atom) -> Result<Option<T>, Refusal> {
        name.given().map(|name| self.named(name)).transpose()
    }

    /// An answer that may not fit in an atom.
    fn answer_value(&mut self, value: Value) -> Answer {
        Ok(self.atom(&value))
    }

    /// An answer that is a list of units, of teams or of instances.
    #[inline]
    fn answer_handles(&mut self, items: impl IntoIterator<Item = impl Into<Atom>>) -> Answer {
        Ok(self.scratch.scripts.answers.handles(items))
    }
}

pub fn members() -> impl Iterator<Item = &'static Member> + Clone {
    [
        units::MEMBERS,
        units::verbs::MEMBERS,
        units::roster::MEMBERS,
        units::turns::MEMBERS,
        effects::MEMBERS,
        world::MEMBERS,
        dice::MEMBERS,
        events::MEMBERS,
        events::turns::MEMBERS,
        events::actions::MEMBERS,
        events::amounts::MEMBERS,
        events::changes::MEMBERS,
        shaping::MEMBERS,
        queries::MEMBERS,
    ]
    .into_iter()
    .flatten()
}

/// The property, or else the method, that a type has by this name.
pub fn find(receiver: Option<Type>, name: &str, is_method: bool) -> Option<&'static Member> {
    // A thread frees its own; a static hash table would show as a leak in a host's valgrind run.
    thread_local!(static BY_NAME: hashbrown::HashMap<&'static str, Vec<&'static Member>> = {
        let mut by_name = hashbrown::HashMap::<_, Vec<_>>::new();
        members().for_each(|member| by_name.entry(member.name).or_default().push(member));
        by_name
    });
    let fits = |member: &&Member| member.is_on(receiver) && member.parameters.is_some() == is_method;
    BY_NAME.with(|by_name| by_name.get(name)?.iter().copied().find(fits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_members_arguments_fit_once_its_options_are_spread() {
        let places = |parameter: &Parameter| if let Type::Options(keys) = parameter.kind { keys.len() } else { 1 };
        for member in members() {
            let needed: usize = member.parameters.unwrap_or_default().iter().map(places).sum();
            assert!(needed <= NO_ARGUMENTS.len(), "`{}` needs {needed}", member.name);
        }
    }
}
