//! Under the first rules a whole number in a cue or a roll was written `2` or `2.0`, by how the script had reached it,
//! and checksums took that in. Now it is always `2`, so such a turn is tried with each other spelling.

use indexmap::IndexSet;
use serde_json::Value as Json;

use super::checksums::Checksums;
use crate::log::{Event, Happening};

/// Places in one turn whose spellings are tried in every mixture.
const MOST_PLACES: usize = 12;

/// Which numbers were last found to have been written with a point, by their event's name and their path in its data.
#[derive(Clone, Debug, Default)]
pub struct Spellings(IndexSet<String>);

fn each_whole_number(event: &mut Event, visit: &mut impl FnMut(String, &mut Json)) {
    fn walk(path: String, value: &mut Json, visit: &mut impl FnMut(String, &mut Json)) {
        match value {
            Json::Array(items) => {
                items.iter_mut().enumerate().for_each(|(at, item)| walk(format!("{path}/{at}"), item, visit))
            }
            Json::Object(entries) => {
                entries.iter_mut().for_each(|(key, item)| walk(format!("{path}/{key}"), item, visit))
            }
            _ if value.is_i64() => visit(path, value),
            _ => {}
        }
    }
    if let Happening::Cue { name, data, .. } | Happening::Rolled { name, result: data } = &mut event.kind {
        walk(name.clone(), data, visit);
    }
}

impl Spellings {
    /// Whether some spelling of one turn's events has the recorded checksum.
    pub fn account_for(&mut self, mut events: Vec<Event>, recorded: &str) -> bool {
        let mut places = IndexSet::new();
        events.iter_mut().for_each(|event| each_whole_number(event, &mut |place, _| _ = places.insert(place)));
        let Some(turn) = events.first().map(|event| event.turn) else { return false };
        let mixture = |changes: usize| -> IndexSet<String> {
            let has_point = |&(index, place): &(usize, &String)| {
                self.0.contains(place) != (index < MOST_PLACES && changes >> index & 1 == 1)
            };
            places.iter().enumerate().filter(has_point).map(|(_, place)| place.clone()).collect()
        };
        let matches = |pointed: &IndexSet<String>| {
            let (mut events, mut sums) = (events.clone(), Checksums::from_turn(turn));
            let mut respell = |place, number: &mut Json| {
                if pointed.contains(&place) {
                    *number = number.as_f64().into()
                }
            };
            events.iter_mut().for_each(|event| each_whole_number(event, &mut respell));
            sums.add(&events);
            sums.get(0).as_deref() == Some(recorded)
        };
        // A long turn gets fewer tries, so that a real divergence is told as quickly.
        let tries = (1 << places.len().min(MOST_PLACES)).min(1 + 200_000 / events.len());
        (0..tries).map(mixture).find(matches).map(|pointed| self.0 = pointed).is_some()
    }
}
