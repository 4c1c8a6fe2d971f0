//! Undo and redo.

use super::OpenFile;
use super::change::Change;
use super::history::Way;
use crate::editor::chore::Chore;
use crate::editor::derived::is_slow;
use crate::editor::level::{self, NewCells};

impl OpenFile {
    pub(in crate::editor) fn travel(&self, way: Way) -> Chore<Self> {
        let changes = self.history.next(way).map_or(&[][..], |edit| &edit.changes);
        // After any other change, the index might stand for another level.
        let first = changes.iter().find(|change| !matches!(change, Change::Header(_)));
        if let Some(Change::Level(index, difference)) = first
            && let document = &self.levels[*index].document
            && let cost = difference.cells.cost(document.grid())
            && is_slow(cost)
        {
            let (draft, cells) = (document.draft(), difference.cells.clone());
            return Chore::new(
                if way == Way::Undo { "Undo" } else { "Redo" },
                cost,
                move |progress| draft.solve(cells.across(draft.grid()), progress),
                move |file: &mut Self, cells| file.take_step(way, Some(cells)),
            );
        }
        Chore::quick(move |file: &mut Self| file.take_step(way, None))
    }

    fn take_step(&mut self, way: Way, ready: Option<NewCells>) {
        let (mut history, revision) =
            (std::mem::take(&mut self.history), self.level().document.revision());
        if let Some(edit) = history.travel(way) {
            let (index, place) = if way == Way::Undo { edit.before } else { edit.after };
            self.apply(&mut edit.changes, index, ready);
            self.with_level(|level| {
                level.go_to(place);
                // A cursor that had nothing to do with the step must not pull the view away from it.
                let change = level.document.change_since(revision);
                if matches!(change, level::Change::Within(it) if it.last() == place.cursor) {
                    level.reveal(place.cursor);
                }
            });
        }
        self.history = history;
    }
}
