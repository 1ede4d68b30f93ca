//! Turns what a script asks for by name into a call. All of it depends only on the types of earlier answers,
//! so a recorded call needs none of it again.

use rhai::Dynamic;

use super::{
    answers::{Answers, Base},
    atom::Atom,
    call::{Call, Footprint, Operand},
    convert::{Handle, to_operand},
    veil::{self, Computation},
};
use crate::{
    battle::{
        Reach,
        api::{self, Access, Member, Run, variables},
    },
    hook::Mode,
    ids::{EffectId, PoolId, StatId, Word},
    rules::{Code, Kind, Program, RuleTables, StatKind, unknown},
    script::adapt::Write,
    spec::StatRounding,
    types::Type,
    value::{Refusal, Value},
};

pub enum Ask<'a> {
    Get(Handle, &'a str),
    Set(Handle, &'a str, &'a Dynamic),
    Call(Option<Handle>, &'a str, &'a [Dynamic]),
    Same(Handle, Handle),
    Compute(&'a Computation),
    /// The value of a veiled number.
    Reveal(Handle),
}

/// What one run of a program may do, and what it has lately read.
pub struct Site {
    mode: Mode,
    /// The effect whose hook it is; none for a formula.
    effect: Option<EffectId>,
    /// What was last read at each place where a property may be changed in place.
    reads: Vec<((u16, u16), Option<Operand>)>,
    pub footprint: Footprint,
}

#[derive(Clone, Copy)]
enum Request {
    Stat(StatId),
    /// As a base stat's formula reads one.
    Base(StatId),
    Pool(PoolId),
    /// A team's pool.
    Stock(PoolId),
    AssignPool(PoolId),
    /// A param or state key of an instance.
    Variable(Word),
    AssignVariable(Word),
    /// An entry of the script table.
    Member(&'static Member),
    AssignMember(Run),
    /// Whether the receiver and the argument are the same thing.
    Same,
    Compute(usize),
    Reveal,
}

impl Request {
    /// What answers it, and the id that is then the first operand.
    fn code(self) -> (Run, Option<u32>) {
        match self {
            Self::Stat(stat) => (variables::stat, Some(stat.0.into())),
            Self::Base(stat) => (variables::base, Some(stat.0.into())),
            Self::Stock(pool) => (variables::stock, Some(pool.0.into())),
            Self::Pool(pool) => (variables::pool, Some(pool.0.into())),
            Self::AssignPool(pool) => (variables::assign_pool, Some(pool.0.into())),
            Self::Variable(name) => (variables::variable, Some(name.0)),
            Self::AssignVariable(name) => (variables::assign_variable, Some(name.0)),
            Self::Member(member) => (member.run, None),
            Self::AssignMember(write) => (write, None),
            Self::Same => (api::same, None),
            Self::Compute(operation) => (veil::COMPUTE[operation], None),
            Self::Reveal => (|_, number, _| Ok(number), None),
        }
    }
}

type Resolved = (Request, Reach, Vec<Operand>);
/// The answers that the running program has had.
type Given<'a> = (&'a Answers, Base);

impl Site {
    pub fn new(program: &Program) -> Self {
        Self {
            mode: program.usage.mode,
            effect: if let Code::Function { effect, .. } = program.code { Some(effect) } else { None },
            reads: Vec::new(),
            footprint: Footprint::NONE,
        }
    }

    pub fn is_formula(&self) -> bool {
        self.effect.is_none()
    }

    pub fn note_read(&mut self, rules: &RuleTables, at: (u16, u16), answer: &Dynamic) {
        self.reads.retain(|(place, _)| *place != at);
        self.reads.push((at, to_operand(rules, answer).ok()));
    }

    /// Whether the script wrote the property. Rhai also assigns one after any call of its methods, in case that
    /// changed it.
    pub fn is_real_write(
        &self,
        rules: &RuleTables,
        answers: Given,
        (on, name, value): (Handle, &str, &Dynamic),
        at: (u16, u16),
        write: Option<Write>,
    ) -> bool {
        let is_read_only =
            || api::find(Some(type_of(on, answers)), name, false).is_some_and(|member| member.write.is_none());
        match write {
            None => false,
            Some(Write::Assigned) => true,
            Some(Write::Taken) if is_read_only() => false,
            Some(Write::Taken | Write::Changed) => !self.reads.contains(&(at, to_operand(rules, value).ok())),
        }
    }

    pub fn resolve(
        &mut self,
        rules: &RuleTables,
        answers: Given,
        ask: &Ask,
        at: (u16, u16),
        veiled: bool,
    ) -> Result<(Call, Vec<Operand>), Refusal> {
        let on = match *ask {
            Ask::Get(on, _) | Ask::Set(on, ..) | Ask::Same(on, _) | Ask::Reveal(on) => on,
            Ask::Compute(computation) => computation.receiver,
            Ask::Call(on, ..) => on.unwrap_or(Handle::BATTLE),
        };
        let kind = type_of(on, answers);
        let (request, reach, mut operands) = match *ask {
            Ask::Get(_, name) => match get(rules, kind, name)? {
                resolved if self.mode != Mode::Base => resolved,
                (Request::Stat(stat), ..) if rules.stats[stat].kind == StatKind::Number => {
                    (Request::Base(stat), Reach::Fleeting, Vec::new())
                }
                _ => return Err(format!("`{name}` {}", api::NO_BASE_STAT).into()),
            },
            Ask::Same(_, other) => (Request::Same, Reach::Own, vec![to_operand(rules, &Dynamic::from(other))?]),
            Ask::Compute(computation) => {
                (Request::Compute(computation.operation), Reach::Own, computation.operands.clone())
            }
            Ask::Reveal(_) => (Request::Reveal, Reach::Own, Vec::new()),
            Ask::Set(_, name, value) => self.set(rules, on, kind, name, to_operand(rules, value)?, answers)?,

            Ask::Call(receiver, name, arguments) => {
                let member =
                    api::find(receiver.map(|_| kind), name, true).ok_or_else(|| missing(rules, kind, name, true))?;
                self.permit(member.access, name, on)?;
                (Request::Member(member), member.reach, operands(rules, member, arguments, answers)?)
            }
        };
        self.footprint = self.footprint.with(self.footprint_of(rules, on, request, reach, &operands));
        let is_whole = |stat: StatId| {
            matches!(rules.stats[stat].kind, StatKind::Number | StatKind::Initiative)
                && rules.stats[stat].rounding != StatRounding::None
        };
        let reads_stat = matches!(request, Request::Stat(stat) if is_whole(stat));
        if let (Request::Variable(name), Some(own), Handle::THIS) = (request, self.effect, on) {
            operands.extend(rules.effects[own].variable(name).map(|place| Operand::Atom((place as i64).into())));
        }
        let (run, id) = request.code();
        operands.splice(..0, id.map(|id| Operand::Atom(id.into())));
        Ok((Call { run, receiver: on.0, at, reads_stat, veiled }, operands))
    }

    fn footprint_of(
        &self,
        rules: &RuleTables,
        on: Handle,
        request: Request,
        reach: Reach,
        operands: &[Operand],
    ) -> Footprint {
        let (general, only_reads) = match request {
            Request::Compute(_) | Request::Reveal => return Footprint::NONE,
            Request::Variable(name) => {
                let own = self.effect.filter(|_| on == Handle::THIS);
                (own.is_some_and(|own| rules.effects[own].params.position(name).is_some()), true)
            }
            Request::Member(member) => {
                (on == Handle::EVENT && member.general, member.access == Access::Read && !member.reads_modifiers)
            }
            Request::Stat(_) | Request::Base(_) | Request::Pool(_) | Request::Stock(_) | Request::Same => (false, true),
            Request::AssignPool(_) | Request::AssignVariable(_) | Request::AssignMember(_) => (false, false),
        };
        let own = on.0 < Handle::EVENT.0 || operands.iter().any(|operand| operand.uses_first(Handle::EVENT.0));
        // Only the hook's own instance, unit and event are covered by that unit's stamp.
        let reach = if self.effect.is_some() && on.0 <= Handle::EVENT.0 { reach } else { reach.max(Reach::Shared) };
        let acts = match request {
            Request::Member(member) => matches!(member.access, Access::Verb | Access::Dice),
            _ => !only_reads && reach == Reach::Fleeting,
        };
        Footprint { reach, depends_on_battle: !general, depends_on_instance: !general && (own || !only_reads), acts }
    }

    fn permit(&self, access: Access, name: &str, on: Handle) -> Result<(), Refusal> {
        access
            .forbids(name, self.mode, self.effect.is_some() && on == Handle::EVENT)
            .map_or(Ok(()), |why| Err(why.into()))
    }

    fn set(
        &self,
        rules: &RuleTables,
        on: Handle,
        kind: Type,
        name: &str,
        operand: Operand,
        answers: Given,
    ) -> Result<Resolved, Refusal> {
        let (request, access, expected) = match get(rules, kind, name)?.0 {
            Request::Pool(pool) => (Request::AssignPool(pool), Access::Verb, Type::Number),
            Request::Variable(word) => (Request::AssignVariable(word), Access::Verb, Type::Any),
            Request::Member(&Member { write: Some((access, write)), returns, .. }) => {
                (Request::AssignMember(write), access, assignable(returns))
            }
            Request::Stat(_) => {
                return Err(format!("`{name}` is a stat, which is derived; change it with `fn modify_{name}`").into());
            }
            _ => return Err(format!("`{name}` cannot be assigned").into()),
        };
        self.permit(access, name, on)?;
        check(name, expected, &operand.value(answers.0, answers.1))?;
        Ok((request, if access == Access::Verb { Reach::Fleeting } else { Reach::Own }, vec![operand]))
    }
}

fn type_of(handle: Handle, answers: Given) -> Type {
    Type::of(&Operand::Answer(handle.0).value(answers.0, answers.1))
}

/// What can be assigned to a property of this type: a number that may be missing cannot be made so.
pub fn assignable(property: Type) -> Type {
    if property == Type::Either(&[Type::Number, Type::Nothing]) { Type::Number } else { property }
}

fn get(rules: &RuleTables, kind: Type, name: &str) -> Result<Resolved, Refusal> {
    let (request, reach) =
        match (api::find(Some(kind), name, false).filter(|member| !member.is_hidden_on(kind, rules)), kind) {
            (Some(member), _) => (Request::Member(member), member.reach),
            (_, Type::Unit) if let Some(stat) = rules.words.id(name) => (Request::Stat(stat), Reach::Own),
            (_, Type::Unit) if let Some(pool) = rules.words.id(name) => {
                (Request::Pool(pool), if pool == PoolId::CTR { Reach::Fleeting } else { Reach::Wide })
            }
            (_, Type::Team) if let Some(pool) = rules.words.id::<PoolId>(name).filter(|pool| pool.is_teams()) => {
                (Request::Stock(pool), Reach::Wide)
            }
            (_, Type::Effect) if let Some(word) = rules.words.find(name) => (Request::Variable(word), Reach::Own),
            _ => return Err(missing(rules, kind, name, false)),
        };
    Ok((request, reach, Vec::new()))
}

#[cold]
fn missing(rules: &RuleTables, kind: Type, name: &str, is_method: bool) -> Refusal {
    let members = api::members().filter(|member| member.is_on(Some(kind)) && member.parameters.is_some() == is_method);
    let own =
        rules.words.all(Kind::Stat).chain(rules.words.all(Kind::Pool)).filter(|_| kind == Type::Unit && !is_method);
    let noun = format!("{} of {} named", if is_method { "method" } else { "property" }, kind.describe());
    unknown(&noun, name, members.map(|member| member.name).chain(own))
}

fn check(name: &str, expected: Type, value: &Value) -> Result<(), Refusal> {
    if !expected.admits(Type::of(value)) {
        return Err(format!("`{name}` must be {}, but is {}", expected.describe(), Type::of(value).describe()).into());
    }
    match expected {
        Type::NumbersBy(_) => value.entries().iter().try_for_each(|(key, value)| check(key, Type::Number, value)),
        Type::List(item) => value.items().iter().try_for_each(|value| check(&format!("each of {name}"), *item, value)),
        _ => Ok(()),
    }
}

/// One operand for each parameter and each option, with nothing for those left out.
fn operands(
    rules: &RuleTables,
    member: &Member,
    arguments: &[Dynamic],
    answers: Given,
) -> Result<Vec<Operand>, Refusal> {
    if !member.arities().contains(&arguments.len()) {
        return Err(format!("`{}` does not take {} arguments here", member.name, arguments.len()).into());
    }
    let mut operands = Vec::new();
    let mut add = |name: &str, expected: Type, argument: Option<&Dynamic>| {
        let operand = argument.map_or(Ok(Operand::Atom(Atom::NOTHING)), |argument| to_operand(rules, argument))?;
        argument.map_or(Ok(()), |_| check(name, expected, &operand.value(answers.0, answers.1)))?;
        operands.push(operand);
        Ok::<_, Refusal>(())
    };
    for (index, parameter) in member.parameters.unwrap_or_default().iter().enumerate() {
        let Type::Options(options) = parameter.kind else {
            add(parameter.name, parameter.kind, arguments.get(index))?;
            continue;
        };
        let given =
            arguments.get(index).map(Dynamic::as_map_ref).transpose().map_err(|_| "options are a map, `#{ ... }`")?;
        if let Some(key) =
            given.iter().flat_map(|map| map.keys()).find(|key| options.iter().all(|option| option.name != key.as_str()))
        {
            return Err(unknown("option", key, options.iter().map(|option| option.name)));
        }
        options.iter().try_for_each(|option| {
            add(option.name, option.kind, given.as_ref().and_then(|map| map.get(option.name)))
        })?;
    }
    Ok(operands)
}
