//! Findings for a terminal.

use std::io::{self, Write};

use ratatui::text::Span;
use turnwright::{Tone, printable};

use super::{Findings, outcomes, tables::Table};
use crate::terminal::{DIM, counted, style};

pub fn write(out: &mut impl Write, findings: &Findings, tables: &[Table]) -> io::Result<()> {
    let first = findings.all()[0];
    let noun = outcomes::noun(first);
    let means = format!("; amounts are means for one {noun}");
    let (each, tables) = match findings {
        Findings::Single(_) => (means.as_str(), tables),
        Findings::Sweep { .. } => (" for each value", tables),
        // The difference and each version's results; the other formats have the rest.
        Findings::Comparison(_) => (" of each version, on the same seeds", &tables[..3]),
    };
    writeln!(out, "{}: {}{each}", printable(&first.encounter), counted(first.battles as usize, noun))?;
    tables.iter().try_for_each(|table| write_table(out, table))
}

pub fn write_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let bold = style(Tone::Heading);
    writeln!(out, "\n{bold}{}{bold:#}", table.title)?;
    let (rows, width) = (table.readable(), |cell: &str| Span::raw(cell).width());
    let widths: Vec<_> =
        (0..rows[0].len()).map(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0)).collect();
    for (index, row) in rows.iter().enumerate() {
        let pad = |(column, cell): (usize, &String)| match (column, " ".repeat(widths[column] - width(cell))) {
            (0, padding) => format!("{cell}{padding}"),
            (_, padding) => format!("{padding}{cell}"),
        };
        let line = row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
        let style = if index == 0 { DIM } else { style(Tone::Plain) };
        writeln!(out, "  {style}{}{style:#}", line.trim_end())?;
    }
    Ok(())
}
