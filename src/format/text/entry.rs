//! One cell as people spell it. Decimals are read digit by digit, so nothing is ever rounded.

use crate::dungeon::{Cell, Invalid, Pos};
use crate::phrasing::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A number beyond `i32` is held at the nearer end of that range.
    Number(i32),
    Wall,
    Infinite,
    Empty,
}

/// Which of `.` and `,` is the decimal mark. The other groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decimal {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Fraction,
    Elided,
    /// `000` after `1`: a number that its thousands separator has cut in two.
    Severed,
    /// Looks like a mistyped number.
    Mangled,
    /// Looks like no number at all.
    Word,
    MissingComma,
}

impl Fault {
    pub fn describe(self, pos: Pos, token: &str) -> String {
        let cause = match self {
            Self::Elided => {
                return format!("cells were left out (...) at {pos}; print the whole grid");
            }
            Self::Fraction => "is not a whole number",
            Self::Severed => {
                "looks like the end of a number with a thousands separator; remove the separator"
            }
            Self::Mangled | Self::Word => "is not a number",
            Self::MissingComma => "has no comma before it",
        };
        format!("cell {pos}, {}, {cause}", excerpt(token.trim(), 24))
    }
}

const WALLS: [&str; 5] = ["null", "none", "x", "wall", "nil"];
const INFINITIES: [&str; 12] = [
    "inf",
    "infinity",
    "∞",
    "math.inf",
    "np.inf",
    "int_max",
    "i32::max",
    "i64::max",
    "integer.max_value",
    "long.max_value",
    "int.maxvalue",
    "sys.maxsize",
];
const TYPE_SUFFIXES: [&str; 8] = ["i16", "i32", "i64", "f32", "f64", "LL", "L", "f"];

/// `(K)` and `(P)`, which problem statements put beside the first and last cells.
pub(super) fn is_end_mark(token: &str) -> bool {
    ["K", "P"].iter().any(|mark| token.eq_ignore_ascii_case(mark))
}

pub(super) fn parse(token: &str, decimal: Decimal) -> Result<Entry, Fault> {
    if let Ok(number) = token.parse() {
        return Ok(Entry::Number(number));
    }
    let bare = undecorated(token);
    let is_any = |words: &[&str]| {
        words.iter().any(|word| bare.trim_start_matches('+').eq_ignore_ascii_case(word))
    };
    if bare.is_empty() {
        return if token.trim_matches([' ', '\t', '\r', '"']).is_empty() {
            Ok(Entry::Empty)
        } else {
            Err(Fault::Word)
        };
    }
    if is_any(&WALLS) {
        return Ok(Entry::Wall);
    }
    if is_any(&INFINITIES) {
        return Ok(Entry::Infinite);
    }
    if bare.starts_with("..") || bare.starts_with(['…', '⋯', '⋮']) {
        return Err(Fault::Elided);
    }
    let unsigned = bare.strip_prefix(['-', '+']).unwrap_or(bare);
    let untyped = TYPE_SUFFIXES
        .iter()
        .find_map(|suffix| unsigned.strip_suffix(suffix))
        .unwrap_or(unsigned)
        .trim_end_matches('_');
    match magnitude(untyped, decimal) {
        Some(Ok(size)) if bare.starts_with('-') => {
            Ok(Entry::Number(i32::try_from(-size).unwrap_or(i32::MIN)))
        }
        Some(Ok(size)) => Ok(Entry::Number(i32::try_from(size).unwrap_or(i32::MAX))),
        Some(Err(fault)) => Err(fault),
        None if bare.starts_with(|c: char| c.is_ascii_digit() || "+-(#?".contains(c)) => {
            Err(Fault::Mangled)
        }
        None if ["O", "o", "l", "I", "nan", "NaN", "NA"].contains(&bare) => Err(Fault::Mangled),
        None => Err(Fault::Word),
    }
}

/// As [`parse`], for a token that a comma or a space has split from the one before.
pub(super) fn parse_after(previous: &str, token: &str, decimal: Decimal) -> Result<Entry, Fault> {
    if let [b'0', b'0'..=b'9', b'0'..=b'9'] = token.as_bytes()
        && matches!(previous.trim().parse::<i32>(), Ok(-999..=-1 | 1..=999))
        && !previous.trim().trim_start_matches('-').starts_with('0')
    {
        return Err(Fault::Severed);
    }
    parse(token, decimal)
}

pub(super) const CURRENCIES: [char; 12] =
    ['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '₪', '₫', '¢'];

/// A spreadsheet's money: `-$4`, `4 €`, `(4.00)` for −4, and a dash beside a currency sign for 0.
pub(super) fn parse_money(token: &str, decimal: Decimal) -> Result<Entry, Fault> {
    let plain = token.replace(CURRENCIES, "");
    let bare = plain.trim_matches([' ', '\t', '\r', '"']);
    let amount = match bare.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(owed) if !owed.contains(['-', '+']) => format!("-{}", owed.trim()),
        None if bare == "-" && plain.len() < token.len() => "0".into(),
        _ => bare.replace("- ", "-"),
    };
    parse(&amount, decimal).and_then(|entry| {
        if matches!(entry, Entry::Number(_)) { Ok(entry) } else { Err(Fault::Word) }
    })
}

/// A whole number of any size; very large ones saturate.
pub(crate) fn parse_whole(text: &str) -> Option<i64> {
    let bare = undecorated(text);
    let size = magnitude(bare.strip_prefix(['-', '+']).unwrap_or(bare), Decimal::Point)?.ok()?;
    Some(if bare.starts_with('-') { -size } else { size })
}

/// A cell that someone typed into the editor.
pub(crate) fn parse_typed(text: &str) -> Result<Cell, String> {
    let shown = excerpt(text.trim(), 24);
    match parse(&super::normalise::normalise(text), Decimal::Point) {
        Ok(Entry::Wall) => Ok(Cell::WALL),
        Ok(Entry::Number(value)) => {
            Cell::new(value.into()).map_err(|cause: Invalid| format!("{shown} is {cause}"))
        }
        _ => Err(format!("“{shown}” is not a whole number")),
    }
}

/// Without quotes, Markdown's emphasis, or a mark for the knight or the princess.
fn undecorated(token: &str) -> &str {
    let trim =
        |text| str::trim_matches(text, [' ', '\t', '\r', '"', '\'', '*', '`', '$'].as_slice());
    let token = trim(token);
    match token.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((number, mark)) if is_end_mark(mark) => trim(number),
        _ => token,
    }
}

/// `None` when `text` is not a number. Very large numbers saturate.
fn magnitude(text: &str, decimal: Decimal) -> Option<Result<i64, Fault>> {
    let (mark, group) = match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    };
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let groups = || whole.split([group, '_', '\'', ' ']);
    let well_grouped = groups().skip(1).all(|part| part.len() == 3)
        && (all_digits(whole)
            || groups()
                .next()
                .is_some_and(|first| matches!(first.len(), 1..=3) && !first.starts_with('0')));
    if !well_grouped
        || !groups().all(all_digits)
        || !all_digits(fraction)
        || whole.len() + fraction.len() == 0
        || mantissa.ends_with(',')
    {
        return None;
    }

    let digits = || {
        whole
            .bytes()
            .chain(fraction.bytes())
            .filter(u8::is_ascii_digit)
            .map(|digit| i64::from(digit - b'0'))
    };
    let count = digits().count() as i64;
    let before_mark = count - fraction.len() as i64 + i64::from(exponent);
    let kept = before_mark.clamp(0, count) as usize;
    if digits().skip(kept).any(|digit| digit != 0) {
        return Some(Err(Fault::Fraction));
    }
    let zeros = std::iter::repeat_n(0, (before_mark - count).clamp(0, 20) as usize);
    Some(Ok(digits()
        .take(kept)
        .chain(zeros)
        .fold(0, |number, digit| number.saturating_mul(10).saturating_add(digit))))
}
