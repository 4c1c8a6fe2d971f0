//! Bringing another file's levels into a pack, and what has to be asked first.

use super::change::{Change, Header};
use super::difference::Difference;
use super::{FileAction, OpenFile};
use crate::dungeon::{Contents, Details, Dungeon, Hp, Merger, Pack, Precedence};
use crate::editor::Target;
use crate::editor::dialogs::Question;
use crate::editor::effect::Effect;

/// Another file's levels on their way in, with what the user has said about them so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    contents: Contents,
    placement: Option<Placement>,
    precedence: Option<Precedence>,
}

/// Where imported levels go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Placement {
    AfterShown,
    /// In the place of the level at this index.
    Replacing(usize),
}

/// The undo step that an import makes.
pub(super) struct ImportStep {
    pub label: &'static str,
    pub changes: Vec<Change>,
    /// The index of the level that is on show afterwards.
    pub shown: usize,
    /// What has to be said about whatever has not come over as it was.
    pub notes: Vec<String>,
}

impl Import {
    pub fn new(contents: Contents) -> Self {
        Self { contents, placement: None, precedence: None }
    }

    /// The import of a dungeon in the place of the level at `index`.
    pub(super) fn replacing(self, index: usize) -> Self {
        Self { placement: Some(Placement::Replacing(index)), ..self }
    }

    /// Whether its solution has to be hidden. A new version of one of a puzzle's own levels needn't be.
    pub(super) fn is_secret(&self, file: &OpenFile) -> bool {
        let is_own =
            matches!(self.placement, Some(Placement::Replacing(_))) && file.committed().is_puzzle();
        self.contents.is_puzzle() && !is_own
    }

    /// The next thing that the user has to decide. Each answer leads to this import again.
    pub(super) fn question(&self, file: &OpenFile) -> Option<Question> {
        let target = file.target();
        if self.placement.is_none()
            && let Some(index) = self.original(file)
        {
            let placed = |placement| Self { placement: Some(placement), ..self.clone() }.on(target);
            let [replace, add] = [Placement::Replacing(index), Placement::AfterShown].map(placed);
            return Some(Question::replace_level(index, &file.level_name(index), replace, add));
        }
        let clashes = Merger::clashes(file.kinds(), &self.contents.details().kinds);
        if self.precedence.is_some() || clashes.is_empty() {
            return None;
        }
        let settled = |precedence| Self { precedence: Some(precedence), ..self.clone() }.on(target);
        Some(Question::which_value(
            &clashes,
            settled(Precedence::Ours),
            settled(Precedence::Theirs),
        ))
    }

    fn on(self, target: Target) -> Effect {
        Effect::on(target, FileAction::Import(Box::new(self)))
    }

    /// The index of the level that a single dungeon seems to be a new version of, by its title.
    fn original(&self, file: &OpenFile) -> Option<usize> {
        let Contents::Dungeon(dungeon) = &self.contents else { return None };
        let title = dungeon.details.title.trim();
        let has_title = |&index: &usize| {
            !title.is_empty() && file.levels[index].document().details().title.trim() == title
        };
        [file.current].into_iter().chain(0..file.levels.len()).find(has_title)
    }

    pub(super) fn into_step(self, file: &OpenFile) -> Result<ImportStep, String> {
        let precedence = self.precedence.unwrap_or(Precedence::Both);
        let merger = Merger::new(file.kinds(), &self.contents.details().kinds, precedence);
        let mut header = Header { kinds: merger.kinds.clone(), ..file.header.clone() };
        let mut dungeons: Vec<Dungeon> = self.contents.dungeons().collect();
        for dungeon in &mut dungeons {
            dungeon.details.kinds.clear();
            merger.for_theirs.apply(&mut dungeon.grid);
        }
        let mut notes: Vec<_> = merger.notes().collect();
        let replaced = match self.placement {
            Some(Placement::Replacing(index)) => Some(index),
            Some(Placement::AfterShown) | None => None,
        };
        let mut changes = Vec::new();
        let kept = file.levels.iter().enumerate().filter(|&(index, _)| Some(index) != replaced);
        let sizes = kept.clone().map(|(_, level)| level.grid().size());
        Pack::check(sizes.chain(dungeons.iter().map(|it| it.grid.size())))
            .map_err(|cause| cause.to_string())?;
        for (index, level) in kept {
            let grid = merger.for_ours.applied(level.grid(), level.grid().size().region());
            changes.extend(grid.map(|grid| Change::Grid(index, grid)));
        }
        let (label, shown) = if let Some(index) = replaced {
            let Ok([dungeon]) = <[Dungeon; 1]>::try_from(dungeons) else {
                return Err(
                    "a level can be replaced by one dungeon, and that file is a pack".into()
                );
            };
            let old = file.levels[index].document().committed();
            notes.extend(note_on_max_hp(&dungeon.details, file.levels[index].document().max_hp()));
            let details = without_inherited(dungeon.details, file.pack()).filled_from(&old.details);
            let details = Details { max_hp: old.details.max_hp, ..details };
            changes.push(Change::Level(
                index,
                Difference::between(Dungeon::new(dungeon.grid, details), &old),
            ));
            ("Replace Level", index)
        } else {
            header.pack.get_or_insert_default();
            notes.extend(adopt_max_hp(&mut dungeons, header.max_hp()));
            let last = file.current + dungeons.len();
            let inserted = (file.current + 1..).zip(dungeons);
            changes.extend(inserted.map(|(index, dungeon)| Change::insert(index, dungeon)));
            ("Import Levels", last)
        };
        changes.extend(file.header_change(|own| *own = header));
        Ok(ImportStep { label, changes, shown, notes })
    }
}

/// A level's details without those that it was given when it was taken out of this pack.
fn without_inherited(mut details: Details, pack: Option<&Details>) -> Details {
    let Some(pack) = pack else { return details };
    if details.author == pack.author {
        details.author.clear();
    }
    details.puzzle &= !pack.puzzle;
    details
}

/// The note for a new version of a level, which is played under the maximum HP that is `in_force`
/// for the old one. Any that it comes with may be what the pack had when it was taken out.
fn note_on_max_hp(imported: &Details, in_force: Option<Hp>) -> Option<String> {
    let brought = imported.max_hp.filter(|&max_hp| Some(max_hp) != in_force)?;
    let kept = in_force.map_or("has none".into(), |max_hp| format!("keeps its {max_hp}"));
    Some(format!("the import had a maximum of {brought} HP, and the level {kept}"))
}

/// Has new levels with the pack's maximum HP follow it from now on. Returns a note if any had none.
fn adopt_max_hp(dungeons: &mut [Dungeon], of_pack: Option<Hp>) -> Option<String> {
    let max_hp = of_pack?;
    let had_none = dungeons.iter().any(|it| it.details.max_hp.is_none());
    for dungeon in dungeons.iter_mut().filter(|it| it.details.max_hp == of_pack) {
        dungeon.details.max_hp = None;
    }
    had_none.then(|| format!("the pack's maximum of {max_hp} HP now holds for the import too"))
}
