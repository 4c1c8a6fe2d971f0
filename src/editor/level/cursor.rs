//! The keyboard on the canvas: moving the cursor, and typing into its cell.

use super::{Level, Mode, ModeKind, Spot, Toolbox, Travel};
use crate::dungeon::{Pos, Region};
use crate::format::text::parse_typed;

const LONGEST_ENTRY: usize = 12;

impl Level {
    pub fn hovered(&self) -> Option<Pos> {
        self.hover?.0.inside(self.grid().size())
    }

    /// The cell whose recurrence is shown.
    pub fn examined(&self) -> Pos {
        self.hovered().filter(|_| self.mode_kind() == ModeKind::Design).unwrap_or(self.cursor)
    }

    pub(super) fn travel(&mut self, by: [isize; 2], travel: Travel, tools: &mut Toolbox) {
        let size = self.grid().size();
        let moved = |pos: Pos| Spot::from(pos).moved(by).nearest(size);
        let is_free = self.mode_kind() == ModeKind::Design && self.gesture.is_none();
        let in_view = match travel {
            Travel::SelectionEdge if is_free => {
                // The cursor holds one corner, and the opposite one moves.
                let region = self.selection_or_cursor();
                let ends = |cursor: usize, first: usize, last: usize| {
                    if cursor == last { (last, first) } else { (first, last) }
                };
                let rows = ends(self.cursor.row, region.first().row, region.last().row);
                let columns = ends(self.cursor.column, region.first().column, region.last().column);
                let corner = moved(Pos::new(rows.1, columns.1));
                self.cursor = Pos::new(rows.0, columns.0);
                self.selection = Some(Region::spanning(self.cursor, corner));
                corner
            }
            Travel::SelectedCells if is_free => {
                let grabbed = Spot::from(self.cursor);
                self.gesture = Some(self.lift(self.selection_or_cursor(), grabbed));
                self.drag(grabbed.moved(by), tools);
                self.release();
                self.cursor
            }
            _ => {
                self.cursor = moved(self.cursor);
                self.selection.take_if(|_| is_free);
                self.drag(self.cursor.into(), tools);
                self.cursor
            }
        };
        self.reveal(in_view);
    }

    pub(in crate::editor) fn type_char(&mut self, c: char) {
        if self.mode_kind() == ModeKind::Play || self.gesture.is_some() {
            return;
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

    /// Takes what was typed, and moves on if it was valid.
    pub(in crate::editor) fn commit_and_move(&mut self, by: [isize; 2], tools: &mut Toolbox) {
        self.commit_typing();
        if self.typing.is_none() && !self.is_quizzing() && self.mode_kind() != ModeKind::Play {
            self.travel(by, Travel::Cursor, tools);
        }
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

    /// Ends the stroke or the typing, keeping it if it can be kept, before something else happens.
    pub(in crate::editor) fn finish_input(&mut self) {
        self.release();
        if !self.is_quizzing() {
            self.commit_typing();
        }
        self.typing = None;
    }
}
