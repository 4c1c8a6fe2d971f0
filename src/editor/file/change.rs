//! The parts that an undo step is made of.

use super::difference::{Difference, details_bytes};
use crate::dungeon::{Cell, Contents, Details, Dungeon, Grid, Hp, Kind, Pack};
use crate::editor::level::{Level, NewCells};
use crate::format::tiled::TileValues;

/// What a file holds besides its levels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub kinds: Vec<Kind>,
    /// The pack's details, without its kinds. A single dungeon has none.
    pub pack: Option<Details>,
    /// What the tiles stand for, if the file is a Tiled map.
    pub tiles: TileValues,
}

impl Header {
    pub fn split(mut contents: Contents) -> (Self, Vec<Dungeon>) {
        let kinds = std::mem::take(&mut contents.details_mut().kinds);
        match contents {
            Contents::Dungeon(dungeon) => (Self { kinds, ..Self::default() }, vec![dungeon]),
            Contents::Pack(pack) => {
                (Self { kinds, pack: Some(pack.details), ..Self::default() }, pack.levels)
            }
        }
    }

    /// The pack's maximum HP.
    pub fn max_hp(&self) -> Option<Hp> {
        self.pack.as_ref()?.max_hp
    }

    /// The contents made of this header and `levels`, of which there is at least one.
    pub fn join(self, mut levels: Vec<Dungeon>) -> Contents {
        let mut contents = match self.pack {
            Some(details) => Contents::Pack(Pack { details, levels }),
            None => Contents::Dungeon(levels.swap_remove(0)),
        };
        contents.details_mut().kinds = self.kinds;
        contents
    }
}

/// One change to a file, which names levels by their index. Applying it turns it into its inverse.
pub enum Change {
    Level(usize, Difference),
    /// The level's other grid, for a change all over it.
    Grid(usize, Grid),
    Header(Box<Header>),
    /// Puts in the level that it holds, or else takes out the one that is there.
    Slot {
        index: usize,
        held: Option<Box<Level>>,
        cells: usize,
    },
    Move {
        from: usize,
        to: usize,
    },
}

impl Change {
    pub fn insert(index: usize, dungeon: Dungeon) -> Self {
        Self::Slot {
            index,
            cells: dungeon.grid.size().cells(),
            held: Some(Box::new(Level::new(dungeon, None))),
        }
    }

    pub fn remove(index: usize, grid: &Grid) -> Self {
        Self::Slot { index, held: None, cells: grid.size().cells() }
    }

    /// Makes the change. The first difference to be applied takes the cells that are `ready`.
    pub fn apply(
        &mut self,
        header: &mut Header,
        levels: &mut Vec<Level>,
        ready: &mut Option<NewCells>,
    ) {
        match self {
            Self::Level(index, difference) => difference.apply(&mut levels[*index], ready.take()),
            Self::Grid(index, grid) => levels[*index].swap_grid(grid),
            Self::Header(other) => std::mem::swap(&mut **other, header),
            Self::Slot { index, held, .. } => match held.take() {
                Some(mut level) => {
                    level.join_pack(header.max_hp());
                    levels.insert(*index, *level);
                }
                None => held.insert(Box::new(levels.remove(*index))).hide(),
            },
            Self::Move { from, to } => {
                let level = levels.remove(*from);
                levels.insert(*to, level);
                std::mem::swap(from, to);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::Level(_, difference) => difference.bytes,
            Self::Grid(_, grid) => grid.bytes(),
            Self::Header(header) => {
                let kinds = header.kinds.iter().map(|kind| size_of::<Kind>() + kind.name.len());
                kinds.sum::<usize>()
                    + header.tiles.bytes()
                    + header.pack.as_ref().map_or(0, details_bytes)
            }
            // The cells and their table.
            Self::Slot { cells, .. } => size_of::<Level>() + 2 * cells * size_of::<Cell>(),
            Self::Move { .. } => 0,
        };
        size_of::<Self>() + held
    }
}
