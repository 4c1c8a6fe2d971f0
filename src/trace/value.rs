//! What a place in someone's table holds.

use std::fmt;

use serde_json::Value as Json;

use crate::phrasing::{excerpt, number};

/// The smallest number that stands for ∞ whatever the dungeon: 10⁹, less what healing takes off it.
const SMALLEST_INFINITY: i64 = 900_000_000;

/// What is written to a cell. It displays as the grid should show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i64),
    /// Anything else, such as a pair, `null` or a floating-point ∞, as a short text.
    Other(String),
}

impl Value {
    pub(super) fn of(json: &Json) -> Self {
        match json.as_i64() {
            Some(number) => Self::Number(number),
            None => Self::Other(short_text(json)),
        }
    }

    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Other(_) => None,
        }
    }

    pub(super) fn is_negative(&self) -> bool {
        match self {
            Self::Number(number) => *number < 0,
            Self::Other(text) => text == "−∞",
        }
    }

    /// Whether it is ∞ of either sign, or a number that is meant as one.
    pub fn is_infinite(&self) -> bool {
        match self {
            Self::Number(number) => number.saturating_abs() >= SMALLEST_INFINITY,
            Self::Other(text) => text.ends_with('∞'),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => f.write_str(&number(*value)),
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// A variable's value on one short line, with nothing in it that a terminal would obey.
pub(super) fn short_text(json: &Json) -> String {
    const LONGEST: usize = 60;
    // More entries than this never fit.
    const MOST_ENTRIES: usize = LONGEST / 3 + 1;
    let text = match json {
        Json::String(text) if text == "inf" => "∞".into(),
        Json::String(text) if text == "-inf" => "−∞".into(),
        Json::String(text) => text.clone(),
        Json::Array(items) => {
            let items: Vec<_> = items.iter().take(MOST_ENTRIES).map(short_text).collect();
            format!("[{}]", items.join(", "))
        }
        Json::Object(entries) => {
            let entry = |(key, value)| format!("{key}: {}", short_text(value));
            let entries: Vec<_> = entries.iter().take(MOST_ENTRIES).map(entry).collect();
            format!("{{{}}}", entries.join(", "))
        }
        _ => json.to_string(),
    };
    excerpt(&text, LONGEST)
}
