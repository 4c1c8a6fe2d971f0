//! Numbers and foreign text as they appear in messages.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 cell`, `2 cells`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as u64), if number == 1 { "" } else { "s" })
}

/// A number with a true minus sign.
pub fn number(value: impl Into<i64>) -> String {
    value.into().to_string().replace('-', "−")
}

/// `+3`, `0`, `−3`.
pub fn signed(value: impl Into<i64>) -> String {
    match value.into() {
        value @ 1.. => format!("+{value}"),
        value => number(value),
    }
}

/// A number that can follow an operator: `3`, `(−3)`.
pub fn operand(value: impl Into<i64>) -> String {
    match value.into() {
        value @ 0.. => value.to_string(),
        value => format!("({})", number(value)),
    }
}

/// The start of `text`, on one line, with nothing in it that a terminal would obey.
pub fn excerpt(text: &str, most: usize) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}

/// The first few of `items`: `a, b, c and 2 more`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(6).collect();
    if let more @ 1.. = items.count() {
        shown.push(format!("{} more", grouped(more as u64)));
    }
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// `text` with no place to break a line in `(2, 1)`, `[need 3, sum 0]` or `8 × 11`.
pub fn unbroken(text: &str) -> String {
    let is_position = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_digit())
            && part.ends_with(')')
            && part.matches(' ').count() == 1
    };
    let part = |part: &str| {
        if is_position(part) || part.ends_with(']') {
            part.replace(' ', "\u{A0}")
        } else {
            part.replace(" × ", "\u{A0}×\u{A0}")
        }
    };
    text.split_inclusive(['(', ')', '[', ']']).map(part).collect()
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// An I/O error without its number: `no such file or directory`.
pub fn io_cause(error: &std::io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((cause, _)) => cause.to_lowercase(),
        None => text,
    }
}

/// The last part of a path.
pub fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// `The Salt Cellar` as `the-salt-cellar`, which is safe in a file's name on any system.
pub fn slug(title: &str) -> String {
    let title = title.replace(['\'', '’'], "").to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-");
    slug[..slug.floor_char_boundary(120)].trim_end_matches('-').into()
}
