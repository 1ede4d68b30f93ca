//! `turnwright new`.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use turnwright::{PackFile, Packs, Rules, SchedulerKind, is_reserved_on_windows, printable, slashed, starter_pack};

use crate::{Grade, terminal};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    addition: Option<Addition>,
    /// The folder for a new pack
    #[arg(value_name = "DIR", required = true)]
    folder: Option<PathBuf>,
    /// How the next turn is decided
    #[arg(long, value_enum, default_value_t = Scheduler::Ctr)]
    scheduler: Scheduler,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Scheduler {
    /// Counters fill tick by tick
    Ctr,
    /// Gauges fill in real time
    Gauge,
    /// Everyone acts once a round
    Rounds,
}

#[derive(clap::Subcommand)]
enum Addition {
    /// Add an effect and its scenario to a pack
    Effect {
        /// The effect's id, such as frostbite
        name: String,
        #[command(flatten)]
        pack: PackFolder,
    },
    /// Write a pack's .turnwright folder afresh: schemas and definitions for editors, and the script reference
    Editor(PackFolder),
}

#[derive(clap::Args)]
struct PackFolder {
    /// The pack's folder [default: the pack that you are in]
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
}

impl PackFolder {
    fn load(&self) -> anyhow::Result<(PathBuf, Rules)> {
        let folder = self.pack.clone().or_else(Packs::here).unwrap_or_else(|| ".".into());
        if !folder.join("pack.yaml").is_file() {
            bail!("there is no pack.yaml in `{}`; name a pack's folder with --pack", slashed(&folder));
        }
        let rules = Packs::new().add(&folder).load()?;
        Ok((folder, rules))
    }
}

/// A link counts, even one that leads nowhere.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn write_new(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)?.write_all(text.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", slashed(path)))
}

/// Writes all of `files` or none, and whichever editor files are missing. Returns what it has to say.
fn create(folder: &Path, files: &[PackFile], rules: &Rules) -> anyhow::Result<Vec<String>> {
    let paths: Vec<_> = files.iter().map(|(path, _)| folder.join(path)).collect();
    if let Some(taken) = paths.iter().find(|path| exists(path)) {
        bail!("{} exists already, so nothing was written", slashed(taken));
    }
    let for_editors = rules.editor_files();
    for (path, text) in files.iter().chain(for_editors.iter().filter(|(path, _)| !exists(&folder.join(path)))) {
        write_new(&folder.join(path), text)?;
    }
    Ok(paths.iter().map(|path| format!("Created {}", slashed(path.strip_prefix(".").unwrap_or(path)))).collect())
}

fn new_pack(folder: &Path, scheduler: Scheduler) -> anyhow::Result<Vec<String>> {
    let scheduler = match scheduler {
        Scheduler::Ctr => SchedulerKind::Ctr,
        Scheduler::Gauge => SchedulerKind::Gauge,
        Scheduler::Rounds => SchedulerKind::Rounds,
    };
    let mut new_folders = folder.ancestors().take_while(|folder| !exists(folder)).filter_map(Path::file_name);
    if let Some(name) = new_folders.find(|name| is_reserved_on_windows(&name.to_string_lossy())) {
        bail!("Windows reserves the name `{}`, so no folder can have it there", name.to_string_lossy());
    }
    let files =
        starter_pack(&std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy(), scheduler);
    let rules = Packs::new().add_files(files.iter().map(|(path, text)| (path.clone(), text.clone().into()))).load()?;
    let mut said = create(folder, &files, &rules)?;
    said.extend([String::new(), "In that folder, try `turnwright run` and `turnwright test`.".to_owned()]);
    Ok(said)
}

fn refresh_editor_files(pack: &PackFolder) -> anyhow::Result<Vec<String>> {
    let (folder, rules) = pack.load()?;
    for (path, text) in rules.editor_files() {
        let path = folder.join(path);
        // Removing it first replaces a link, and not what the link leads to.
        if exists(&path) {
            fs::remove_file(&path).with_context(|| format!("cannot replace {}", slashed(&path)))?;
        }
        write_new(&path, &text)?;
    }
    Ok(vec![format!("Wrote {}", slashed(&folder.join(".turnwright")))])
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let said = match &args.addition {
        None => new_pack(args.folder.as_deref().context("name a folder")?, args.scheduler)?,
        Some(Addition::Editor(pack)) => refresh_editor_files(pack)?,
        Some(Addition::Effect { name, pack }) => {
            let (folder, rules) = pack.load()?;
            let files = rules.starter_effect(name).map_err(|refusal| anyhow!("{}", refusal.message()))?;
            create(&folder, &files, &rules)?
        }
    };
    let mut out = terminal::stdout();
    said.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    out.flush()?;
    Ok(Grade::Passed)
}
