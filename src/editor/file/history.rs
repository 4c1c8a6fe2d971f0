//! A file's undo and redo, within a memory budget.

use std::collections::VecDeque;

use super::change::Change;
use crate::editor::level::{Joining, Place};

/// Past this, the oldest steps are dropped. The newest is kept whatever its size.
const BUDGET_BYTES: usize = 512 << 20;

/// Names one state of the file, so that undoing back to the saved one is noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Undo,
    Redo,
}

/// A level, by its index, and a place in it.
pub type Focus = (usize, Place);

/// One undo step.
pub struct Edit {
    pub label: &'static str,
    /// In the order in which they are next to be applied.
    pub changes: Vec<Change>,
    pub before: Focus,
    pub after: Focus,
    bytes: usize,
}

impl Edit {
    pub fn new(label: &'static str, changes: Vec<Change>, before: Focus, after: Focus) -> Self {
        let bytes = size_of::<Self>() + changes.iter().map(Change::bytes).sum::<usize>();
        Self { label, changes, before, after, bytes }
    }
}

pub struct History {
    /// Each with the state on its far side.
    done: VecDeque<(Edit, StateId)>,
    undone: Vec<(Edit, StateId)>,
    state: StateId,
    newest_state: StateId,
    /// The field whose further changes join the last step.
    open_field: Option<(usize, &'static str)>,
    bytes: usize,
    budget: usize,
}

impl Default for History {
    fn default() -> Self {
        let (done, undone, state, newest_state) = Default::default();
        Self { done, undone, state, newest_state, open_field: None, bytes: 0, budget: BUDGET_BYTES }
    }
}

impl History {
    pub fn state(&self) -> StateId {
        self.state
    }

    pub fn is_empty(&self) -> bool {
        self.done.is_empty() && self.undone.is_empty()
    }

    /// Ends the last step, so that the present state can always be come back to.
    pub(super) fn checkpoint(&mut self) -> StateId {
        self.open_field = None;
        self.state
    }

    pub(super) fn record(&mut self, edit: Edit, joining: Joining) {
        let field = (joining == Joining::SameField).then_some((edit.after.0, edit.label));
        // The step that began the typing already holds the details from before it.
        let goes_on = std::mem::replace(&mut self.open_field, field) == field && field.is_some();
        if let Some((last, _)) = self.done.back_mut().filter(|_| joining == Joining::WithLast) {
            (last.bytes, self.bytes) = (last.bytes + edit.bytes, self.bytes + edit.bytes);
            last.changes.splice(..0, edit.changes);
        } else if !goes_on {
            self.bytes += edit.bytes;
            self.bytes -= self.undone.drain(..).map(|(edit, _)| edit.bytes).sum::<usize>();
            while self.bytes > self.budget
                && let Some((oldest, _)) = self.done.pop_front()
            {
                self.bytes -= oldest.bytes;
            }
            self.done.push_back((edit, self.state));
        }
        self.newest_state.0 += 1;
        self.state = self.newest_state;
    }

    pub(super) fn next(&self, way: Way) -> Option<&Edit> {
        let (edit, _) = if way == Way::Undo { self.done.back() } else { self.undone.last() }?;
        Some(edit)
    }

    /// The caller applies the step that is returned.
    pub(super) fn travel(&mut self, way: Way) -> Option<&mut Edit> {
        let (edit, state) =
            if way == Way::Undo { self.done.pop_back() } else { self.undone.pop() }?;
        let step = (edit, self.checkpoint());
        self.state = state;
        let (edit, _) = match way {
            Way::Undo => self.undone.push_mut(step),
            Way::Redo => self.done.push_back_mut(step),
        };
        Some(edit)
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        Some(self.next(Way::Undo)?.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        Some(self.next(Way::Redo)?.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Dungeon, Size};
    use crate::editor::Document;
    use crate::editor::file::difference::Difference;
    use crate::testing::random_grid;

    fn random(seed: u64) -> Dungeon {
        random_grid(Size::clamped(50, 100), (-999, 999), 5, seed).into()
    }

    #[test]
    fn the_oldest_steps_go_first_and_the_newest_always_stays() {
        for (budget, kept) in [(70_000, 3), (10, 1)] {
            let mut history = History { budget, ..History::default() };
            for seed in 0..9 {
                let difference = Difference::between(random(seed), &random(seed + 1));
                let (changes, focus) = (vec![Change::Level(0, difference)], Focus::default());
                let edit = Edit::new("Edit", changes, focus, focus);
                history.record(edit, Joining::Alone);
            }
            let mut document = Document::new(random(9));
            while let Some(edit) = history.travel(Way::Undo) {
                let [Change::Level(_, difference)] = &mut edit.changes[..] else { unreachable!() };
                difference.apply(&mut document, None);
            }
            assert_eq!(document.dungeon(), random(9 - kept));
        }
    }
}
