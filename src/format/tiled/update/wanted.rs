//! Comparing what a map's cells hold with what they are to hold.

use crate::dungeon::{Cell, Dungeon, Grid, Kind, Occupant, Pos, Substitution};
use crate::format::Error;
use crate::format::tiled::kinds::MapKinds;
use crate::format::tiled::stack::Stack;
use crate::progress::Progress;

/// The rank of a kind that the dungeon doesn't have.
const OTHER_KIND: u16 = u16::MAX;

/// The dungeon that is being written, beside the kinds that the map has. The two lists may differ,
/// so a kind is known by its name and value. A cell that holds no kind will take any of its value.
pub(super) struct Wanted<'a> {
    pub grid: &'a Grid,
    kinds: &'a [Kind],
    present: &'a MapKinds<'a>,
}

impl<'a> Wanted<'a> {
    pub fn new(dungeon: &'a Dungeon, present: &'a MapKinds<'a>) -> Self {
        Self { grid: &dungeon.grid, kinds: &dungeon.details.kinds, present }
    }

    pub fn kind_of(&self, occupant: Occupant) -> Option<&'a Kind> {
        Kind::of(self.kinds, occupant)
    }

    fn named(&self, name: &str, cell: Cell) -> Occupant {
        match self.kinds.iter().position(|kind| kind.cell == cell && kind.name == name) {
            Some(index) => Kind::occupant(self.kinds, index),
            None if self.kind_of(cell.into()).is_some() => Occupant { cell, rank: OTHER_KIND },
            None => cell.into(),
        }
    }

    /// The name of the kind that a class is at a value.
    pub fn name_of<'c>(&'c self, class: &'c str, cell: Cell) -> &'c str {
        self.present.index_of(class, cell).map_or(class, |index| &self.present.list[index].name)
    }

    /// What the dungeon would call a tile or an object of this class and value.
    pub fn occupant(&self, class: &str, cell: Cell) -> Occupant {
        if class.is_empty() { cell.into() } else { self.named(self.name_of(class, cell), cell) }
    }

    /// The cells to which `stack`, which is of the dungeon's size, gives another value or kind.
    pub fn differences(
        &self,
        stack: &Stack<'_>,
        progress: &Progress,
    ) -> Result<impl Iterator<Item = Pos> + use<'a>, Error> {
        let list = &self.present.list;
        let wanted = list.iter().map(|kind| self.named(&kind.name, kind.cell));
        let translation: Substitution = Kind::occupants(list).into_iter().zip(wanted).collect();
        let mut present = stack.grid(progress)?;
        translation.apply(&mut present);
        let grid = self.grid;
        let positions = grid.size().region().positions();
        Ok(positions.filter(move |&pos| present.occupant(pos) != grid.occupant(pos)))
    }
}
