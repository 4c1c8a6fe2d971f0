//! The blocks of cells that are kept for use in any tab: the stamps, and the last copy.

use super::effect::Effect;
use super::id::FileId;
use super::level::Rearrangement;
use super::own_files::{self, UpToDateFiles};
use super::{LevelAction, OpenFile, ToolAction};
use crate::dungeon::{Dungeon, Grid, Kind, Size};
use crate::storage::stamps::{LastCopy, Stamps};

/// The most rows or columns of a block that is stored.
const LONGEST_SIDE: usize = 256;

/// A change to the [`Shelf`].
#[derive(Clone, Debug, PartialEq)]
pub enum ShelfAction {
    ChooseStamp(usize),
    AddStamp(Box<Dungeon>),
    /// Turns or flips the stamp in hand. The stored one stays as it is.
    TurnStamp(Rearrangement),
    ForgetStamp,
    /// Notes the cells whose values have just gone to the clipboard, and the file that they are from.
    Copied(FileId, Box<Dungeon>),
}

/// The stamps and the last copy. Each block has the kinds that its cells hold.
#[derive(Default)]
pub struct Shelf {
    stored: Stamps,
    /// The index of the chosen stamp.
    chosen: usize,
    /// The chosen stamp, once it has been turned.
    turned: Option<Dungeon>,
    /// The last copy, as other windows know it.
    shared_copy: LastCopy,
    /// The last copy that this window made, with its tiles, which only its own file knows.
    own_copy: Option<(FileId, Dungeon)>,
}

fn fits(size: Size) -> bool {
    size.rows().max(size.columns()) <= LONGEST_SIDE
}

impl Shelf {
    pub fn stamps(&self) -> &[Dungeon] {
        &self.stored.stamps
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// The stamp in hand, as it has been turned.
    pub fn stamp(&self) -> Option<&Dungeon> {
        self.turned.as_ref().or(self.stamps().get(self.chosen))
    }

    /// The last copy as it is to go into `file`, if it has the values that have been `pasted`.
    pub(super) fn copy_of(&self, pasted: &Grid, file: FileId) -> Option<Dungeon> {
        match &self.own_copy {
            Some((source, copy)) if copy.grid == *pasted => {
                let grid =
                    if *source == file { copy.grid.clone() } else { copy.grid.without_tiles() };
                Some(Dungeon::new(grid, copy.details.clone()))
            }
            _ => self.shared_copy.copied.clone().filter(|copy| copy.grid == *pasted),
        }
    }

    pub(super) fn act(&mut self, action: ShelfAction) -> Effect {
        match action {
            ShelfAction::ChooseStamp(index) => {
                (self.chosen, self.turned) = (index, None);
                ToolAction::Choose(super::Tool::Stamp).into()
            }
            ShelfAction::AddStamp(new) => {
                let stored = own_files::change(&mut self.stored, move |Stamps { stamps }| {
                    stamps.retain(|known| *known != *new);
                    stamps.insert(0, (*new).clone());
                });
                stored.and(ShelfAction::ChooseStamp(0))
            }
            ShelfAction::TurnStamp(how) => {
                let turn = |it: &Dungeon| Dungeon::new(how.apply_to(&it.grid), it.details.clone());
                self.turned = self.stamp().map(turn);
                Effect::None
            }
            ShelfAction::ForgetStamp => {
                let forgotten = self.stamps().get(self.chosen).cloned();
                (self.chosen, self.turned) = (0, None);
                own_files::change(&mut self.stored, move |Stamps { stamps }| {
                    stamps.retain(|known| Some(known) != forgotten.as_ref());
                })
            }
            ShelfAction::Copied(file, copy) => self.note_copy(file, *copy),
        }
    }

    fn note_copy(&mut self, file: FileId, copy: Dungeon) -> Effect {
        let is_shared = !copy.details.kinds.is_empty() && fits(copy.grid.size());
        let shared =
            is_shared.then(|| Dungeon::new(copy.grid.without_tiles(), copy.details.clone()));
        let says_more = !copy.details.kinds.is_empty() || copy.grid.has_tags();
        self.own_copy = says_more.then_some((file, copy));
        if shared == self.shared_copy.copied {
            return Effect::None;
        }
        own_files::change(&mut self.shared_copy, move |last| last.copied.clone_from(&shared))
    }

    /// Has the blocks that hold the `old` kind call it by its `new` name.
    pub(super) fn rename(&mut self, old: &Kind, new: &str) -> Effect {
        let (old, new) = (old.name.clone(), new.to_owned());
        let is_held = self.stamps().iter().any(|it| Kind::named(&it.details.kinds, &old).is_some());
        let rename = move |block: &mut Dungeon| {
            let kinds = &mut block.details.kinds;
            if let (Some(index), None) = (Kind::named(kinds, &old), Kind::named(kinds, &new)) {
                kinds[index].name.clone_from(&new);
            }
        };
        for block in self.turned.iter_mut().chain(self.own_copy.as_mut().map(|(_, copy)| copy)) {
            rename(block);
        }
        if !is_held {
            return Effect::None;
        }
        own_files::change(&mut self.stored, move |stored| {
            stored.stamps.iter_mut().for_each(&rename)
        })
    }

    /// Reads what other windows have stored. The chosen stamp stays so, if it is still there.
    pub(super) fn reload(&mut self, files: &UpToDateFiles<'_>) {
        if let Some(stored) = files.load::<Stamps>() {
            let chosen = self.stamps().get(self.chosen);
            match stored.stamps.iter().position(|it| Some(it) == chosen) {
                Some(index) => self.chosen = index,
                None => (self.chosen, self.turned) = (0, None),
            }
            self.stored = stored;
        }
        if let Some(last) = files.load::<LastCopy>()
            && last.copied != self.shared_copy.copied
        {
            (self.shared_copy, self.own_copy) = (last, None);
        }
    }
}

/// Makes the selected cells a stamp.
pub fn make_stamp(file: &OpenFile) -> Effect {
    let region = file.level().document().place().region();
    if !fits(region.size()) {
        return Effect::warning(format_args!(
            "a stamp has at most {LONGEST_SIDE} rows and columns"
        ));
    }
    let Dungeon { grid, details } = file.named(file.level()).cut_out(region);
    let stamp = Dungeon::new(grid.without_tiles(), details);
    Effect::info(format!("Made a {} stamp", region.size()))
        .and(LevelAction::Deselect)
        .and(ShelfAction::AddStamp(Box::new(stamp)))
}
