//! A file's events, from another port of libyaml. Parsers of strict YAML refuse files that `serde_yaml` reads.

use hashbrown::{HashMap, HashSet};
use libyaml_safer::{EventData, Parser};

/// Each event up to the first error, with the byte at which it starts.
pub fn events(text: &str) -> impl Iterator<Item = (u32, EventData)> {
    let ((padded, added), mut parser) = (pad(text), Parser::new());
    parser.set_input(std::io::Cursor::new(padded));
    parser.map_while(Result::ok).map(move |event| {
        let mark = event.start_mark.index as usize;
        ((mark - added.partition_point(|&at| at < mark)).min(text.len()) as u32, event.data)
    })
}

/// The first alias that `serde_yaml` would misread. It numbers an anchor by how many names it has met, so a name that
/// is used again shares its number with the next anchor.
pub fn misread_alias(text: &str) -> Option<(usize, String)> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    let names = text.split('&').skip(1).filter_map(|rest| rest.split(|c| !is_name(c)).next());
    let mut seen = HashSet::new();
    names.filter(|name| !name.is_empty()).find(|name| !seen.insert(*name))?;
    let (mut numbers, mut owners) = (HashMap::new(), HashMap::new());
    events(text).find_map(|(start, event)| match event {
        EventData::Alias { anchor } => (owners[numbers.get(&anchor)?] != anchor).then_some((start as usize, anchor)),
        EventData::Scalar { anchor, .. }
        | EventData::SequenceStart { anchor, .. }
        | EventData::MappingStart { anchor, .. } => {
            let (anchor, number) = (anchor?, numbers.len());
            numbers.insert(anchor.clone(), number);
            owners.insert(number, anchor);
            None
        }
        _ => None,
    })
}

/// The parser panics at a comma straight after a tag, and at a block of text that ends with the file. Returns text of
/// the same structure that has neither, and where bytes were added to it.
fn pad(text: &str) -> (String, Vec<usize>) {
    let (mut padded, mut added) = (String::new(), Vec::new());
    let mut pieces = text.split(',');
    let last = pieces.next_back().unwrap_or_default();
    for piece in pieces {
        padded += piece;
        let word = piece.rsplit(|c: char| !c.is_ascii_graphic()).next().unwrap_or_default();
        if word.ends_with('>') || word.rsplit_once('!').is_some_and(|(_, tag)| !tag.starts_with('<')) {
            // It may be no tag, and a space would turn these two into indicators.
            let padding = if word.ends_with([':', '-']) { "_ " } else { " " };
            added.extend(padded.len()..padded.len() + padding.len());
            padded += padding;
        }
        padded.push(',');
    }
    (padded + last + "\n", added)
}
