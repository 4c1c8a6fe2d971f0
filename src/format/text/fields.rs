//! Cutting a line of a table into its fields, and working out what separates them.

use super::entry::{self, Decimal, Entry, Fault};
use super::sheet::MAX_SIDE;

/// Twice the limit leaves room for empty columns on either side.
const MOST_FIELDS: usize = 2 * MAX_SIDE;

pub(super) type Field = Result<Entry, Fault>;

/// In the order of preference, when two split a text equally well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Tab,
    Bar,
    Semicolon,
    Comma,
    Space,
}

impl Separator {
    const MARKED: [Self; 4] = [Self::Tab, Self::Bar, Self::Semicolon, Self::Comma];

    fn byte(self) -> u8 {
        match self {
            Self::Tab => b'\t',
            Self::Bar => b'|',
            Self::Semicolon => b';',
            Self::Comma => b',',
            Self::Space => b' ',
        }
    }

    /// The separator that leaves the fewest digits outside numbers, on a sample of the lines.
    pub fn detect(text: &str) -> Self {
        let sample = |wanted: fn(&&str) -> bool| -> Vec<&str> {
            let lines =
                text.lines().filter(wanted).filter(|line| !is_prose_or_code(line)).take(200);
            lines.map(|line| unwrapped(&line[..line.floor_char_boundary(2000)])).collect()
        };
        let mut lines = sample(|line| line.contains(|c: char| c.is_ascii_digit()));
        lines.extend(sample(|line| !line.contains(|c: char| c.is_ascii_digit())));
        let splits = |separator: Self, line: &str| line.contains(char::from(separator.byte()));
        let mut choices: Vec<Self> = (Self::MARKED.into_iter())
            .filter(|&choice| {
                lines.iter().any(|line| splits(choice, line) && choice.fit(line).has_value)
            })
            .collect();
        // A title says nothing about the separator unless it holds one.
        lines.retain(|line| {
            !line.contains(char::is_alphabetic)
                || choices.iter().any(|&choice| splits(choice, line))
        });
        choices.push(Self::Space);
        let stray_digits =
            |choice: &Self| lines.iter().map(|line| choice.fit(line).stray_digits).sum::<usize>();
        choices.into_iter().min_by_key(stray_digits).unwrap_or(Self::Space)
    }

    fn fit(self, line: &str) -> Fit {
        let mut fit = Fit { has_value: false, stray_digits: 0 };
        let [point, comma] =
            [Decimal::Point, Decimal::Comma].map(|decimal| self.parse(line, decimal));
        for (token, (point, comma)) in self.split(line).zip(point.into_iter().zip(comma)) {
            let is_number = |field: Field| matches!(field, Ok(_) | Err(Fault::Fraction));
            if is_number(point) || is_number(comma) {
                fit.has_value |= point != Ok(Entry::Empty);
            } else {
                fit.stray_digits += token.bytes().filter(u8::is_ascii_digit).count();
            }
        }
        fit
    }

    /// The fields of a line that [`unwrapped`] has been through. Quotes keep a field whole.
    pub fn split(self, line: &str) -> impl Iterator<Item = &str> {
        let mut line = line;
        if self == Self::Bar {
            line = line.trim();
            line = line.strip_prefix('|').unwrap_or(line);
            line = line.strip_suffix('|').unwrap_or(line);
        }
        let mut in_quotes = false;
        let separates = move |c: char| {
            in_quotes ^= c == '"';
            !in_quotes
                && (c == char::from(self.byte()) || (self == Self::Space && c.is_whitespace()))
        };
        let is_padding = move |token: &str| {
            let mark = token.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
            self == Self::Space
                && (token.trim_matches(entry::CURRENCIES).is_empty()
                    || mark.is_some_and(entry::is_end_mark))
        };
        line.split(separates).filter(move |token| !is_padding(token))
    }

    pub fn parse(self, line: &str, decimal: Decimal) -> Vec<Field> {
        let mut previous = "";
        let parse = |token| {
            let field = entry::parse_after(previous, token, decimal).or_else(|fault| {
                // Between spaces, `(1)` may as well number the row.
                let is_money = str::contains(token, entry::CURRENCIES)
                    || self != Self::Space && str::contains(token, '(');
                is_money.then(|| entry::parse_money(token, decimal).ok()).flatten().ok_or(fault)
            });
            if matches!(self, Self::Comma | Self::Space) {
                previous = token;
            }
            field
        };
        self.split(line).take(MOST_FIELDS).map(parse).collect()
    }

    /// Whether there are numbers beyond the fields that are parsed.
    pub fn overflows(self, line: &str) -> bool {
        line.len() > MOST_FIELDS
            && self
                .split(line)
                .skip(MOST_FIELDS)
                .any(|it| !it.trim_matches([' ', '"', '\r']).is_empty())
    }
}

struct Fit {
    has_value: bool,
    stray_digits: usize,
}

/// Without a leading comment or quote mark, and without brackets around the whole row.
pub(super) fn unwrapped(line: &str) -> &str {
    let marked = ["* ", "> ", "*\t"].iter().find_map(|mark| line.trim_start().strip_prefix(mark));
    let line = marked.unwrap_or(line);
    bracketed(line).unwrap_or(line)
}

pub(super) fn bracketed(line: &str) -> Option<&str> {
    let row = line.trim().trim_end_matches(',');
    [('[', ']'), ('{', '}'), ('(', ')')].iter().find_map(|&(open, close)| {
        row.strip_prefix(open)?.strip_suffix(close).filter(|cells| {
            // `(4),6,(9)` starts and ends with brackets that are not one pair.
            let is_pair = cells.find(')').is_none_or(|end| cells[..end].contains('('));
            open != '(' || cells.contains([',', ' ']) && is_pair
        })
    })
}

/// A statement, or a step in a numbered list. It may hold numbers and commas, but it is no row.
pub(super) fn is_prose_or_code(line: &str) -> bool {
    let line = line.trim();
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let step = [". ", ") "]
        .iter()
        .find_map(|mark| after_number.strip_prefix(mark))
        .filter(|_| after_number != line);
    let rest = step.unwrap_or(line).trim_start_matches(['}', ' ']);
    if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return false;
    }
    let has_call = rest
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_alphabetic() && b"([".contains(&pair[1]));
    let words =
        rest.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
    has_call && rest.ends_with([';', '{', '}', ')', ']', '.', ':']) && !rest.contains('\t')
        || rest.contains(" = ") && (has_call || rest.ends_with(';'))
        || step.is_some() && words.count() >= 2
}

/// `---|---`, `+==+==+` and the like.
pub(super) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|:_~ \t".contains(&byte))
        && ["--", "==", ":-", "-:", "|-", "__"].iter().any(|part| line.contains(part))
}
