//! One cell as people spell it. Decimals are read digit by digit, so nothing is ever rounded.

use super::normalise::normalise;
use crate::dungeon::{Cell, Pos};
use crate::phrasing::excerpt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A number beyond `i32` is held at the nearer end of that range.
    Number(i32),
    Wall,
    Infinite,
    #[default]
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
    /// Words with no number among them. Only this can be skipped without a check.
    Word,
    /// Words and a number: `Row 1`, but also `top: -4`.
    WordAndNumber,
    MissingComma,
}

/// What a token is as a cell.
pub(super) type Field = Result<Entry, Fault>;

/// Whether a field is a number of any sort, or a wall.
pub(super) fn is_value(field: Field) -> bool {
    field != Ok(Entry::Empty) && matches!(field, Ok(_) | Err(Fault::Fraction | Fault::MissingComma))
}

pub(super) fn is_word(field: Field) -> bool {
    matches!(field, Err(Fault::Word | Fault::WordAndNumber))
}

/// Whether `text` has digits that are not part of a name such as `i32`.
pub(super) fn holds_number(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
}

impl Fault {
    pub fn describe(self, pos: Pos, token: &str) -> String {
        let cause = match self {
            Self::Elided => return format!("cells were left out (...) at {pos}; print them all"),
            Self::Fraction => "is not a whole number",
            Self::Severed => "seems to follow a thousands separator; remove the separator",
            Self::MissingComma => "has no comma before it",
            _ if token.contains(char::REPLACEMENT_CHARACTER) => {
                "has a character in an unknown encoding; save the file as UTF-8"
            }
            _ if token.split(' ').filter(|part| holds_number(part)).count() > 1 => {
                "holds more than one number"
            }
            Self::WordAndNumber if pos.column == 0 => "holds a number, so it is not just a label",
            Self::Mangled | Self::Word | Self::WordAndNumber => "is not a number",
        };
        format!("cell {pos}, {}, {cause}", excerpt(token.trim(), 24))
    }
}

const WALLS: &str = "null none x wall nil";
const INFINITIES: &str = "inf infinity ∞ math.inf np.inf int_max i32::max i64::max \
                          integer.max_value long.max_value int.maxvalue sys.maxsize";
/// Padding, quotes, and the marks of Markdown's emphasis and mathematics.
pub(super) const DECORATIONS: [char; 8] = [' ', '\t', '\r', '"', '\'', '*', '`', '$'];
/// What is left of a word in an encoding that is not UTF-8.
const UNKNOWN_WORD: &str = "\u{FFFD}\u{FFFD}\u{FFFD}";
const TYPE_SUFFIXES: [&str; 8] = ["i16", "i32", "i64", "f32", "f64", "LL", "L", "f"];

/// `(K)` and `(P)`, which problem statements put beside the first and last cells.
pub(super) fn is_end_mark(token: &str) -> bool {
    ["K", "P"].iter().any(|mark| token.eq_ignore_ascii_case(mark))
}

pub(super) fn parse(token: &str, decimal: Decimal) -> Field {
    if let Ok(number) = token.parse() {
        return Ok(Entry::Number(number));
    }
    let bare = undecorated(token);
    let word = bare.trim_start_matches('+');
    let is_one_of = |words: &str| words.split(' ').any(|it| word.eq_ignore_ascii_case(it));
    let untyped = TYPE_SUFFIXES.iter().find_map(|suffix| bare.strip_suffix(suffix)).unwrap_or(bare);
    if let Some(number) = number(untyped.trim_end_matches('_'), decimal) {
        Ok(Entry::Number(number?.clamp(i32::MIN.into(), i32::MAX.into()) as i32))
    } else if token.trim_matches([' ', '\t', '\r', '"']).is_empty() {
        Ok(Entry::Empty)
    } else if is_one_of(WALLS) {
        Ok(Entry::Wall)
    } else if is_one_of(INFINITIES) {
        Ok(Entry::Infinite)
    } else {
        Err(fault_of(bare))
    }
}

/// Why a token that is no number isn't a cell.
fn fault_of(token: &str) -> Fault {
    let starts_as_number = token.starts_with(|c: char| c.is_ascii_digit() || "+-(#?".contains(c));
    let has_word = token.contains(char::is_alphabetic) || token.contains(UNKNOWN_WORD);
    if token.starts_with("..") || token.starts_with(['…', '⋯', '⋮']) {
        Fault::Elided
    } else if starts_as_number || ["O", "o", "l", "I", "nan", "NaN", "NA"].contains(&token) {
        Fault::Mangled
    } else if holds_number(token) {
        if has_word { Fault::WordAndNumber } else { Fault::Mangled }
    } else {
        Fault::Word
    }
}

/// As [`parse`], for a token that a comma or a space has split from the one before.
pub(super) fn parse_after(previous: &str, token: &str, decimal: Decimal) -> Field {
    let is_group = matches!(token.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']);
    let digits = || previous.trim().trim_start_matches(['-', '+']);
    let follows_start = || !digits().starts_with('0') && matches!(digits().parse(), Ok(1..=999));
    if is_group && follows_start() { Err(Fault::Severed) } else { parse(token, decimal) }
}

pub(super) const CURRENCIES: [char; 12] =
    ['$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '₪', '₫', '¢'];

/// A spreadsheet's money: `-$4`, `4 €`, `(4.00)` for −4, and a dash beside a currency sign for 0.
pub(super) fn parse_money(token: &str, decimal: Decimal) -> Option<Entry> {
    let plain = token.replace(CURRENCIES, "");
    let bare = plain.trim_matches([' ', '\t', '\r', '"']);
    let amount = match bare.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(owed) if !owed.contains(['-', '+']) => format!("-{}", owed.trim()),
        None if bare == "-" && plain.len() < token.len() => "0".into(),
        _ => bare.replace("- ", "-"),
    };
    parse(&amount, decimal).ok().filter(|entry| matches!(entry, Entry::Number(_)))
}

/// A whole number of any size; very large ones saturate.
pub(crate) fn parse_whole(text: &str) -> Option<i64> {
    number(undecorated(text), Decimal::Point)?.ok()
}

/// A cell that someone typed into the editor.
pub(crate) fn parse_typed(text: &str) -> Result<Cell, String> {
    let shown = excerpt(text.trim(), 24);
    match parse(&normalise(text), Decimal::Point) {
        Ok(Entry::Wall) => Ok(Cell::WALL),
        Ok(Entry::Number(it)) => Cell::new(it.into()).map_err(|why| format!("{shown} is {why}")),
        _ => Err(format!("“{shown}” is not a whole number")),
    }
}

/// Without quotes, Markdown's emphasis, or a mark for the knight or the princess.
fn undecorated(token: &str) -> &str {
    let token = token.trim_matches(DECORATIONS);
    match token.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((number, mark)) if is_end_mark(mark) => number.trim_matches(DECORATIONS),
        _ => token,
    }
}

/// `None` when `text` is not a number. Very large numbers saturate.
fn number(text: &str, decimal: Decimal) -> Option<Result<i64, Fault>> {
    let (mark, group) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;

    let groups: Vec<&str> = whole.split([group, '_', '\'', ' ']).collect();
    let starts_well = matches!(groups[0].len(), 1..=3) && !groups[0].starts_with('0');
    let is_grouped = starts_well && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat() + fraction;
    let is_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if groups.len() > 1 && !is_grouped || !is_digits || mantissa.ends_with(',') {
        return None;
    }

    let (kept, dropped) = digits.split_at((digits.len() as i64 + exponent.min(0)).max(0) as usize);
    if dropped.contains(|digit| digit != '0') {
        return Some(Err(Fault::Fraction));
    }
    let size = if kept.is_empty() { 0 } else { kept.parse().unwrap_or(i64::MAX) };
    let size = size.saturating_mul(10_i64.saturating_pow(exponent.max(0) as u32));
    Some(Ok(if text.starts_with('-') { -size } else { size }))
}
