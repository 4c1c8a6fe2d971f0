//! A level's dungeon. Every change goes through here, so its table is never out of date.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::CellDifference;
use super::draft::{Draft, NewCells};
use crate::dungeon::{Details, Dungeon, Grid, Pos, Region};
use crate::editor::id::Revision;
use crate::solver::{Required, Solved, Table, Verdict};

/// Enough for all the edits that one frame can make.
const CHANGES_KEPT: usize = 64;

/// Which cells and entries may differ from what they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    Within(Region),
    Everything,
}

/// A finished edit, on its way to the file's history.
pub struct Commit {
    pub label: &'static str,
    pub before: Dungeon,
    pub after: Dungeon,
    pub cells: CellDifference,
    pub joining: Joining,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    Alone,
    /// Changes to one field, one after another, are one undo step.
    SameField,
    /// It is a part of the step before it.
    WithLast,
}

pub struct Document {
    solved: Solved,
    details: Details,
    /// These two are worked out when they are first asked for, which in a large pack may be never.
    verdict: OnceCell<Option<Verdict>>,
    digest: OnceCell<u64>,
    /// The grid from before an edit that is still going on.
    before_gesture: Option<Grid>,
    /// From that grid to the one on show, if it has been worked out.
    difference: Option<CellDifference>,
    commits: Vec<Commit>,
    revision: Revision,
    /// The region that changed after each recent revision.
    changes: VecDeque<(Revision, Region)>,
    answer_before_edit: Required,
}

impl Document {
    pub fn new(Dungeon { grid, details }: Dungeon) -> Self {
        let solved = Solved::new(grid);
        Self {
            verdict: OnceCell::new(),
            digest: OnceCell::new(),
            answer_before_edit: solved.table().required(Pos::START),
            solved,
            details,
            before_gesture: None,
            difference: None,
            commits: Vec::new(),
            revision: Revision::next(),
            changes: VecDeque::new(),
        }
    }

    pub fn grid(&self) -> &Grid {
        self.solved.grid()
    }

    pub fn table(&self) -> &Table {
        self.solved.table()
    }

    pub fn solved(&self) -> &Solved {
        &self.solved
    }

    pub fn details(&self) -> &Details {
        &self.details
    }

    /// A snapshot of what is on show.
    pub fn dungeon(&self) -> Dungeon {
        Dungeon::new(self.grid().clone(), self.details.clone())
    }

    /// A snapshot without the edit that is still going on, which may yet be cancelled.
    pub fn committed(&self) -> Dungeon {
        let grid = self.before_gesture.as_ref().unwrap_or(self.grid());
        Dungeon::new(grid.clone(), self.details.clone())
    }

    pub(in crate::editor) fn draft(&self) -> Draft {
        Draft { solved: self.solved.clone(), committed: self.committed().grid }
    }

    pub fn has_uncommitted_cells(&self) -> bool {
        self.before_gesture.is_some()
    }

    /// For the minimum HP. `None` when there is no route.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.get_or_init(|| Verdict::new(self.grid(), self.table(), None)).as_ref()
    }

    /// Stands for the cells, the same in every release.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| self.grid().digest())
    }

    pub fn answer(&self) -> Required {
        self.table().required(Pos::START)
    }

    pub fn is_start_hp_too_low(&self) -> bool {
        self.details
            .start_hp
            .zip(self.answer().hp())
            .is_some_and(|(start, minimum)| start < minimum)
    }

    pub fn answer_before_edit(&self) -> Required {
        self.answer_before_edit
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

    /// Shows `cells` as the present result of a gesture. It is no undo step until it is committed.
    pub(super) fn preview(&mut self, cells: impl Into<NewCells>) {
        let (before, answer) = (self.grid().clone(), self.answer());
        if self.show(cells.into()) && self.before_gesture.is_none() {
            self.answer_before_edit = answer;
            self.before_gesture = Some(before);
        }
    }

    pub(super) fn commit(&mut self, label: &'static str) {
        self.commit_with(label, self.details.clone(), Joining::Alone);
    }

    pub(super) fn commit_with(&mut self, label: &'static str, details: Details, joining: Joining) {
        let before = self.committed();
        (self.before_gesture, self.details) = (None, details);
        let (after, known) = (self.dungeon(), self.difference.take());
        if before != after {
            let cells = known.unwrap_or_else(|| CellDifference::between(&before.grid, &after.grid));
            self.commits.push(Commit { label, before, after, cells, joining });
        }
    }

    pub(super) fn cancel(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            self.show(before.into());
        }
    }

    pub(super) fn edit(&mut self, label: &'static str, grid: Grid) {
        self.preview(grid);
        self.commit(label);
    }

    pub(super) fn edit_details(&mut self, field: &'static str, details: Details) {
        self.commit_with(field, details, Joining::SameField);
    }

    pub(in crate::editor) fn take_commits(&mut self) -> Vec<Commit> {
        std::mem::take(&mut self.commits)
    }

    /// For undo and redo, which leave no commit.
    pub(in crate::editor) fn rewrite(&mut self, cells: NewCells, details: Details) {
        self.cancel();
        let answer = self.answer();
        self.details = details;
        if self.show(cells) {
            self.answer_before_edit = answer;
        }
    }

    /// For a change all over the grid. It leaves no commit either.
    pub(in crate::editor) fn swap_grid(&mut self, grid: &mut Grid) {
        self.answer_before_edit = self.answer();
        self.solved.swap(grid);
        self.changes.clear();
        self.difference = None;
        (self.verdict, self.digest, self.revision) =
            (OnceCell::new(), OnceCell::new(), Revision::next());
    }

    /// Returns whether `cells` differ from the last.
    fn show(&mut self, cells: NewCells) -> bool {
        let (size, changed) = (self.grid().size(), self.take_in(cells));
        let Some(changed) = changed else { return false };
        let is_resized = size != self.grid().size();
        if is_resized {
            self.changes.clear();
        } else {
            if self.changes.len() == CHANGES_KEPT {
                self.changes.pop_front();
            }
            self.changes.push_back((self.revision, changed));
        }
        let known = self.verdict.get().and_then(Option::as_ref);
        if known.is_none_or(|verdict| is_resized || verdict.depends_on(changed)) {
            self.verdict.take();
        }
        (self.digest, self.revision) = (OnceCell::new(), Revision::next());
        true
    }

    fn take_in(&mut self, cells: NewCells) -> Option<Region> {
        match cells {
            NewCells::Unsolved(grid) => {
                self.difference = None;
                self.solved.edit(|shown| *shown = grid)
            }
            NewCells::Solved { solved, changed, from_committed } => {
                (self.solved, self.difference) = (*solved, from_committed);
                changed
            }
        }
    }
}
