//! Likely spellings.

/// The most choices that are worth listing.
const FEW: usize = 16;
const LONGEST_WORD: usize = 100;

/// The candidate that `word` is most likely a misspelling of, whatever its letter case.
pub fn closest(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let (lowered, letters) = (word.to_lowercase(), letter_set(word));
    let length = lowered.chars().count();
    let mut allowed = ((length + 1) / 3).clamp(1, 3).min(length.saturating_sub(1));
    let mut best = None;
    for candidate in candidates {
        let candidate = candidate.as_ref();
        // Two cheap bounds on the distance keep this quick among many thousands of ids.
        if candidate == word
            || candidate.chars().count().abs_diff(length) > allowed
            || (letter_set(candidate) ^ letters).count_ones() as usize > 2 * allowed
        {
            continue;
        }
        let distance = strsim::osa_distance(&lowered, &candidate.to_lowercase());
        if distance <= allowed {
            best = Some(candidate.to_owned());
            let Some(closer) = distance.checked_sub(1) else { break };
            allowed = closer;
        }
    }
    best
}

fn letter_set(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte.to_ascii_lowercase())
}

pub(super) fn advice(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let candidates: Vec<_> = candidates.into_iter().collect();
    if let Some(likely) = closest(word, &candidates) {
        return Some(format!("did you mean `{likely}`?"));
    }
    let quoted = candidates.iter().map(|choice| format!("`{}`", choice.as_ref()));
    match candidates.len() {
        1 => Some(format!("the only choice is {}", quoted.collect::<String>())),
        2..=FEW => Some(format!("the choices are {}", quoted.collect::<Vec<_>>().join(", "))),
        _ => None,
    }
}
