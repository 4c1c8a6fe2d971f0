//! A file's levels: which is on show, and the edits that add, remove or move them.

use super::OpenFile;
use super::change::{Change, Header};
use super::difference::Difference;
use super::history::{UndoFocus, UndoStep};
use super::import::{Import, ImportStep};
use crate::dungeon::{Contents, Details, Dungeon, Grid, Intent, Invalid, Pack};
use crate::editor::effect::Effect;
use crate::editor::level::{Commit, Level, NewCells, UndoJoin};
use crate::editor::{Detail, LevelAction, LevelId, ModeKind};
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

    pub fn index_of(&self, id: LevelId) -> Option<usize> {
        self.levels.iter().position(|level| level.id() == id)
    }

    /// A level's title, or else its number.
    pub fn level_name(&self, index: usize) -> String {
        match self.levels[index].document().details().title.trim() {
            "" => format!("Level {}", index + 1),
            title => excerpt(title, 80),
        }
    }

    /// The indices of the levels whose intents are broken.
    pub fn broken_levels(&self) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(|&index| self.levels[index].document().is_broken())
    }

    /// The pack's own details, which a single dungeon lacks.
    pub fn pack(&self) -> Option<&Details> {
        self.header.pack.as_ref()
    }

    /// A snapshot of what is on show.
    pub fn contents(&self) -> Contents {
        self.header
            .clone()
            .join(self.levels.iter().map(|level| level.document().dungeon()).collect())
    }

    /// A snapshot without the edit that is still going on.
    pub fn committed(&self) -> Contents {
        self.header
            .clone()
            .join(self.levels.iter().map(|level| level.document().committed()).collect())
    }

    fn focus(&self) -> UndoFocus {
        (self.current, self.level().document().place())
    }

    /// Calls a method of the level on show, and records the edits that it makes.
    pub(super) fn change_level(&mut self, change: impl FnOnce(&mut Level) -> Effect) -> Effect {
        self.note_place();
        let effect = change(&mut self.levels[self.current]);
        // What was to follow an edit must not happen if that has been taken back.
        let refusal = self.record_commits();
        if refusal.is_none() { effect } else { refusal }
    }

    pub(super) fn note_place(&mut self) {
        if !self.level().is_mid_edit() {
            self.place_before = self.level().document().place();
        }
    }

    pub(super) fn record_commits(&mut self) -> Effect {
        let mut effect = Effect::None;
        for commit in self.levels[self.current].take_commits() {
            effect = effect.and(self.record(commit));
        }
        effect
    }

    /// Makes a commit an undo step, or takes it back if it has grown the pack past its limit.
    fn record(&mut self, Commit { label, before, after, cells, joining }: Commit) -> Effect {
        let has_grown = after.grid.size().cells() > before.grid.size().cells();
        if has_grown && let Err(cause) = self.check_room_for(&[]) {
            self.levels[self.current].rewrite(before.grid.into(), before.details);
            return Effect::warning(cause);
        }
        let difference = Difference::new(cells, before.details, &after.details);
        let changes = vec![Change::Level(self.current, difference)];
        let step = UndoStep::new(label, changes, (self.current, self.place_before), self.focus());
        self.history.record(step, joining);
        Effect::None
    }

    pub(in crate::editor) fn check_room_for(&self, more: &[Dungeon]) -> Result<(), Invalid> {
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
        let shown = self.level();
        let (id, mode, view) = (shown.id(), shown.mode_kind(), shown.display().view);
        for change in changes.iter_mut() {
            change.apply(&mut self.header, &mut self.levels, &mut ready);
        }
        changes.reverse();
        for level in &mut self.levels {
            level.set_pack_max_hp(self.header.max_hp());
        }
        self.current = index.min(self.levels.len() - 1);
        if self.level().id() != id
            && let Some(left) = self.index_of(id)
        {
            self.levels[left].hide();
        }
        self.levels[self.current].take_over(mode, view, None);
    }

    /// Makes `changes` one undo step, which ends on the level at `index`.
    pub(super) fn perform(
        &mut self,
        label: &'static str,
        mut changes: Vec<Change>,
        index: usize,
        joining: UndoJoin,
    ) -> Effect {
        let effect = self.change_level(Level::finish_input);
        if !changes.is_empty() {
            let before = self.focus();
            self.apply(&mut changes, index, None);
            self.history.record(UndoStep::new(label, changes, before, self.focus()), joining);
        }
        effect
    }

    /// The change that `edit` makes to the header, if it makes any. Tiles follow their kinds.
    pub(super) fn header_change(&self, edit: impl FnOnce(&mut Header)) -> Option<Change> {
        let mut header = self.header.clone();
        edit(&mut header);
        header.tiles = header.tiles.after_edit(&self.header.kinds, &header.kinds);
        (header != self.header).then(|| Change::Header(Box::new(header)))
    }

    pub(super) fn show_level(&mut self, index: usize) -> Effect {
        if index == self.current {
            return Effect::None;
        }
        let effect = self.leave();
        self.apply(&mut [], index, None);
        effect
    }

    /// A level to come after the one on show, and to be played by the same rules.
    pub(in crate::editor) fn new_level(&self, grid: Grid) -> Dungeon {
        let max_hp = self.level().document().details().max_hp;
        Dungeon::new(grid, Details { max_hp, ..Details::default() })
    }

    /// Adds a level after the one on show, which makes a single dungeon a pack.
    pub(super) fn add_level(&mut self, label: &'static str, dungeon: Dungeon) -> Effect {
        if let Err(cause) = self.check_room_for(std::slice::from_ref(&dungeon)) {
            return Effect::warning(cause);
        }
        let index = self.current + 1;
        let header = self.header_change(|header| _ = header.pack.get_or_insert_default());
        let changes = header.into_iter().chain([Change::insert(index, dungeon)]).collect();
        self.perform(label, changes, index, UndoJoin::Alone)
    }

    /// Takes in another file's levels, or first asks about them. If they are a puzzle, this file
    /// goes into Play.
    pub(super) fn import(&mut self, import: Import) -> Effect {
        if let Some(question) = import.question(self) {
            return Effect::ask(question);
        }
        let is_secret = import.is_secret(self);
        let ImportStep { label, changes, shown, notes } = match import.into_step(self) {
            Ok(step) => step,
            Err(cause) => return Effect::warning(cause),
        };
        let mut effect = self.perform(label, changes, shown, UndoJoin::Alone);
        if !notes.is_empty() {
            effect = effect.and(Effect::warning(notes.join("; ")));
        }
        self.hides_solution |= is_secret;
        if is_secret { effect.and(LevelAction::Enter(ModeKind::Play)) } else { effect }
    }

    /// Deletes the level on show, unless it is the only one.
    pub(super) fn delete_level(&mut self) -> Effect {
        if self.levels.len() == 1 {
            return Effect::None;
        }
        let change = Change::remove(self.current, self.level().grid());
        self.perform("Delete Level", vec![change], self.current, UndoJoin::Alone)
    }

    pub(super) fn move_level(&mut self, from: usize, to: usize) -> Effect {
        if from == to || from.max(to) >= self.levels.len() {
            return Effect::None;
        }
        let shown = self.show_level(from);
        shown.and(self.perform("Move Level", vec![Change::Move { from, to }], to, UndoJoin::Alone))
    }

    pub(super) fn set_intents(&mut self, intents: Vec<(usize, Intent)>) -> Effect {
        let change = |(index, intent): (usize, Intent)| {
            let old = self.levels[index].document().committed();
            let mut new = old.clone();
            new.details.intent = Some(intent);
            Change::Level(index, Difference::between(new, &old))
        };
        let changes = intents.into_iter().map(change).collect();
        self.perform("Intents", changes, self.current, UndoJoin::Alone)
    }

    pub(super) fn set_pack_detail(&mut self, detail: Detail) -> Effect {
        let label = detail.pack_label();
        let change = self.header_change(|header| {
            if let Some(details) = &mut header.pack {
                detail.apply_to(details);
            }
        });
        self.perform(label, Vec::from_iter(change), self.current, UndoJoin::SameField)
    }
}
