//! Runs the examples of README.md and docs/*.md. Each page is one test, in an empty folder of its own, and its fenced
//! blocks are taken in order. What a block does depends on its info string:
//!
//! | Info string | Meaning |
//! |---|---|
//! | `yaml file=my_pack/skills.yaml` | The block is written to that file. Any language will do. |
//! | `yaml append=my_pack/skills.yaml` | The block is added to the end of that file. |
//! | `rhai from=effects/poison.rhai` | The block quotes that file, of the page's folder or else of the repository. |
//! | `console` | Each `$ turnwright ...` or `$ cd ...` line is run. The lines below it quote its output, stderr included. |
//! | Anything else, such as `sh` | The block is not tested. |
//!
//! A command must exit with 0, unless it ends in a comment such as `# exits 1`. It may end in `> file`. An argument
//! that is `effects` or starts with `content` gets a copy of that folder of the repository.
//!
//! A quotation is a run of whole, consecutive lines. `...` alone on a line skips lines, and within a line skips text.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use libtest_mimic::{Arguments, Failed, Trial};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const ELLIPSIS: &str = "...";

fn line_fits(shown: &str, line: &str) -> bool {
    let Some((head, tail)) = shown.split_once(ELLIPSIS) else { return shown.trim_end() == line.trim_end() };
    line.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| line_fits(tail, rest))))
}

fn expect_quotation(shown: &[&str], text: &str) -> Result<(), String> {
    let lines: Vec<_> = text.lines().collect();
    let mut rest = &lines[..];
    for run in shown.split(|line| line.trim() == ELLIPSIS).filter(|run| !run.is_empty()) {
        let fits = |window: &[&str]| run.iter().zip(window).all(|(shown, line)| line_fits(shown, line));
        let start = rest.windows(run.len()).position(fits);
        let start =
            start.ok_or_else(|| format!("the page shows\n\n{}\n\nwhich is not in\n\n{text}", run.join("\n")))?;
        rest = &rest[start + run.len()..];
    }
    Ok(())
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failed> {
    fs::create_dir_all(path.parent().ok_or("a file needs a folder")?)?;
    Ok(fs::write(path, contents)?)
}

fn copy(from: &Path, to: &Path) -> Result<(), Failed> {
    if from.is_file() {
        return write(to, fs::read(from)?);
    }
    fs::read_dir(from)?.flatten().try_for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())))
}

/// Someone who follows a page.
struct Reader {
    folder: PathBuf,
}

impl Reader {
    fn block(&mut self, info: &str, lines: &[&str]) -> Result<(), Failed> {
        let text = || lines.join("\n") + "\n";
        match info.split_once(' ').and_then(|(_, attribute)| attribute.split_once('=')) {
            Some(("file", path)) => write(&self.folder.join(path), text()),
            Some(("append", path)) => {
                write(&self.folder.join(path), fs::read_to_string(self.folder.join(path))? + &text())
            }
            Some(("from", path)) => {
                let quoted = fs::read_to_string(self.folder.join(path))
                    .or_else(|_| fs::read_to_string(Path::new(REPOSITORY).join(path)))?;
                Ok(expect_quotation(lines, &quoted)?)
            }
            Some((other, _)) => Err(format!("`{other}` is not `file`, `append` or `from`").into()),
            None if info == "console" => lines
                .chunk_by(|_, next| !next.starts_with("$ "))
                .try_for_each(|session| self.command(session[0], &session[1..])),
            None => Ok(()),
        }
    }

    fn command(&mut self, line: &str, shown: &[&str]) -> Result<(), Failed> {
        let expected = line.split_once("# exits ").map_or(Ok(0), |(_, status)| status.trim().parse())?;
        let words = shlex::split(line).ok_or("a quote is not closed")?;
        let (arguments, redirect) = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["$", "cd", folder] => {
                self.folder = self.folder.join(folder);
                return Ok(());
            }
            ["$", "turnwright", arguments @ .., ">", file] => (arguments.to_vec(), Some(*file)),
            ["$", "turnwright", arguments @ ..] => (arguments.to_vec(), None),
            _ => return Err(format!("`{line}` cannot be run; put it in an `sh` block").into()),
        };
        for argument in arguments.iter().filter(|&&argument| argument == "effects" || argument.starts_with("content")) {
            if !self.folder.join(argument).exists() {
                copy(&Path::new(REPOSITORY).join(argument), &self.folder.join(argument))?;
            }
        }
        let screen = tempfile::NamedTempFile::new()?;
        let terminal = || screen.as_file().try_clone();
        let status = Command::new(env!("CARGO_BIN_EXE_turnwright"))
            .args(arguments)
            .current_dir(&self.folder)
            .env("NO_COLOR", "1")
            .stdin(Stdio::null())
            .stdout(redirect.map_or_else(terminal, |file| File::create(self.folder.join(file)))?)
            .stderr(terminal()?)
            .status()?;
        let output = fs::read_to_string(screen.path())?;
        if status.code() != Some(expected) {
            return Err(format!("`{line}` ended with {status}:\n\n{output}").into());
        }
        let shown = &shown[..shown.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1)];
        expect_quotation(shown, &output).map_err(|mismatch| format!("after `{line}` {mismatch}").into())
    }
}

fn follow(page: &Path) -> Result<(), Failed> {
    let (text, folder) = (fs::read_to_string(page)?, tempfile::tempdir()?);
    // One level down, so that no neighbour in the system's temporary folder is taken for a pack.
    let mut reader = Reader { folder: folder.path().join("reader") };
    fs::create_dir(&reader.folder)?;
    let mut lines = text.lines().zip(1..);
    while let Some((info, number)) = lines.find_map(|(line, number)| Some((line.strip_prefix("```")?, number))) {
        let block: Vec<_> = lines.by_ref().map(|(line, _)| line).take_while(|&line| line != "```").collect();
        let failed = |why: Failed| format!("{}:{number}: {}", page.display(), why.message().unwrap_or_default());
        reader.block(info, &block).map_err(failed)?;
    }
    Ok(())
}

fn main() {
    let root = Path::new(REPOSITORY);
    let files = [root.to_owned(), root.join("docs")].into_iter().flat_map(fs::read_dir).flatten().flatten();
    let pages = files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    let trial = |page: PathBuf| {
        Trial::test(page.strip_prefix(root).unwrap_or(&page).display().to_string(), move || follow(&page))
    };
    libtest_mimic::run(&Arguments::from_args(), pages.map(trial).collect()).exit();
}
