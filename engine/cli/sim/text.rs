//! Tables for a terminal.

use std::io::{self, Write};

use ratatui::text::Span;
use turnwright::Tone;

use super::tables::Table;
use crate::terminal::{DIM, style};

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
