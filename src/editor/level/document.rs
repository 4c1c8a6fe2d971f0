//! A level's dungeon. Every change goes through here, so its table is never out of date and the
//! cursor is never outside it.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::reshaping::Reshaping;
use super::snapshot::{NewCells, Snapshot};
use super::{CellDifference, Place};
use crate::dungeon::{Details, Dungeon, Grid, Hp, Intent, Pos, Region};
use crate::editor::id::Revision;
use crate::solver::{Breach, Foresight, Required, Solved, Table, Verdict};

/// How many changes are remembered, which is enough for all that one frame can make.
const CHANGES_KEPT: usize = 64;

/// Which cells and entries may differ from what they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangedCells {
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
    pub joining: UndoJoin,
}

/// How an edit stands to the undo step before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoJoin {
    Alone,
    /// Changes to one field, one after another, are one undo step.
    SameField,
    /// It is a part of the step before it.
    WithLast,
}

/// What follows from a dungeon as it is now. Each is worked out when first asked for, which in a
/// pack may be never.
#[derive(Default)]
struct Facts {
    digest: OnceCell<u64>,
    breaches: OnceCell<Vec<Breach>>,
    foresight: OnceCell<Option<Foresight>>,
}

/// A dungeon with its solved table, and the user's place in it.
pub struct Document {
    solved: Solved,
    details: Details,
    /// The maximum HP of its pack, which is in force unless it has its own.
    pack_max_hp: Option<Hp>,
    place: Place,
    /// The verdict is worked out when first asked for, and outlasts an edit that can't alter it.
    verdict: OnceCell<Option<Verdict>>,
    facts: Facts,
    /// The grid from before an edit that is still going on.
    before_gesture: Option<Grid>,
    /// The table from before that edit became slow, so that cancelling it is not slow too.
    before_slow: Option<Box<Solved>>,
    /// The difference from the committed grid to the one on show, if it has been worked out.
    difference: Option<CellDifference>,
    commits: Vec<Commit>,
    revision: Revision,
    /// The region that changed after each recent revision.
    changes: VecDeque<(Revision, Region)>,
    answer_before_edit: Required,
}

impl Document {
    pub fn new(Dungeon { grid, details }: Dungeon, pack_max_hp: Option<Hp>) -> Self {
        let solved = Solved::with_max_hp(grid, details.max_hp.or(pack_max_hp));
        Self {
            verdict: OnceCell::new(),
            facts: Facts::default(),
            answer_before_edit: solved.table().required(Pos::START),
            solved,
            details,
            pack_max_hp,
            place: Place::default(),
            before_gesture: None,
            before_slow: None,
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

    /// The maximum HP that is in force.
    pub fn max_hp(&self) -> Option<Hp> {
        self.solved.max_hp()
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// The selection, or with none the whole dungeon.
    pub fn selection_or_all(&self) -> Region {
        self.place.selection.unwrap_or(self.grid().size().region())
    }

    /// Moves the cursor and the selection, as far as they lie within the dungeon.
    pub(super) fn go_to(&mut self, place: Place) {
        self.place = place.within(self.grid().size());
    }

    /// Moves the cursor, and keeps the selection.
    pub(super) fn move_cursor(&mut self, cursor: Pos) {
        self.go_to(Place { cursor, ..self.place });
    }

    pub(super) fn select_all(&mut self) {
        self.place.selection = Some(self.grid().size().region());
    }

    pub(super) fn deselect(&mut self) {
        self.place.selection = None;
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

    pub(in crate::editor) fn snapshot(&self) -> Snapshot {
        Snapshot { solved: self.solved.clone(), committed: self.committed().grid }
    }

    pub fn has_uncommitted_cells(&self) -> bool {
        self.before_gesture.is_some()
    }

    /// The verdict for the minimum HP, if there is a route.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.get_or_init(|| Verdict::new(self.grid(), self.table(), None)).as_ref()
    }

    /// The intent that the present solution would be, if there is one.
    pub fn solution(&self) -> Option<Intent> {
        let intent = self.verdict()?.as_intent(self.details.intent.as_ref());
        Some(Intent { foresight: self.foresight().map(Foresight::number), ..intent })
    }

    /// The ways in which it falls short of its intent, the gravest first.
    pub fn breaches(&self) -> &[Breach] {
        let Some(intent) = &self.details.intent else { return &[] };
        self.facts
            .breaches
            .get_or_init(|| Breach::all(intent, self.grid(), self.table(), self.verdict()))
    }

    pub fn is_broken(&self) -> bool {
        !self.breaches().is_empty()
    }

    /// The foresight at its starting HP, if it can be won with that.
    pub fn foresight(&self) -> Option<Foresight> {
        *self
            .facts
            .foresight
            .get_or_init(|| Foresight::of(self.grid(), self.table(), self.details.start_hp))
    }

    /// A hash of the cells, which is the same in every release.
    pub fn digest(&self) -> u64 {
        *self.facts.digest.get_or_init(|| self.grid().digest())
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

    /// The id of the cells and the maximum HP as they are now.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn change_since(&self, revision: Revision) -> ChangedCells {
        if revision == self.revision {
            return ChangedCells::Nothing;
        }
        let since = self.changes.iter().skip_while(|(from, _)| *from != revision);
        since
            .map(|&(_, region)| region)
            .reduce(Region::union)
            .map_or(ChangedCells::Everything, ChangedCells::Within)
    }

    /// Shows `cells` as the present result of a gesture. It is no undo step until it is committed.
    pub(super) fn preview(&mut self, cells: NewCells) {
        if matches!(cells, NewCells::Solved { .. }) && self.before_slow.is_none() {
            self.before_slow = Some(Box::new(self.solved.clone()));
        }
        let before = self.grid().clone();
        let answer = self.answer();
        if self.show(cells) && self.before_gesture.is_none() {
            self.answer_before_edit = answer;
            self.before_gesture = Some(before);
        }
        if self.before_gesture.is_none() {
            self.before_slow = None;
        }
    }

    /// Commits the cells on show. If the dungeon has grown, its old cells are at the top left.
    pub(super) fn commit(&mut self, label: &'static str) {
        let before = self.before_gesture.as_ref().unwrap_or(self.grid()).size();
        if before == self.grid().size() {
            self.commit_with(label, self.details.clone(), UndoJoin::Alone);
        } else {
            self.commit_reshaped(
                label,
                &Reshaping::Shift { kept: before.region(), to: Pos::START },
            );
        }
    }

    /// Commits the cells on show, to which `reshaping` has taken the old ones.
    pub(super) fn commit_reshaped(&mut self, label: &'static str, reshaping: &Reshaping) {
        self.commit_with(
            label,
            reshaping.carry(&self.details, self.grid().size()),
            UndoJoin::Alone,
        );
    }

    /// Commits the cells on show with new details. Returns whether that has changed anything.
    pub(super) fn commit_with(
        &mut self,
        label: &'static str,
        details: Details,
        joining: UndoJoin,
    ) -> bool {
        let before = self.committed();
        self.before_gesture = None;
        self.before_slow = None;
        self.set_details(details);
        self.follow_max_hp();
        let after = self.dungeon();
        let known = self.difference.take();
        if before == after {
            return false;
        }
        let cells = known.unwrap_or_else(|| CellDifference::between(&before.grid, &after.grid));
        self.commits.push(Commit { label, before, after, cells, joining });
        true
    }

    pub(super) fn cancel(&mut self) {
        if let Some(solved) = self.before_slow.take() {
            let changed = Some(solved.grid().size().region());
            self.show(NewCells::Solved { solved, changed, from_committed: None });
        }
        if let Some(before) = self.before_gesture.take() {
            self.show(before.into());
        }
    }

    pub(super) fn take_commits(&mut self) -> Vec<Commit> {
        std::mem::take(&mut self.commits)
    }

    /// Takes new cells and details without a commit, as undo and redo do.
    pub(super) fn rewrite(&mut self, cells: NewCells, details: Details) {
        self.cancel();
        let answer = self.answer();
        self.set_details(details);
        let has_changed = self.show(cells);
        if self.follow_max_hp() || has_changed {
            self.answer_before_edit = answer;
        }
    }

    fn set_details(&mut self, details: Details) {
        self.details = details;
        self.facts = Facts { digest: std::mem::take(&mut self.facts.digest), ..Facts::default() };
    }

    pub(super) fn set_pack_max_hp(&mut self, max_hp: Option<Hp>) {
        self.pack_max_hp = max_hp;
        self.follow_max_hp();
    }

    /// Takes the maximum HP of a pack that it has just come into, which is no edit to it.
    pub(super) fn join_pack(&mut self, max_hp: Option<Hp>) {
        self.set_pack_max_hp(max_hp);
        self.answer_before_edit = self.answer();
    }

    /// Solves it again if another maximum HP has come into force, and returns whether one has.
    fn follow_max_hp(&mut self) -> bool {
        let max_hp = self.details.max_hp.or(self.pack_max_hp);
        if max_hp == self.max_hp() {
            return false;
        }
        self.answer_before_edit = self.answer();
        self.solved.set_max_hp(max_hp);
        self.note_change_all_over();
        true
    }

    /// Exchanges its grid for one of the same size that differs all over, also without a commit.
    pub(super) fn swap_grid(&mut self, grid: &mut Grid) {
        self.answer_before_edit = self.answer();
        self.solved.swap(grid);
        self.difference = None;
        self.note_change_all_over();
    }

    fn note_change_all_over(&mut self) {
        self.changes.clear();
        self.verdict.take();
        self.facts = Facts::default();
        self.revision = Revision::next();
    }

    /// Shows `cells`, and returns whether they differ from the last.
    fn show(&mut self, cells: NewCells) -> bool {
        let size = self.grid().size();
        let Some(changed) = self.take_in(cells) else { return false };
        let is_resized = size != self.grid().size();
        if is_resized {
            self.go_to(self.place);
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
        self.facts = Facts::default();
        self.revision = Revision::next();
        true
    }

    fn take_in(&mut self, cells: NewCells) -> Option<Region> {
        match cells {
            NewCells::Unsolved(grid) => {
                self.difference = None;
                self.solved.edit(|shown| *shown = grid)
            }
            NewCells::Solved { solved, changed, from_committed } => {
                self.solved = *solved;
                self.difference = from_committed;
                changed
            }
        }
    }
}
