//! What saves and replays share: the kind, format number and checksum around their data, and atomic writing.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};

use crate::{diagnostic::ErrorCode, error::Error, limits, pack::Fnv};

/// The format that is written, and the newest that is read.
const FORMAT: u64 = 1;

#[derive(Clone, Copy)]
pub enum FileKind {
    Save,
    Replay,
}

impl FileKind {
    fn noun(self) -> &'static str {
        ["save", "replay"][self as usize]
    }

    pub fn damaged(self, why: impl std::fmt::Display) -> Error {
        Error::Invalid(ErrorCode::BadFile.because(format!("this {} is damaged: {why}", self.noun())))
    }
}

pub fn seal(kind: FileKind, data: &impl Serialize) -> String {
    let data = json!(data);
    let mut file = json!({ "turnwright": kind.noun(), "format": FORMAT, "checksum": checksum(&data) });
    file["data"] = data;
    file.to_string()
}

pub fn open<T: DeserializeOwned>(kind: FileKind, bytes: &[u8]) -> Result<T, Error> {
    let noun = kind.noun();
    let refuse = |message: String| Err(Error::Invalid(ErrorCode::BadFile.because(message)));
    if bytes.len() > limits::SAVE_BYTES {
        return Err(Error::Invalid(ErrorCode::Limit.because(too_large())));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut file: Json = match serde_json::from_str(&text) {
        Ok(file) => file,
        Err(_) if text.trim().is_empty() => return refuse(format!("this {noun} is empty")),
        Err(error) if error.is_eof() => return refuse(format!("this {noun} is cut short: {error}")),
        Err(error) => return refuse(format!("this is not a {noun}, or it is damaged: {error}")),
    };
    make_whole(&mut file);
    match file["turnwright"].as_str() {
        Some(found) if found == noun => {}
        Some(found @ ("save" | "replay")) => return refuse(format!("this is a {found}, not a {noun}")),
        _ => return refuse(format!("this is not a Turnwright {noun}")),
    }
    match file["format"].as_u64() {
        Some(1..=FORMAT) => {}
        Some(newer) if newer > FORMAT => {
            return Err(Error::Invalid(ErrorCode::NewerFormat.because(format!(
                "this {noun} is in format {newer}, from a newer Turnwright; this one reads up to format {FORMAT}"
            ))));
        }
        _ => return Err(kind.damaged("it has no format number")),
    }
    if file["checksum"] != checksum(&file["data"]) {
        return refuse(format!("this {noun} has been edited or damaged: its checksum does not match"));
    }
    serde_json::from_value(file["data"].take()).map_err(|error| kind.damaged(error))
}

/// Some hosts' JSON, such as Godot's, writes 7 back as 7.0.
fn make_whole(data: &mut Json) {
    match data {
        Json::Array(items) => items.iter_mut().for_each(make_whole),
        Json::Object(entries) => entries.values_mut().for_each(make_whole),
        _ => {
            let whole = data.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64);
            *data = whole.map_or_else(|| data.take(), |whole| (whole as i64).into());
        }
    }
}

/// Whether a value is the same once it has been stored, which one that holds an infinity is not.
pub fn can_store<T: Serialize + DeserializeOwned + PartialEq>(data: &T) -> bool {
    serde_json::from_value::<T>(json!(data)).is_ok_and(|stored| stored == *data)
}

fn too_large() -> String {
    format!("a save or replay can be at most {} MB", limits::SAVE_BYTES >> 20)
}

/// Of the data and not its text, so that a host may indent it, reorder its keys or keep it inside a file of its own.
fn checksum(data: &Json) -> String {
    fn feed(hash: &mut Fnv, data: &Json) {
        match data {
            Json::Null => hash.tagged(b'n', 0),
            Json::Bool(flag) => hash.tagged(b'b', u64::from(*flag)),
            Json::Number(number) => {
                // `2.0` and `2` are one number, and so are `-0.0` and `0`.
                let real = number.as_f64().unwrap_or_default() + 0.0;
                hash.tagged(b'#', number.as_u64().filter(|&whole| whole >> 53 > 0).unwrap_or(real.to_bits()));
            }
            Json::String(text) => hash.text(text),
            Json::Array(items) => {
                hash.tagged(b'[', items.len() as u64);
                items.iter().for_each(|item| feed(hash, item));
            }
            Json::Object(entries) => {
                let mut entries: Vec<_> = entries.iter().collect();
                entries.sort_unstable_by_key(|(key, _)| *key);
                hash.tagged(b'{', entries.len() as u64);
                for (key, item) in entries {
                    hash.text(key);
                    feed(hash, item);
                }
            }
        }
    }
    let mut hash = Fnv::default();
    feed(&mut hash, data);
    format!("{:016x}", hash.0)
}

/// Writes beside `path` and then renames, so that a crash or a full disk leaves the old file.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    if text.len() > limits::SAVE_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, too_large()));
    }
    // Through a link, it is the file behind it that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not an ordinary file"));
    }
    let create = |name: &Path| std::fs::File::create_new(name);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Ok(existing) = path.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
