//! `turnwright show` and `turnwright export`: the layered content, for reading and for a spreadsheet.

use std::io::Write;

use crate::{Grade, packs::PackArgs, terminal};

#[derive(clap::Args)]
pub struct ShowArgs {
    #[command(flatten)]
    packs: PackArgs,
    /// Only the values under a path, such as units.golem
    #[arg(long, value_name = "PATH")]
    only: Option<String>,
    /// Print a JSON list, with each value's file and line
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    packs: PackArgs,
    /// Only the numbers under a path, such as units.golem
    #[arg(long, value_name = "PATH")]
    only: Option<String>,
    /// Print the resistance tables as a grid instead
    #[arg(long, conflicts_with = "only")]
    resistances: bool,
    /// Print all text instead, to translate; with --language, beside the translation so far
    #[arg(long, conflicts_with_all = ["only", "resistances"])]
    text: bool,
}

pub fn show(args: &ShowArgs) -> anyhow::Result<Grade> {
    let settings = args.packs.load()?.source().settings(args.only.as_deref().unwrap_or_default())?;
    print(&if args.json {
        terminal::tame_json(&serde_json::to_string_pretty(&settings)?) + "\n"
    } else {
        settings.to_string()
    })
}

pub fn export(args: &ExportArgs) -> anyhow::Result<Grade> {
    if args.text {
        // The language may well be a new one.
        let rules = PackArgs { language: None, ..args.packs.clone() }.load()?;
        // Without this mark, Excel reads UTF-8 in a legacy encoding.
        return print(&format!("\u{feff}{}", rules.export_text(args.packs.language.as_deref())));
    }
    let rules = args.packs.load()?;
    if args.resistances {
        return print(&rules.source().export_resistances());
    }
    print(&rules.source().export(args.only.as_deref().unwrap_or_default())?)
}

fn print(text: &str) -> anyhow::Result<Grade> {
    let mut out = terminal::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(Grade::Passed)
}
