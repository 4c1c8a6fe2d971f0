//! A file's levels: which is on show, and the edits that add, remove or move them.

use super::change::{Change, Header};
use super::difference::Difference;
use super::history::{Edit, Focus};
use super::{OpenFile, Report};
use crate::dungeon::{Contents, Details, Dungeon, Invalid, Kind, Pack};
use crate::editor::level::{Commit, Joining, Level, NewCells};
use crate::editor::{Detail, Notice};
use crate::phrasing::excerpt;

impl OpenFile {
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The level on show.
    pub fn level(&self) -> &Level {
        &self.levels[self.current]
    }

    pub fn level_index(&self) -> usize {
        self.current
    }

    /// Its title, or else its number.
    pub fn level_name(&self, index: usize) -> String {
        match self.levels[index].document.details().title.trim() {
            "" => format!("Level {}", index + 1),
            title => excerpt(title, 80),
        }
    }

    /// `None` for a single dungeon.
    pub fn pack(&self) -> Option<&Details> {
        self.header.pack.as_ref()
    }

    /// A snapshot of what is on show.
    pub fn contents(&self) -> Contents {
        self.header.clone().join(self.levels.iter().map(|level| level.document.dungeon()).collect())
    }

    /// A snapshot without the edit that is still going on.
    pub fn committed(&self) -> Contents {
        self.header
            .clone()
            .join(self.levels.iter().map(|level| level.document.committed()).collect())
    }

    fn focus(&self) -> Focus {
        (self.current, self.level().place())
    }

    /// The only way to change one level, so that every edit reaches the history.
    pub(in crate::editor) fn with_level<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> T {
        if !self.level().is_mid_edit() {
            self.place_before = self.level().place();
        }
        let result = change(&mut self.levels[self.current]);
        for commit in self.levels[self.current].document.take_commits() {
            self.record(commit);
        }
        let level = &mut self.levels[self.current];
        level.follow_document();
        self.reports.extend(level.take_reports().into_iter().map(Report::Level));
        result
    }

    fn record(&mut self, Commit { label, before, after, cells, joining }: Commit) {
        let has_grown = after.grid.size().cells() > before.grid.size().cells();
        if has_grown && let Err(cause) = self.check_room_for(&[]) {
            self.levels[self.current].document.rewrite(before.grid.into(), before.details);
            return self.reports.push(Report::Notice(Notice::warning(cause)));
        }
        let changes = vec![Change::Level(
            self.current,
            Difference::new(cells, before.details, &after.details),
        )];
        let edit = Edit::new(label, changes, (self.current, self.place_before), self.focus());
        self.history.record(edit, joining);
    }

    fn check_room_for(&self, more: &[Dungeon]) -> Result<(), Invalid> {
        let own = self.levels.iter().map(|level| level.grid().size());
        Pack::check(own.chain(more.iter().map(|dungeon| dungeon.grid.size())))
    }

    /// Applies `changes`, readies them to go the other way, and shows the level at `index`.
    pub(super) fn apply(
        &mut self,
        changes: &mut [Change],
        index: usize,
        mut ready: Option<NewCells>,
    ) {
        let (id, mode, view) = (self.level().id, self.level().mode_kind(), self.level().view);
        changes
            .iter_mut()
            .for_each(|change| change.apply(&mut self.header, &mut self.levels, &mut ready));
        changes.reverse();
        self.current = index.min(self.levels.len() - 1);
        if self.level().id != id {
            self.levels.iter_mut().filter(|level| level.id == id).for_each(Level::leave);
        }
        self.with_level(|level| level.take_over(mode, view));
    }

    /// Makes `changes` one undo step, which ends on the level at `index`.
    pub(super) fn perform(
        &mut self,
        label: &'static str,
        mut changes: Vec<Change>,
        index: usize,
        joining: Joining,
    ) {
        self.with_level(Level::finish_input);
        if !changes.is_empty() {
            let before = self.focus();
            self.apply(&mut changes, index, None);
            self.history.record(Edit::new(label, changes, before, self.focus()), joining);
        }
    }

    /// Nothing, if `change` leaves it as it is.
    pub(super) fn header_change(&self, change: impl FnOnce(&mut Header)) -> Option<Change> {
        let mut header = self.header.clone();
        change(&mut header);
        (header != self.header).then(|| Change::Header(Box::new(header)))
    }

    pub(in crate::editor) fn show_level(&mut self, index: usize) {
        if index != self.current {
            self.with_level(Level::finish_input);
            self.leave_field();
            self.apply(&mut [], index, None);
        }
    }

    /// After the level on show. A single dungeon becomes a pack. Returns the kinds that were left
    /// out because their values already have others.
    pub(in crate::editor) fn add_levels(
        &mut self,
        label: &'static str,
        mut more: Vec<Dungeon>,
    ) -> Result<Vec<Kind>, Invalid> {
        self.with_level(Level::finish_input);
        self.check_room_for(&more)?;
        let mut left_out = Vec::new();
        let header = self.header_change(|header| {
            header.pack.get_or_insert_default();
            for dungeon in &mut more {
                left_out.extend(Kind::merge(
                    &mut header.kinds,
                    std::mem::take(&mut dungeon.details.kinds),
                ));
            }
        });
        left_out.dedup();
        let last = self.current + more.len();
        let inserted = (self.current + 1..).zip(more).map(|(index, it)| Change::insert(index, it));
        self.perform(label, header.into_iter().chain(inserted).collect(), last, Joining::Alone);
        Ok(left_out)
    }

    /// A pack keeps at least one.
    pub(in crate::editor) fn delete_level(&mut self) {
        if self.levels.len() > 1 {
            let change = Change::remove(self.current, self.level());
            self.perform("Delete Level", vec![change], self.current, Joining::Alone);
        }
    }

    pub(in crate::editor) fn move_level(&mut self, from: usize, to: usize) {
        if from != to && from.max(to) < self.levels.len() {
            self.show_level(from);
            self.perform("Move Level", vec![Change::Move { from, to }], to, Joining::Alone);
        }
    }

    pub(in crate::editor) fn set_pack_detail(&mut self, detail: Detail) {
        let label = detail.pack_label();
        let change = self.header_change(|header| {
            header.pack.iter_mut().for_each(|it| detail.clone().apply_to(it))
        });
        self.perform(label, Vec::from_iter(change), self.current, Joining::SameField);
    }

    /// Levels are matched by their place, and only those that differ are touched.
    pub(super) fn replace_contents(&mut self, label: &'static str, contents: Contents) {
        let (header, dungeons) = Header::split(contents);
        let mut changes = Vec::from_iter(self.header_change(|own| *own = header));
        let surplus = self.levels.iter().enumerate().skip(dungeons.len()).rev();
        changes.extend(surplus.map(|(index, level)| Change::remove(index, level)));
        for (index, dungeon) in dungeons.into_iter().enumerate() {
            match self.levels.get(index).map(|level| level.document.committed()) {
                None => changes.push(Change::insert(index, dungeon)),
                Some(own) if own == dungeon => {}
                Some(own) => changes.push(Change::Level(index, Difference::between(dungeon, &own))),
            }
        }
        self.perform(label, changes, self.current, Joining::Alone);
    }
}
