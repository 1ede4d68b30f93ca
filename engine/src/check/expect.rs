//! Whether a value suits its use: its type, and what it names.

use super::{
    Walk,
    shape::{Shape, Shapes, Source},
};
use crate::{
    diagnostic::{Diagnostic, closest},
    ids::EffectId,
    rules::Kind,
    script::syntax::{Expr, Form, Offset},
    types::{Parameter, Type},
};

/// Whether the literals in its value are written right there.
pub(super) fn is_direct(expr: &Expr) -> bool {
    matches!(expr.form, Form::Text(_) | Form::List(_) | Form::Map(_))
}

impl<'a> Walk<'a> {
    pub(super) fn expect(&mut self, what: &str, expected: Type, found: &Shapes<'a>, at: Offset, is_direct: bool) {
        let (expected_shapes, may_be_nothing) = (Shapes::from(expected), expected.admits(Type::Nothing));
        let suits = |shape: &Shape| match (expected, shape) {
            (Type::List(&item), Shape::List(items)) => items.may_be(item),
            _ => expected.admits(shape.kind()),
        };
        if found.is_unknown() || found.present().any(suits) || (may_be_nothing && found.is_nothing()) {
            return self.expect_names(expected, found, is_direct);
        }
        let shown = match (&expected_shapes.0[..], found.present().next()) {
            ([Shape::List(_)], Some(Shape::List(items))) => format!("a list that holds {}", items.describe()),
            _ => found.describe(),
        };
        self.error("wrong-type", at, format!("{what} must be {}, but is {shown}", expected.describe()));
    }

    pub(super) fn expect_names(&mut self, expected: Type, found: &Shapes<'a>, is_direct: bool) {
        for shape in &found.0 {
            match (expected, shape) {
                (Type::List(&item), Shape::List(items)) => self.expect_names(item, items, is_direct),
                (Type::Options(options), Shape::Record(_)) => self.options(options, shape),
                (Type::NumbersBy(kind), Shape::Record(fields)) => {
                    fields
                        .iter()
                        .for_each(|field| self.name(&Type::Id(kind).into(), field.key, field.key_source(), true));
                }
                (_, &Shape::Literal(text, source)) => self.name(&expected.into(), text, source, is_direct),
                (Type::NewTag | Type::List(Type::NewTag), Shape::Plain(kind)) => {
                    self.found.makes_tags |= ![Type::NewTag, Type::Id(Kind::Tag)].contains(kind);
                }
                _ => {}
            }
        }
    }

    pub(super) fn options(&mut self, options: &[Parameter], given: &Shape<'a>) {
        let Shape::Record(fields) = given else { return };
        for field in fields.iter() {
            match (options.iter().find(|option| option.name == field.key), field.source) {
                (Some(option), Source::Code(at)) => {
                    self.expect(&format!("`{}`", option.name), option.kind, &field.value, at, false);
                    if option.name == "chance" {
                        self.percentage(&field.value);
                    }
                }
                (Some(option), _) => self.expect_names(option.kind, &field.value, false),
                (None, source) => {
                    let problem = Diagnostic::error("unknown-option", format!("there is no option `{}`", field.key));
                    self.report(source, self.suggest(problem, field.key, options.iter().map(|option| option.name)));
                }
            }
        }
    }

    pub(super) fn percentage(&mut self, value: &Shapes) {
        if let [Shape::Fraction(fraction, source), ..] = value.0[..]
            && value.0.iter().all(|shape| matches!(shape, Shape::Fraction(..)))
        {
            self.report(source, super::fractional_chance(fraction, matches!(source, Source::Code(_))));
        }
    }

    /// `subject == other`, where `other` is written at `written`.
    pub(super) fn compare(&mut self, subject: &Shapes<'a>, other: &Shapes<'a>, written: &Expr) {
        let is_open = |value: &Shapes| value.is_unknown() || value.is_nothing();
        if is_open(subject) || is_open(other) || other.present().any(|shape| subject.may_be(shape.kind())) {
            return self.compare_names(subject, other, written);
        }
        let mut problem =
            Diagnostic::error("wrong-type", format!("{} never equals {}", subject.describe(), other.describe()));
        if subject.present().any(Shape::is_handle) && other.may_be(Type::Text) {
            problem = problem.help("compare its `id`");
        }
        self.report(Source::Code(written.at), problem);
    }

    pub(super) fn compare_names(&mut self, subject: &Shapes<'a>, other: &Shapes<'a>, written: &Expr) {
        // A list of tags can be asked about any tag without giving it.
        let as_tested = |shape: &Shape<'a>| match shape {
            Shape::Plain(Type::NewTag) => Type::Id(Kind::Tag).into(),
            shape => shape.clone().into(),
        };
        let subject: Shapes = subject.0.iter().map(as_tested).collect();
        for shape in &other.0 {
            if let Shape::Literal(text, source) = *shape {
                self.name(&subject, text, source, is_direct(written));
            }
        }
    }

    /// Every text that a value of this shape can be; `None` if it can be any.
    pub(super) fn names(&self, shape: &Shape<'a>) -> Option<Vec<&'a str>> {
        Some(match *shape {
            Shape::Plain(Type::Id(kind)) => self.tables.words.all(kind).collect(),
            Shape::Plain(Type::Quantity) => self.quantities().collect(),
            Shape::Plain(Type::OneOf(words)) => words.to_vec(),
            Shape::Plain(Type::StateName) => self.states(self.own_effect()),
            Shape::StateOf(effect) if !self.is_broken(effect) => self.states(Some(effect)),
            _ if shape.kind() == Type::Text || shape.kind() == Type::Any => return None,
            _ => Vec::new(),
        })
    }

    /// Checks that `text` is one of the things that `expected` can name.
    pub(super) fn name(&mut self, expected: &Shapes<'a>, text: &str, source: Source, is_direct: bool) {
        // Such as "" or "none", which the script knows to be no id. Only a near miss is then a mistake.
        let is_placeholder = |walk: &Self| match source {
            Source::Code(_) if is_direct => false,
            Source::State(_) => true,
            _ => text.is_empty() || walk.syntax.tested.contains(text),
        };
        for shape in &expected.0 {
            match *shape {
                Shape::Plain(Type::NewTag) => return self.found.carried_tags.push((text.into(), self.spot(source))),
                Shape::Plain(Type::Id(Kind::Tag)) if is_placeholder(self) => return,
                Shape::Plain(Type::Id(Kind::Tag)) => {
                    return self.found.tested_tags.push((text.into(), self.spot(source)));
                }
                Shape::Plain(Type::Id(kind)) => {
                    if let Some(index) = self.tables.words.index(kind, text) {
                        return self.found.referred.extend((kind == Kind::Effect).then(|| EffectId::from(index)));
                    }
                }
                Shape::Plain(Type::Quantity) if self.is_quantity(text) => return,
                _ if self.names(shape).is_none_or(|names| names.contains(&text)) => return,
                _ => {}
            }
        }
        let (code, noun) = match expected.0.iter().find(|shape| shape.kind() == Type::Text) {
            None => return,
            // It may well be in the file that could not be read.
            Some(Shape::Plain(Type::Id(_) | Type::Quantity)) if self.tables.source.incomplete => return,
            Some(Shape::Plain(Type::Id(_))) if expected.present().count() > 1 => ("unknown-word", "id"),
            Some(Shape::Plain(Type::Id(kind))) => (kind.unknown_code(), kind.noun()),
            Some(Shape::Plain(Type::Quantity)) => ("unknown-stat", "stat or pool"),
            Some(Shape::Plain(Type::OneOf(_))) => ("unknown-word", "choice"),
            Some(_) => ("unknown-state", "state"),
        };
        let known = || expected.0.iter().filter_map(|shape| self.names(shape)).flatten();
        if !is_placeholder(self) || closest(text, known()).is_some() {
            let problem = self.suggest(Diagnostic::error(code, format!("there is no {noun} `{text}`")), text, known());
            self.report(source, problem);
        }
    }
}
