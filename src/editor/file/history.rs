//! A file's undo and redo, within a memory budget.

use std::collections::VecDeque;

use super::change::Change;
use crate::editor::level::{Place, UndoJoin};

/// The memory past which the oldest steps are dropped. The newest is kept whatever its size.
const BUDGET_BYTES: usize = 512 << 20;

/// The id of one state of the file, so that undoing back to the saved one is noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(u64);

/// A direction through the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoWay {
    Undo,
    Redo,
}

/// A level, by its index, and a place in it.
pub type UndoFocus = (usize, Place);

/// One step of the history, with where the user was on each side of it.
pub struct UndoStep {
    pub label: &'static str,
    /// Its parts, in the order in which they are next to be applied.
    pub changes: Vec<Change>,
    pub before: UndoFocus,
    pub after: UndoFocus,
    bytes: usize,
}

impl UndoStep {
    pub fn new(
        label: &'static str,
        changes: Vec<Change>,
        before: UndoFocus,
        after: UndoFocus,
    ) -> Self {
        let bytes = size_of::<Self>() + changes.iter().map(Change::bytes).sum::<usize>();
        Self { label, changes, before, after, bytes }
    }
}

/// A file's undo and redo steps.
pub struct History {
    /// The steps to undo, each with the state on its far side.
    done: VecDeque<(UndoStep, StateId)>,
    undone: Vec<(UndoStep, StateId)>,
    state: StateId,
    newest_state: StateId,
    /// The field whose further changes join the last step.
    open_field: Option<(usize, &'static str)>,
    bytes: usize,
    budget: usize,
}

impl Default for History {
    fn default() -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            state: StateId::default(),
            newest_state: StateId::default(),
            open_field: None,
            bytes: 0,
            budget: BUDGET_BYTES,
        }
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

    pub(super) fn record(&mut self, step: UndoStep, joining: UndoJoin) {
        let field = (joining == UndoJoin::SameField).then_some((step.after.0, step.label));
        // The step that began the typing already holds the details from before it.
        let goes_on = field.is_some() && field == self.open_field;
        self.open_field = field;
        if joining == UndoJoin::WithLast
            && let Some((last, _)) = self.done.back_mut()
        {
            last.bytes += step.bytes;
            self.bytes += step.bytes;
            last.changes.splice(..0, step.changes);
        } else if !goes_on {
            self.bytes += step.bytes;
            self.bytes -= self.undone.drain(..).map(|(step, _)| step.bytes).sum::<usize>();
            while self.bytes > self.budget
                && let Some((oldest, _)) = self.done.pop_front()
            {
                self.bytes -= oldest.bytes;
            }
            self.done.push_back((step, self.state));
        }
        self.newest_state.0 += 1;
        self.state = self.newest_state;
    }

    pub(super) fn next(&self, way: UndoWay) -> Option<&UndoStep> {
        let (step, _) = if way == UndoWay::Undo { self.done.back() } else { self.undone.last() }?;
        Some(step)
    }

    /// Moves one step along, and returns it for the caller to apply.
    pub(super) fn step(&mut self, way: UndoWay) -> Option<&mut UndoStep> {
        let (step, state) =
            if way == UndoWay::Undo { self.done.pop_back() } else { self.undone.pop() }?;
        let entry = (step, self.checkpoint());
        self.state = state;
        let (step, _) = match way {
            UndoWay::Undo => self.undone.push_mut(entry),
            UndoWay::Redo => self.done.push_back_mut(entry),
        };
        Some(step)
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        Some(self.next(UndoWay::Undo)?.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        Some(self.next(UndoWay::Redo)?.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Dungeon, Size};
    use crate::editor::Level;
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
                let (changes, focus) = (vec![Change::Level(0, difference)], UndoFocus::default());
                let step = UndoStep::new("Edit", changes, focus, focus);
                history.record(step, UndoJoin::Alone);
            }
            let mut level = Level::new(random(9), None);
            while let Some(step) = history.step(UndoWay::Undo) {
                let [Change::Level(_, difference)] = &mut step.changes[..] else { unreachable!() };
                difference.apply(&mut level, None);
            }
            assert_eq!(level.document().dungeon(), random(9 - kept));
        }
    }
}
