//! Finds the text for players that has no id: units' own names, options, and what scripts say.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::{
    ids::ProgramId,
    rules::{Code, Kind, OptionList, RuleTables},
    script::{
        library::calls,
        lower::lower,
        sandbox, stack,
        syntax::{Expr, Form, Syntax},
    },
    yaml::Node,
};

/// The verbs whose first argument is told as it stands: a remark, or the name of a cue or a roll.
const TOLD: [&str; 6] = ["bar", "cue", "chance", "roll", "pick", "dice"];

/// Those that are written out. One that a script puts together, or that the host gives, cannot be found.
pub fn phrases(rules: &RuleTables) -> IndexSet<String> {
    let (source, mut found) = (&rules.source, Found { rules, phrases: IndexSet::new() });
    let placed = rules.encounters.iter().flat_map(|encounter| &encounter.units);
    found.phrases.extend(placed.filter_map(|unit| unit.own.as_ref()?.name.clone()));
    stack::with_stack(|| {
        for skill in &rules.skills {
            match &skill.options {
                Some(OptionList::Fixed(list)) => {
                    list.items()
                        .iter()
                        .filter_map(|item| rules.words.as_text(item))
                        .for_each(|text| found.option(text));
                }
                Some(OptionList::Program(program)) => found.listed_options(*program),
                None => {}
            }
        }
        for (id, effect) in source.document.key("effects").entries() {
            let states = effect.get("states").map_or(&[][..], Node::items);
            found.phrases.extend(states.iter().filter_map(Node::as_str).map(str::to_owned));
            source.syntax.get(id).into_iter().for_each(|syntax| found.script(syntax, effect.get("params")));
        }
        let speaks = |(name, _): (&str, bool)| TOLD.contains(&name) || matches!(name, "ask" | "summon");
        for program in rules.programs.iter().filter(|program| matches!(program.code, Code::Inline(_))) {
            if let Some(syntax) = calls(program.text()).any(speaks).then(|| parse(program.text())).flatten() {
                let skill = program.skill.and_then(|skill| rules.skills.get(skill.0 as usize));
                found.script(&syntax, skill.and_then(|skill| skill.written_params.as_ref()));
            }
        }
    });
    found.phrases.retain(|phrase| !phrase.trim().is_empty());
    found.phrases
}

fn parse(text: &str) -> Option<Syntax> {
    sandbox::PARSER.with(|parser| Some(lower(&parser.compile(text).ok()?, text)))
}

struct Found<'a> {
    rules: &'a RuleTables,
    phrases: IndexSet<String>,
}

impl Found<'_> {
    /// An id is shown by its name.
    fn option(&mut self, text: &str) {
        let kinds = [Kind::Unit, Kind::Skill, Kind::Item, Kind::Element];
        if kinds.into_iter().all(|kind| self.rules.words.index(kind, text).is_none()) {
            self.phrases.insert(text.to_owned());
        }
    }

    fn listed_options(&mut self, program: ProgramId) {
        let Some(syntax) = parse(self.rules.programs[program].text()) else { return };
        let script = Script::new(&syntax, None);
        let lists = script.all.iter().filter(|expr| matches!(expr.form, Form::List(_)));
        script.texts(lists.copied()).into_iter().for_each(|text| self.option(text));
    }

    fn script(&mut self, syntax: &Syntax, params: Option<&Node>) {
        let script = Script::new(syntax, params);
        for expr in &script.all {
            let Form::Call(_, verb, arguments) = &expr.form else { continue };
            let texts = |index| script.texts(arguments.get(index)).into_iter();
            let keyed = |key| script.texts(entries(arguments, key)).into_iter().map(str::to_owned);
            match verb.as_str() {
                "summon" => self.phrases.extend(keyed("name")),
                "ask" => {
                    self.phrases.extend(texts(0).map(|name| name.replace('_', " ")).chain(keyed("prompt")));
                    texts(1).for_each(|choice| self.option(choice));
                }
                verb if TOLD.contains(&verb) => self.phrases.extend(texts(0).map(str::to_owned)),
                _ => {}
            }
        }
    }
}

/// The values under `key` in those of `arguments` that are maps.
fn entries<'a>(arguments: &'a [Expr], key: &'a str) -> impl Iterator<Item = &'a Expr> {
    let maps = arguments.iter().filter_map(|map| if let Form::Map(entries) = &map.form { Some(entries) } else { None });
    maps.flatten().filter(move |entry| entry.key == key).map(|entry| &entry.value)
}

struct Script<'a> {
    syntax: &'a Syntax,
    params: Option<&'a Node>,
    /// Every expression in it.
    all: Vec<&'a Expr>,
}

impl<'a> Script<'a> {
    fn new(syntax: &'a Syntax, params: Option<&'a Node>) -> Self {
        let mut all: Vec<_> = syntax.statements.iter().chain(syntax.functions.iter().map(|own| &own.body)).collect();
        let mut next = 0;
        while let Some(expr) = all.get(next) {
            all.extend(children(expr));
            next += 1;
        }
        Self { syntax, params, all }
    }

    /// The texts that these may come to, or hold as lists, through branches, variables, helpers and params' defaults.
    fn texts(&self, values: impl IntoIterator<Item = &'a Expr>) -> Vec<&'a str> {
        let (mut values, mut texts, mut followed) = (Vec::from_iter(values), Vec::new(), HashSet::new());
        let mut next = 0;
        while let Some(&value) = values.get(next) {
            next += 1;
            match &value.form {
                Form::Text(text) => texts.push(text.as_str()),
                Form::List(items) => values.extend(items),
                Form::Block(statements) => values.extend(statements.last()),
                Form::If(_, branches) => values.extend(branches.iter()),
                Form::Switch(_, arms) => values.extend(arms.iter().map(|arm| &arm.body)),
                Form::Index(inner, _) | Form::Return(inner) => values.push(inner),
                Form::Property(on, name) if matches!(on.form, Form::This) || on.is_variable("skill") => {
                    let default = self.params.and_then(|params| params.get(name)).into_iter();
                    texts.extend(default.flat_map(|node| node.items().iter().chain([node])).filter_map(Node::as_str));
                }
                Form::Call(_, name, _) if followed.insert((name, true)) => {
                    values.extend(self.syntax.named(name).map(|index| &self.syntax.functions[index].body));
                }
                Form::Variable(name) if followed.insert((name, false)) => {
                    values.extend(self.all.iter().filter_map(|expr| match &expr.form {
                        Form::Let(own, value) if own == name => Some(&**value),
                        Form::Assign(target, None, value) if target.is_variable(name) => Some(value),
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
        texts
    }
}

fn children(expr: &Expr) -> Vec<&Expr> {
    match &expr.form {
        Form::Nothing | Form::Bool | Form::Number(_) | Form::Text(_) | Form::Variable(_) | Form::This => Vec::new(),
        Form::Template(all) | Form::List(all) | Form::Operator(_, all) | Form::Block(all) => all.iter().collect(),
        Form::Map(entries) => entries.iter().map(|entry| &entry.value).collect(),
        Form::Property(one, _) | Form::Closure(_, one) | Form::Let(_, one) | Form::Return(one) | Form::Jump(one) => {
            vec![one]
        }
        Form::Index(one, other)
        | Form::Assign(one, _, other)
        | Form::While(one, other)
        | Form::For(_, _, one, other) => {
            vec![one, other]
        }
        Form::Call(on, _, arguments) => on.as_deref().into_iter().chain(arguments).collect(),
        Form::If(test, branches) => [&**test].into_iter().chain(branches.iter()).collect(),
        Form::Switch(on, arms) => {
            [&**on].into_iter().chain(arms.iter().flat_map(|arm| [&arm.guard, &arm.body])).collect()
        }
    }
}
