//! Typing values into cells, as in a spreadsheet.

use super::{Level, Mode, ModeKind, Spot};
use crate::dungeon::Pos;
use crate::editor::Advance;
use crate::format::text::parse_typed;

const LONGEST_ENTRY: usize = 12;
const PAST_END: &str = "there is no next cell: move the cursor, or press F2 to change this one";

/// Entries made one after another, with only Tab and Enter between them.
#[derive(Clone, Copy)]
pub(super) enum EntryRun {
    /// The column at which the Tabs began, and the row of the last.
    Tabbing { column: usize, row: usize },
    /// The last entry had nowhere to go on to, and the cursor is still on it.
    PastEnd,
}

impl Level {
    pub(in crate::editor) fn type_char(&mut self, c: char) {
        if self.mode_kind() == ModeKind::Play || self.gesture.is_some() {
            return;
        }
        self.drop_block();
        if self.is_past_end() {
            return self.warn(PAST_END);
        }
        if self.typing.is_none() && !self.is_quizzing() {
            self.reveal(self.cursor);
        }
        let text = self.typing.get_or_insert_default();
        if text.chars().count() < LONGEST_ENTRY {
            text.push(c);
        }
    }

    pub(in crate::editor) fn backspace(&mut self) {
        self.typing.as_mut().and_then(String::pop);
    }

    pub(in crate::editor) fn edit_cell(&mut self) {
        self.typing = Some(self.grid()[self.cursor].to_string());
    }

    /// Whether typing on would overwrite the entry that has just been made.
    pub fn is_past_end(&self) -> bool {
        matches!(self.run, Some(EntryRun::PastEnd))
    }

    /// Whether Enter goes on to another cell, rather than using the tool.
    pub fn is_entering(&self) -> bool {
        self.typing.is_some() || self.run.is_some()
    }

    /// Takes what was typed, and moves on if it was valid.
    pub(in crate::editor) fn commit_and_advance(&mut self, advance: Advance) {
        let (has_typed, is_entering) = (self.typing.is_some(), self.is_entering());
        self.commit_typing();
        let is_free = self.mode_kind() != ModeKind::Play && self.gesture.is_none();
        if self.typing.is_some() || self.is_quizzing() || !is_free {
            return;
        }
        self.drop_block();
        let (size, cursor) = (self.grid().size(), self.cursor);
        let began = match self.run {
            // A Tab that has just wrapped has already gone down.
            Some(EntryRun::Tabbing { column, row }) => {
                Pos::new(if has_typed { cursor.row } else { row }, column)
            }
            _ => cursor,
        };
        let in_reading_order = |by: isize| {
            let index =
                size.index(cursor).checked_add_signed(by).filter(|&it| it < size.cells())?;
            Some(Pos::new(index / size.columns(), index % size.columns()))
        };
        let next = match advance {
            Advance::Tab => in_reading_order(1),
            Advance::BackTab => in_reading_order(-1),
            Advance::Enter => Spot::from(began).moved([1, 0]).inside(size),
            Advance::BackEnter => Spot::from(cursor).moved([-1, 0]).inside(size),
        };
        self.run = match (next, advance) {
            _ if !is_entering => None,
            (None, _) if has_typed || self.is_past_end() => Some(EntryRun::PastEnd),
            (Some(_), Advance::Tab | Advance::BackTab) => {
                Some(EntryRun::Tabbing { column: began.column, row: cursor.row })
            }
            (None, _) => self.run,
            (Some(_), _) => None,
        };
        self.go_to_cell(next.unwrap_or(cursor));
    }

    /// Whether typing answers the quiz rather than changing a cell.
    pub fn is_quizzing(&self) -> bool {
        matches!(&self.mode, Mode::Inspect(lesson) if lesson.quiz.is_some())
    }

    /// Takes what was typed. If that is no valid entry, it says why, and typing goes on.
    pub(in crate::editor) fn commit_typing(&mut self) {
        let Some(text) = self.typing.take().filter(|text| !text.trim().is_empty()) else { return };
        let result = match &mut self.mode {
            Mode::Inspect(lesson) if lesson.quiz.is_some() => {
                lesson.answer_quiz(&text, &self.document)
            }
            _ => parse_typed(&text).map(|cell| {
                let mut grid = self.document.grid().clone();
                grid.set(self.cursor, cell);
                self.document.edit("Typing", grid);
            }),
        };
        if let Err(cause) = result {
            self.typing = Some(text);
            self.warn(cause);
        }
    }
}
