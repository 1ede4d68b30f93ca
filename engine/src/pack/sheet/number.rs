//! Numbers as people and spreadsheets write them.

/// What the file around a number says about its decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// Commas separate the cells, so a point is a decimal point.
    Point,
    /// Another cell has a decimal comma.
    Comma,
    Unknown,
}

#[derive(Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// The other reading of `1,250` or `1.250`, where the mark may separate thousands.
    pub or: Option<f64>,
    pub percent: bool,
}

pub fn parse(text: &str, notation: Notation) -> Option<Number> {
    let text = text.trim().replace('\u{2212}', "-");
    let (text, percent) = text.strip_suffix('%').map_or((text.as_str(), false), |text| (text.trim_end(), true));
    let (text, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let number = |whole: &str, fraction: &str| {
        let sound = fraction.bytes().all(|byte| byte.is_ascii_digit()) && whole.len() + fraction.len() > 0;
        let number: f64 = format!("{sign}0{}.{fraction}0{exponent}", ungroup(whole)?).parse().ok()?;
        // Adding zero turns -0 into 0.
        (sound && number.is_finite()).then_some(number + 0.0)
    };
    let grouped = number(digits, "");
    let mark = digits.rfind(['.', ',']).map(|at| (&digits[..at], &digits[at..=at], &digits[at + 1..]));
    let decimal =
        mark.filter(|(whole, mark, _)| !whole.contains(mark)).and_then(|(whole, _, rest)| number(whole, rest));
    let (value, or) = match (decimal, grouped, mark.map(|(_, mark, _)| mark), notation) {
        (Some(decimal), Some(_), Some("."), Notation::Point) | (Some(decimal), Some(_), Some(","), Notation::Comma) => {
            (decimal, None)
        }
        (Some(decimal), grouped, ..) => (decimal, grouped),
        (None, grouped, ..) => (grouped?, None),
    };
    Some(Number { value, or, percent })
}

/// Digits without the marks between their thousands, if those are all alike and in their places.
fn ungroup(whole: &str) -> Option<String> {
    let Some(mark) = whole.chars().find(|c| !c.is_ascii_digit()) else { return Some(whole.to_owned()) };
    let mut groups = whole.split(mark);
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    let follow = groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    (".,'\u{2019} \u{a0}\u{202f}_".contains(mark) && leads && follow).then(|| whole.replace(mark, ""))
}

/// `percent / 100`, by moving the point: 7.1 / 100 is not the double nearest to 0.071.
pub fn hundredths(percent: f64) -> f64 {
    format!("{percent}e-2").parse().unwrap_or(percent / 100.0)
}

/// The decimal mark of the numbers that can be read in only one way.
pub fn notation<'a>(texts: impl Iterator<Item = &'a str> + Clone, separator: u8) -> Notation {
    let uses = |mark: char| {
        texts.clone().any(|text| {
            let is_clear = |number: Number| number.or.is_none() && number.value.fract() != 0.0;
            text.rfind(['.', ',']).is_some_and(|at| text[at..].starts_with(mark))
                && parse(text, Notation::Unknown).is_some_and(is_clear)
        })
    };
    match (uses('.'), uses(',')) {
        (false, true) => Notation::Comma,
        (point, false) if point || separator == b',' => Notation::Point,
        _ => Notation::Unknown,
    }
}
