//! Typing values into cells, as in a spreadsheet.

use super::Spot;
use crate::dungeon::{Pos, Size};

const LONGEST: usize = 12;
pub const PAST_END: &str =
    "there is no next cell: move the cursor, or use Edit Cell to change this one";

/// The key that ends an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    Tab,
    BackTab,
    Enter,
    BackEnter,
}

/// Entries made one after another, with only Tab and Enter between them.
#[derive(Clone, Copy)]
enum Series {
    /// The column at which the Tabs began, and the row of the last.
    Tabbing { column: usize, row: usize },
    /// The last entry had nowhere to go on to, and the cursor is still on it.
    PastEnd,
}

/// The text being typed into the cursor's cell, or as an answer to the quiz.
#[derive(Default)]
pub struct Entry {
    text: Option<String>,
    series: Option<Series>,
}

impl Entry {
    pub(super) fn editing(text: String) -> Self {
        Self { text: Some(text), series: None }
    }

    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Whether typing on would overwrite the entry that has just been made.
    pub fn is_past_end(&self) -> bool {
        matches!(self.series, Some(Series::PastEnd))
    }

    /// Whether Enter goes on to another cell, rather than using the tool.
    pub fn is_active(&self) -> bool {
        self.text.is_some() || self.series.is_some()
    }

    pub(super) fn push(&mut self, c: char) {
        let text = self.text.get_or_insert_default();
        if text.chars().count() < LONGEST {
            text.push(c);
        }
    }

    pub(super) fn backspace(&mut self) {
        self.text.as_mut().and_then(String::pop);
    }

    /// Hands the text to `accept`. If that refuses it, typing goes on.
    pub(super) fn commit(
        &mut self,
        accept: impl FnOnce(&str) -> Result<(), String>,
    ) -> Result<(), String> {
        if let Some(text) = self.text().filter(|text| !text.trim().is_empty()) {
            accept(text)?;
        }
        self.text = None;
        Ok(())
    }

    /// Moves on from `cursor`, and returns where to. `has_typed` if an entry was just made there.
    pub(super) fn advance(
        &mut self,
        advance: Advance,
        has_typed: bool,
        cursor: Pos,
        size: Size,
    ) -> Pos {
        let began = match self.series {
            // A Tab that has just wrapped has already gone down.
            Some(Series::Tabbing { column, row }) => {
                Pos::new(if has_typed { cursor.row } else { row }, column)
            }
            _ => cursor,
        };
        let in_reading_order = |by: isize| {
            let index =
                size.index(cursor).checked_add_signed(by).filter(|&it| it < size.cells())?;
            Some(size.pos(index))
        };
        let next = match advance {
            Advance::Tab => in_reading_order(1),
            Advance::BackTab => in_reading_order(-1),
            Advance::Enter => Spot::from(began).moved([1, 0]).inside(size),
            Advance::BackEnter => Spot::from(cursor).moved([-1, 0]).inside(size),
        };
        self.series = match (next, advance) {
            _ if !has_typed && self.series.is_none() => None,
            (None, _) if has_typed => Some(Series::PastEnd),
            (None, _) => self.series,
            (Some(_), Advance::Tab | Advance::BackTab) => {
                Some(Series::Tabbing { column: began.column, row: cursor.row })
            }
            (Some(_), Advance::Enter | Advance::BackEnter) => None,
        };
        next.unwrap_or(cursor)
    }
}
