//! Rhai's places, and its syntax errors with advice.

use rhai::{ParseError, ParseErrorType, Position};

use crate::diagnostic::Diagnostic;

/// A line and a column.
pub fn place(position: Position) -> (u16, u16) {
    (position.line().unwrap_or(0) as u16, position.position().unwrap_or(0) as u16)
}

pub fn syntax_error(error: &ParseError, text: &str) -> Diagnostic {
    const HABITS: [(&str, &str); 6] = [
        ("++", "write `+= 1`"),
        ("--", "write `-= 1`"),
        (" ? ", "write `if test { a } else { b }`"),
        ("null", "nothing is written `()`"),
        ("===", "write `==`"),
        ("%", "`%` is the remainder; for 50 percent write `* 50 / 100`"),
    ];
    let line = text.lines().nth(error.position().line().unwrap_or(1) - 1).unwrap_or_default();
    let problem = Diagnostic::error("script-syntax", error.err_type().to_string());
    match error.err_type() {
        ParseErrorType::AssignmentToInvalidLHS(_) => problem.help(
            "to assign to something that a call gives, name that first: `let found = unit.effect(...); found.n += 1;`. For an item of a list or map, assign to `list[index]`",
        ),
        ParseErrorType::WrongSwitchIntegerCase => problem.help("list single numbers before ranges"),
        ParseErrorType::ExprExpected(what) if what.ends_with("literal") => problem.help("a case of `switch` is a number, a text or a range of whole numbers, written out; for anything else use `if`"),
_ if let Some((_, help)) = HABITS.iter().find(|(habit, _)| line.contains(habit)) => problem.help(*help),
_ => problem,
}
}
