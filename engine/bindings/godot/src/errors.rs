//! Failures as Godot's errors, each at the file and line that caused it.

use engine::{
    Diagnostic, printable,
    protocol::{Failure, FailureKind},
};
use godot::{
    classes::Engine,
    global::{PrintLevel, PrintRecord, PrintSource, print_custom},
    prelude::*,
};
use serde_json::Value as Json;

use crate::values::to_variant;

pub fn bad_argument(message: impl Into<String>) -> Failure {
    Failure::new(FailureKind::BadRequest, message)
}

pub fn print(level: PrintLevel, message: &str, place: Option<(String, usize)>) {
    let (file, line) = place.or_else(calling_script).unwrap_or_default();
    let file = printable(&file);
    let source = Some(PrintSource { function: "Turnwright", file: &file, line: line as u32 });
    print_custom(PrintRecord { level, message: &printable(message), rationale: None, source, editor_notify: false });
}

/// Godot says from 4.5. Before that, only the editor's debugger shows it.
fn calling_script() -> Option<(String, usize)> {
    let mut engine = Engine::singleton();
    let capture = Some("capture_script_backtraces").filter(|&method| engine.has_method(method))?;
    let traces = engine.call(capture, &[]).try_to::<AnyArray>().ok()?;
    let trace = traces.iter_shared().find(|trace| trace.call("get_frame_count", &[]).booleanize())?;
    let innermost = |method| trace.call(method, vslice![0]);
    Some((innermost("get_frame_file").to_string(), innermost("get_frame_line").to::<i64>() as usize))
}

pub fn print_diagnostic(diagnostic: &Diagnostic) {
    let level = if diagnostic.is_error() { PrintLevel::Error } else { PrintLevel::Warn };
    let help = diagnostic.help_text().map(|help| format!(" ({})", help.replace('\n', "; "))).unwrap_or_default();
    let place = diagnostic.span().map(|span| (span.file.path.clone(), span.line()));
    print(level, &format!("{}{help}", diagnostic.message()), place);
}

/// Prints a failure, and gives it as a `last_error`.
pub fn report(method: &str, failure: &Failure) -> VarDictionary {
    if failure.diagnostics.is_empty() {
        let cause = failure.message.trim_start_matches("params.").trim_start_matches(&format!("{method}."));
        print(PrintLevel::Error, &format!("{method}(): {cause}"), None);
    }
    failure.diagnostics.iter().for_each(print_diagnostic);
    to_variant(failure).to()
}

/// A method's result, which is empty if it failed.
pub fn answer<T: FromGodot + Default>(
    method: &str,
    result: Result<Json, Failure>,
    last_error: &mut VarDictionary,
) -> T {
    *last_error = result.as_ref().err().map(|failure| report(method, failure)).unwrap_or_default();
    result.map(|result| to_variant(&result).to()).unwrap_or_default()
}
