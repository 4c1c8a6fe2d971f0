//! The open dungeon. Every change goes through here, so its table is never out of date.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::history::{History, StateId};
use crate::dungeon::{Details, Dungeon, Grid, Pos, Region};
use crate::solver::{Required, Table, Verdict};

/// Enough for all the edits that one frame can make.
const CHANGES_KEPT: usize = 64;

/// Names one moment in the life of one document. No two are the same, even across documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Which cells and entries may differ from what they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    Within(Region),
    Everything,
}

pub struct Document {
    dungeon: Dungeon,
    table: Table,
    verdict: Option<Verdict>,
    history: History,
    /// The grid from before an edit that is still going on.
    before_gesture: Option<Grid>,
    /// The field whose further changes join the last undo step.
    typing_in: Option<&'static str>,
    saved: Option<StateId>,
    revision: Revision,
    /// The region that changed after each recent revision.
    changes: VecDeque<(Revision, Region)>,
    answer_before_edit: Required,
}

impl Document {
    pub fn new(dungeon: Dungeon) -> Self {
        let (table, history) = (Table::new(&dungeon.grid), History::default());
        Self {
            verdict: Verdict::new(&dungeon.grid, &table, None),
            answer_before_edit: table.required(Pos::START),
            saved: Some(history.state()),
            dungeon,
            table,
            history,
            before_gesture: None,
            typing_in: None,
            revision: Revision::next(),
            changes: VecDeque::new(),
        }
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// For the minimum HP. `None` when there is no route.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn answer(&self) -> Required {
        self.table.required(Pos::START)
    }

    pub fn answer_before_edit(&self) -> Required {
        self.answer_before_edit
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Changes whenever the cells do.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn change_since(&self, revision: Revision) -> Change {
        if revision == self.revision {
            return Change::Nothing;
        }
        let since = self.changes.iter().skip_while(|(from, _)| *from != revision);
        since
            .map(|&(_, region)| region)
            .reduce(Region::union)
            .map_or(Change::Everything, Change::Within)
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.history.state()) || self.before_gesture.is_some()
    }

    /// The state that a save starting now will write.
    pub(super) fn checkpoint(&mut self) -> StateId {
        self.typing_in = None;
        self.history.state()
    }

    /// `None` when no state of this document is on disk.
    pub(super) fn set_saved(&mut self, state: Option<StateId>) {
        self.saved = state;
    }

    /// Shows `grid` as the present result of a gesture. It is no undo step until it is committed.
    pub(super) fn preview(&mut self, grid: Grid) {
        let before = std::mem::replace(&mut self.dungeon.grid, grid);
        let answer = self.answer();
        if self.solve_changes_from(&before) && self.before_gesture.is_none() {
            self.answer_before_edit = answer;
            self.before_gesture = Some(before);
        }
    }

    pub(super) fn commit(&mut self, label: &'static str) {
        self.commit_with(label, self.dungeon.details.clone());
    }

    fn commit_with(&mut self, label: &'static str, details: Details) {
        let grid = self.before_gesture.take().unwrap_or_else(|| self.dungeon.grid.clone());
        let before = Dungeon::new(grid, std::mem::replace(&mut self.dungeon.details, details));
        if before != self.dungeon {
            self.typing_in = None;
            self.history.record(label, before, &self.dungeon);
        }
    }

    pub(super) fn cancel(&mut self) {
        if let Some(before) = self.before_gesture.clone() {
            self.preview(before);
            self.before_gesture = None;
        }
    }

    pub(super) fn edit(&mut self, label: &'static str, grid: Grid) {
        self.preview(grid);
        self.commit(label);
    }

    pub(super) fn replace(&mut self, label: &'static str, dungeon: Dungeon) {
        self.preview(dungeon.grid);
        self.commit_with(label, dungeon.details);
    }

    /// Changes to one field, one after another, are one undo step.
    pub(super) fn edit_details(&mut self, field: &'static str, details: Details) {
        if details == self.dungeon.details {
            return;
        } else if self.typing_in == Some(field) {
            self.dungeon.details = details;
            self.history.extend_last();
        } else {
            self.commit_with(field, details);
        }
        self.typing_in = Some(field);
    }

    pub(super) fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub(super) fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, go: fn(&mut History, &mut Dungeon)) {
        self.cancel();
        self.typing_in = None;
        let (before, answer) = (self.dungeon.grid.clone(), self.answer());
        go(&mut self.history, &mut self.dungeon);
        if self.solve_changes_from(&before) {
            self.answer_before_edit = answer;
        }
    }

    /// Returns whether the grid differs from `before`.
    fn solve_changes_from(&mut self, before: &Grid) -> bool {
        let grid = &self.dungeon.grid;
        if grid.size() == before.size() {
            let Some(edited) = grid.changed_region(before) else { return false };
            let changed =
                self.table.repair(grid, edited).map_or(edited, |repaired| repaired.union(edited));
            if self.changes.len() == CHANGES_KEPT {
                self.changes.pop_front();
            }
            self.changes.push_back((self.revision, changed));
            self.verdict.take_if(|verdict| verdict.depends_on(changed));
        } else {
            self.table.solve(grid);
            self.changes.clear();
            self.verdict = None;
        }
        if self.verdict.is_none() {
            self.verdict = Verdict::new(grid, &self.table, None);
        }
        self.revision = Revision::next();
        true
    }
}
