//! Operators: their types, and those that would not mean what they read as.

use super::{
    Walk,
    shape::{Shapes, Source},
};
use crate::{
    diagnostic::Diagnostic,
    script::{
        sandbox,
        syntax::{Expr, Form, Offset},
    },
    types::Type,
};

const LIST: Type = Type::List(&Type::Any);

impl<'a> Walk<'a> {
    /// How deep in brackets each byte from one place to the other is, starting at 0. Rhai's tree keeps no brackets.
    fn depths(&self, from: Offset, to: Offset) -> impl Iterator<Item = i32> {
        self.text().get(from..to).unwrap_or_default().bytes().scan(0, |depth, c| {
            *depth += i32::from(c == b'(') - i32::from(c == b')');
            Some(*depth)
        })
    }

    /// Whether an operand whose operator is at `inner` has brackets of its own, within the operation at `outer`.
    fn is_bracketed(&self, inner: Offset, outer: Offset) -> bool {
        match inner < outer {
            true => self.depths(inner, outer).any(|depth| depth < 0),
            false => self.depths(outer, inner).last().is_some_and(|depth| depth > 0),
        }
    }

    /// `a // 2` is Python's division, and here `a` and a comment.
    pub(super) fn check_comments(&mut self) {
        let text = self.text();
        for (at, _) in text.match_indices("//") {
            let (before, rest) =
                (text[..at].trim_end_matches([' ', '\t']), text[at + 2..].lines().next().unwrap_or_default().trim());
            let follows_operand = before.ends_with(|c: char| c.is_alphanumeric() || c == ')');
            let is_operand = || {
                (rest.starts_with(|c: char| c.is_ascii_digit() || c == '(') || rest.contains('.'))
                    && sandbox::PARSER.with(|parser| parser.compile_expression(rest).is_ok())
            };
            if follows_operand && !before.rsplit('\n').next().is_some_and(|line| line.contains("//")) && is_operand() {
                let problem = Diagnostic::error("unknown-operator", "`//` starts a comment");
                self.report(Source::Code(at), problem.help("to divide and round down, write `floor(a / b)`"));
            }
        }
    }

    /// Whether it is read through `?.`, and so may well be `()`.
    fn is_optional(&self, expr: &Expr) -> bool {
        matches!(&expr.form, Form::Property(on, _) | Form::Call(Some(on), ..) if self.text()[..expr.at].trim_end().ends_with("?.") || self.is_optional(on))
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
        let is_bare = |operand: &Expr, of: &[&str]| {
            matches!(&operand.form, Form::Operator(inner, sides) if sides.len() == 2 && of.contains(&inner.as_str()))
                && !self.is_bracketed(operand.at, at)
        };
        let (before, after) = self.text().split_at_checked(at).unwrap_or_default();
        let (message, help) = match (operator, operands) {
            ("%", _)
                if before.ends_with(|c: char| c.is_ascii_digit())
                    && after[1..].trim_start().starts_with(['+', '-']) =>
            {
                let problem = Diagnostic::error("unknown-operator", "`%` is the remainder, not percent");
                return self.report(Source::Code(at), problem.help("for 50 percent write `* 50 / 100`"));
            }
            ("+" | "-" | "*" | "/" | "%", _) if operands.iter().any(|operand| is_bare(operand, &["<<", ">>"])) => {
                ("this would shift first, unlike most languages", "put brackets around what is to come first")
            }
            ("??", [first, ..]) if is_bare(first, &["+", "-", "*", "/", "%"]) => {
                ("this would give a default to the whole sum", "write `1 + (x ?? 0)`")
            }
            ("<" | "<=", [left, _]) | (">" | ">=", [_, left]) if self.is_optional(left) => {
                ("this could compare nothing, `()`", "give it a default: `(x?.n ?? 0)`")
            }
            ("**", [base, _]) if is_negated(base) && !self.is_bracketed(base.at, at) => {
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
