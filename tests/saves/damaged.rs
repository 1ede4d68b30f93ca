//! Files that are cut short, edited, newer, or forged with a valid checksum.

use serde_json::{Value as Json, json};
use turnwright::{Battle, Replay};

use crate::support::*;

fn refusal(text: &str) -> String {
    Battle::restore(&quest(), text.as_bytes()).map(drop).unwrap_err().to_string()
}

/// The checksum as docs/saves.md defines it.
fn feed(hash: &mut u64, data: &Json) {
    let mut add = |tag: u8, number: u64, text: &str| {
        for byte in [tag].into_iter().chain(number.to_le_bytes()).chain(text.bytes()) {
            *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    };
    match data {
        Json::Null => add(b'n', 0, ""),
        Json::Bool(flag) => add(b'b', (*flag).into(), ""),
        Json::Number(n) => {
            add(b'#', n.as_u64().filter(|&n| n >= 1 << 53).unwrap_or((n.as_f64().unwrap() + 0.0).to_bits()), "")
        }
        Json::String(text) => add(b't', text.len() as u64, text),
        Json::Array(items) => {
            add(b'[', items.len() as u64, "");
            items.iter().for_each(|item| feed(hash, item));
        }
        Json::Object(entries) => {
            add(b'{', entries.len() as u64, "");
            for (key, item) in entries.iter().collect::<std::collections::BTreeMap<_, _>>() {
                feed(hash, &json!(key));
                feed(hash, item);
            }
        }
    }
}

pub fn forged(file: &str, pointer: &str, value: Json) -> String {
    let (mut file, mut hash): (Json, _) = (serde_json::from_str(file).unwrap(), 0xcbf2_9ce4_8422_2325);
    *file["data"].pointer_mut(pointer).unwrap_or_else(|| panic!("no {pointer}")) = value;
    feed(&mut hash, &file["data"]);
    file["checksum"] = format!("{hash:016x}").into();
    file.to_string()
}

#[test]
fn each_kind_of_bad_file_has_its_own_message() {
    let save = in_progress().save();
    for end in (1..save.len()).step_by(7).filter(|&end| save.is_char_boundary(end)) {
        assert!(refusal(&save[..end]).starts_with("this save is cut short"), "{end}");
    }
    assert_eq!(refusal(""), "this save is empty");
    assert_eq!(refusal("[1]"), "this is not a Turnwright save");
    assert!(refusal("PNG").starts_with("this is not a save, or it is damaged"));
    assert!(refusal(&"[".repeat(100_000)).contains("recursion limit"));
    let oversized = Battle::restore(&quest(), &vec![0; (256 << 20) + 1]).map(drop).unwrap_err();
    assert_eq!(oversized.to_string(), "a save or replay can be at most 256 MB");
    let edited = save.replace("\"mp\":25", "\"mp\":30");
    assert_eq!(refusal(&edited), "this save has been edited or damaged: its checksum does not match");
    let newer = save.replace("\"format\":1", "\"format\":2");
    assert_eq!(refusal(&newer), "this save is in format 2, from a newer Turnwright; this one reads up to format 1");
    assert_eq!(Replay::parse(save.as_bytes()).unwrap_err().to_string(), "this is a save, not a replay");
}

#[test]
fn a_valid_checksum_gets_nothing_impossible_through() {
    let save = in_progress().save();
    for (pointer, value, why) in [
        ("/turn", Json::Null, "its phase does not agree"),
        ("/phase", json!("end"), "its phase does not agree"),
        ("/clock/time", json!(i64::MAX), "its times do not agree"),
        ("/clock/scale", json!(u64::MAX), "its real time"),
        ("/dice/1", json!("2"), "its dice"),
        ("/teams", json!([]), "no team"),
        ("/units/1/rank", json!(1), "rank"),
        ("/units/1/id", json!("hero"), "two units"),
        ("/units/0/pools/hp", json!(-1), "`hp` must be from 0"),
        ("/effects/0/conditions", json!([]), "no condition"),
        ("/effects/0/holder", json!("field"), "only a unit"),
        ("/effects/0/number", json!(3), "out of order"),
        ("/effects/2/state/last", json!(vec![0; 6_000]), "more than 5000 items"),
        ("/effects/2/state/last", json!({ "$file": 1 }), "no kind of value"),
    ] {
        let message = refusal(&forged(&save, pointer, value));
        assert!(message.starts_with("this save is damaged: ") && message.contains(why), "{pointer}: {message}");
    }
}

fn pointers(data: &Json, at: String, all: &mut Vec<String>) {
    match data {
        Json::Array(items) => items.iter().enumerate().for_each(|(i, item)| pointers(item, format!("{at}/{i}"), all)),
        Json::Object(entries) => entries.iter().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all)),
        _ => all.push(at),
    }
}

#[test]
fn any_number_can_be_forged_without_a_panic_or_a_hang() {
    let (rules, save, mut all) = (quest(), in_progress().save(), Vec::new());
    let data = serde_json::from_str::<Json>(&save).unwrap()["data"].take();
    pointers(&data, String::new(), &mut all);
    let mut opened = 0;
    for pointer in all.iter().filter(|pointer| data.pointer(pointer).unwrap().is_number()) {
        for extreme in [0, i64::MIN, i64::MAX, u32::MAX.into(), 1 << 52] {
            let Ok((mut battle, _)) = Battle::restore(&rules, forged(&save, pointer, extreme.into()).as_bytes()) else {
                continue;
            };
            opened += 1;
            for _ in 0..3 {
                battle.pending().iter().for_each(|unit| battle.submit(&turnwright::Command::wait(unit)).unwrap());
                battle.advance();
            }
        }
    }
    assert!(opened > 20);
}
