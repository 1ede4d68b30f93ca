//! Operators: their types, and those that would not mean what they read as.

use super::{
    Walk,
    shape::{Shapes, Source},
};
use crate::{
    diagnostic::Diagnostic,
    script::{
        Type,
        syntax::{Expr, Form, Offset},
    },
};

const LIST: Type = Type::List(&Type::Any);

impl<'a> Walk<'a> {
    /// Whether a bracket that was open at one place closes before the other. Rhai's tree keeps no brackets.
    fn closes_between(&self, from: Offset, to: Offset) -> bool {
        let steps =
            self.text().get(from..to).unwrap_or_default().bytes().map(|c| i32::from(c == b'(') - i32::from(c == b')'));
        steps
            .scan(0, |depth, step| {
                *depth += step;
                Some(*depth)
            })
            .any(|depth| depth < 0)
    }

    fn check_brackets(&mut self, operator: &str, operands: &[Expr], at: Offset) {
        let is_negated = |base: &Expr| match &base.form {
            Form::Operator(sign, operands) => sign == "-" && operands.len() == 1,
            form => matches!(form, Form::Number(number) if *number < 0.0),
        };
        // Nobody writes `0 + n` or `1 * n` for a default.
        let starts_idly = |default: &Expr| {
            matches!(&default.form, Form::Operator(next, sides) if sides.len() == 2
                && matches!((next.as_str(), &sides[0].form), ("+" | "-" | "*" | "/", Form::Number(0.0)) | ("*", Form::Number(1.0)))
                && !self.text()[..sides[0].at].trim_end().ends_with('('))
        };
        let (message, help) = match (operator, operands) {
            ("**", [base, _]) if is_negated(base) && !self.closes_between(base.at, at) => {
                ("this would raise the minus sign to the power too", "write `-(x ** y)`, or `(-x) ** y`")
            }
            ("??", [.., default]) if starts_idly(default) => {
                ("this would take all that follows `??` as the default", "write `(x ?? 0) + 1`")
            }
            _ => return,
        };
        self.report(Source::Code(at), Diagnostic::error("needs-brackets", message).help(help));
    }

    pub(super) fn operator(&mut self, operator: &str, operands: &'a [Expr], at: Offset) -> Shapes<'a> {
        self.check_brackets(operator, operands, at);
        if ["&&", "||", "!"].contains(&operator) {
            operands.iter().for_each(|operand| self.condition(operand));
            return Type::Bool.into();
        }
        let values = self.all(operands);
        match (operator, &values[..]) {
            ("??", _) => values.into_iter().collect(),
            (".." | "..=", _) => {
                for (bound, value) in
                    operands.iter().zip(&values).filter(|(bound, _)| !matches!(bound.form, Form::Nothing))
                {
                    self.expect("a range's bound", Type::Number, value, bound.at, false);
                }
                Shapes::list(Type::Number.into())
            }
            ("==" | "!=", [left, right]) => {
                self.compare(left, right, &operands[1]);
                self.compare_names(right, left, &operands[0]);
                Type::Bool.into()
            }
            _ => self.arithmetic(operator, &values, at),
        }
    }

    pub(super) fn arithmetic(&mut self, operator: &str, values: &[Shapes<'a>], at: Offset) -> Shapes<'a> {
        if operator == "^" {
            let help = "for a power write `**`, and for one but not both `!=`";
            self.report(Source::Code(at), Diagnostic::error("unknown-operator", "there is no operator `^`").help(help));
            return Shapes::any();
        }
        let all = |kind| values.iter().all(|value| value.may_be(kind));
        let any = |kind| values.iter().any(|value| value.may_be(kind));
        let is_comparison = ["<", "<=", ">", ">="].contains(&operator);
        let mut results: Vec<Shapes> = Vec::new();
        results.extend(all(Type::Number).then(|| Type::Number.into()));
        match operator {
            "+" => {
                results.extend(any(Type::Text).then(|| Type::Text.into()));
                results.extend(all(LIST).then(|| Shapes::list(values.iter().map(Shapes::items).collect())));
                results.extend(all(Type::Map).then(|| Type::Map.into()));
            }
            "&" | "|" => results.extend(all(Type::Bool).then(|| Type::Bool.into())),
            _ => results.extend((is_comparison && all(Type::Text)).then(|| Type::Text.into())),
        }
        if let Some(odd) = values.iter().find(|value| results.is_empty() && !value.may_be(Type::Number)) {
            self.error("wrong-type", at, format!("`{operator}` needs a number, but is given {}", odd.describe()));
        }
        match results.len() {
            _ if is_comparison => Type::Bool.into(),
            1 => results.remove(0),
            _ => Shapes::any(),
        }
    }
}
