//! A file's undo and redo, within a memory budget.

use std::collections::VecDeque;

use super::difference::Difference;
use crate::editor::id::LevelId;
use crate::editor::level::{Joining, Place};

/// Past this, the oldest steps are dropped. The newest is kept whatever its size.
const BUDGET_BYTES: usize = 512 << 20;

/// Names one state of the file, so that undoing back to the saved one is noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(u64);

/// One undo step.
pub struct Edit {
    pub label: &'static str,
    pub level: LevelId,
    pub difference: Difference,
    pub before: Place,
    pub after: Place,
}

impl Edit {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.difference.bytes
    }
}

pub struct History {
    /// Each with the state on its far side.
    done: VecDeque<(Edit, StateId)>,
    undone: Vec<(Edit, StateId)>,
    state: StateId,
    newest_state: StateId,
    /// The field whose further changes join the last step.
    open_field: Option<(LevelId, &'static str)>,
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
        let field = (joining == Joining::SameField).then_some((edit.level, edit.label));
        // The step that began the typing already holds the details from before it.
        if std::mem::replace(&mut self.open_field, field) != field || field.is_none() {
            self.bytes += edit.bytes();
            self.bytes -= self.undone.drain(..).map(|(edit, _)| edit.bytes()).sum::<usize>();
            while self.bytes > self.budget
                && let Some((oldest, _)) = self.done.pop_front()
            {
                self.bytes -= oldest.bytes();
            }
            self.done.push_back((edit, self.state));
        }
        self.newest_state.0 += 1;
        self.state = self.newest_state;
    }

    /// The caller applies the step that is returned.
    pub(super) fn undo(&mut self) -> Option<&mut Edit> {
        let (edit, state) = self.done.pop_back()?;
        let left = self.checkpoint();
        self.state = state;
        Some(&mut self.undone.push_mut((edit, left)).0)
    }

    pub(super) fn redo(&mut self) -> Option<&mut Edit> {
        let (edit, state) = self.undone.pop()?;
        let left = self.checkpoint();
        self.state = state;
        Some(&mut self.done.push_back_mut((edit, left)).0)
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        Some(self.done.back()?.0.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        Some(self.undone.last()?.0.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Dungeon, Size};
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
                let (level, [before, after]) = (LevelId::next(), Default::default());
                let edit = Edit { label: "Edit", level, difference, before, after };
                history.record(edit, Joining::Alone);
            }
            let mut dungeon = random(9);
            while let Some(edit) = history.undo() {
                edit.difference.apply(&mut dungeon);
            }
            assert_eq!(dungeon, random(9 - kept));
        }
    }
}
