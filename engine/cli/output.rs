//! The files that flags ask for. Each may replace an earlier one of its kind, and nothing else.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use turnwright::{Replay, slashed};

/// Each kind says what it is within this many bytes.
const OPENING: u64 = 4096;

/// A place to write. Claim it before the work, so that a refusal wastes none.
pub struct Output {
    path: PathBuf,
    noun: &'static str,
    /// What a file of this kind starts with, and what it goes on to say, both without white space.
    marks: [&'static str; 2],
}

impl Output {
    pub fn replay(path: &Path) -> anyhow::Result<Self> {
        Self::claim(path, "a replay", ["{", r#""turnwright":"replay""#])
    }

    pub fn page(path: &Path) -> anyhow::Result<Self> {
        Self::claim(path, "a balance report", ["<!doctypehtml>", ":balancereport</title>"])
    }

    pub fn junit(path: &Path) -> anyhow::Result<Self> {
        Self::claim(path, "a JUnit report", ["<", "<testsuite"])
    }

    fn claim(path: &Path, noun: &'static str, marks: [&'static str; 2]) -> anyhow::Result<Self> {
        let output = Self { path: path.to_owned(), noun, marks };
        output.check().map(|()| output)
    }

    fn check(&self) -> anyhow::Result<()> {
        // A pipe or a device holds nothing to lose.
        if !self.path.is_file() {
            return Ok(());
        }
        let (name, mut bytes) = (slashed(&self.path), Vec::new());
        let read = File::open(&self.path).and_then(|file| file.take(OPENING).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot tell what {name} is, so it stays as it is"))?;
        let opening: String = String::from_utf8_lossy(&bytes).split_whitespace().collect();
        ensure!(
            bytes.is_empty() || opening.starts_with(self.marks[0]) && opening.contains(self.marks[1]),
            "{name} is not {}, so it stays as it is; name another file, or delete that one",
            self.noun
        );
        Ok(())
    }

    pub fn write(&self, text: &str) -> anyhow::Result<()> {
        self.replace(|path| std::fs::write(path, text))
    }

    pub fn save(&self, replay: &Replay) -> anyhow::Result<()> {
        self.replace(|path| replay.save_to(path))
    }

    fn replace(&self, write: impl FnOnce(&Path) -> std::io::Result<()>) -> anyhow::Result<()> {
        // A fight or a watch can last for hours.
        self.check()?;
        write(&self.path).with_context(|| format!("cannot write {}", slashed(&self.path)))
    }
}
