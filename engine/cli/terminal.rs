//! How things look in a terminal. Colour follows the stream and `NO_COLOR`.

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use anstream::{AutoStream, ColorChoice, eprintln};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;
use turnwright::{Diagnostic, Diagnostics, Event, Rules, Tone, printable};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Buffered standard output that drops colour where it is not wanted. Flush it when done.
pub fn stdout() -> impl Write {
    let choice =
        if AutoStream::choice(&io::stdout()) == ColorChoice::Never { ColorChoice::Never } else { ColorChoice::Always };
    AutoStream::new(Box::new(BufWriter::new(io::stdout())) as Box<dyn Write>, choice)
}

pub fn style(tone: Tone) -> Style {
    match tone {
        Tone::Banner => AnsiColor::Yellow.on_default().bold(),
        Tone::Heading => BOLD,
        Tone::Harm => AnsiColor::Red.on_default(),
        Tone::Help => GOOD,
        Tone::Effect => AnsiColor::Cyan.on_default(),
        Tone::Quiet => DIM,
        Tone::Fault => BAD,
        _ => Style::new(),
    }
}

/// Writes events as sentences, under a heading for each turn. `numbered` adds the numbers that `explain` takes.
pub fn write_log(out: &mut impl Write, rules: &Rules, events: &[Event], numbered: bool) -> io::Result<()> {
    let mut tick = 0.0;
    for (event, line) in events.iter().filter_map(|event| Some((event, rules.narrate(event)?))) {
        if let Some(heading) = rules.heading(event, &line, std::mem::replace(&mut tick, event.tick)) {
            writeln!(out, "{}{DIM}{heading}{DIM:#}", if numbered { "     " } else { "" })?;
        }
        if line.tone == Tone::Banner {
            writeln!(out)?;
        }
        if numbered {
            write!(out, "{DIM}{:>4}{DIM:#} ", event.number)?;
        }
        let (style, indent) = (style(line.tone), if line.is_heading() { "" } else { "  " });
        writeln!(out, "{indent}{style}{}{style:#}", line.text)?;
    }
    Ok(())
}

pub fn print_diagnostics(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| eprintln!("{}\n", diagnostic.render(true)));
}

/// One line of JSON that a terminal shows as it is.
pub fn json(value: &impl Serialize) -> String {
    tame_json(&serde_json::json!(value).to_string())
}

/// JSON lets through some of the characters that steer a terminal, so this writes those as escapes too.
pub fn tame_json(json: &str) -> String {
    let mut tame = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && !printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            tame += &format!("\\u{:04x}", u32::from(c));
        } else {
            tame.push(c);
        }
    }
    tame
}

/// Whether the error is that nobody reads the output any more.
pub fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether the mistake is on the command line (a PACK, `--only` or `--set`) and not in a file.
pub fn is_bad_usage(diagnostics: &Diagnostics) -> bool {
    diagnostics.0.iter().filter(|problem| problem.is_error()).any(|problem| match problem.span() {
        Some(span) => span.file.path == "--set",
        None => matches!(problem.code(), "missing-pack" | "bad-path" | "unknown-path"),
    })
}

/// Prints why a command could not go on. Mistakes in content are 1; anything else was asked for wrongly.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(diagnostics) = error.downcast_ref::<Diagnostics>() {
        print_diagnostics(&diagnostics.0);
        return ExitCode::from(if is_bad_usage(diagnostics) { 2 } else { 1 });
    }
    format!("{BAD}error{BAD:#}: {}", printable(&format!("{error:#}"))).lines().for_each(|line| eprintln!("{line}"));
    ExitCode::from(2)
}
