//! A grid together with the kinds that name its cells.

use std::collections::HashSet;

use super::{Details, Dungeon, Grid, Kind, Pos, Region, Substitution};

/// A level's cells and its file's kinds, which the editor keeps apart.
#[derive(Clone, Copy)]
pub(crate) struct NamedGrid<'a> {
    pub grid: &'a Grid,
    pub kinds: &'a [Kind],
}

impl<'a> NamedGrid<'a> {
    /// The kind that a cell holds. It is `None` outside the grid.
    pub fn kind_at(self, pos: Pos) -> Option<&'a Kind> {
        self.grid.get(pos)?;
        Kind::of(self.kinds, self.grid.occupant(pos))
    }

    /// What a cell is called: `Demon`, `floor`, `wall` or `−4`.
    pub fn label_at(self, pos: Pos) -> String {
        Kind::label(self.kinds, self.grid.occupant(pos))
    }

    /// Whether the other has another value at `pos`, or a kind of another name.
    pub fn differs_at(self, other: Self, pos: Pos) -> bool {
        let names = || self.kind_at(pos).zip(other.kind_at(pos));
        self.grid.get(pos) != other.grid.get(pos) || names().is_some_and(|(a, b)| a.name != b.name)
    }

    /// How a cell changes on the way to `after`: `Demon → floor`, or `Demon −9 → −7`.
    pub fn change_at(self, after: Self, pos: Pos) -> String {
        let (old, new) = (self.label_at(pos), after.label_at(pos));
        if old == new {
            format!("{old} {} → {}", self.grid[pos].label(), after.grid[pos].label())
        } else {
            format!("{old} → {new}")
        }
    }

    /// The cells of `region` as a dungeon, which has only the kinds that they hold.
    pub fn cut_out(self, region: Region) -> Dungeon {
        let mut grid = self.grid.cropped(region);
        if self.kinds.is_empty() {
            return grid.into();
        }
        let held: HashSet<_> = self.grid.runs_in(region).map(|(occupant, _)| occupant).collect();
        let all = self.kinds.iter().zip(Kind::occupants(self.kinds));
        let kinds: Vec<_> =
            all.filter(|(_, it)| held.contains(it)).map(|it| it.0.clone()).collect();
        Substitution::by_name(self.kinds, &kinds).apply(&mut grid);
        Dungeon::new(grid, Details { kinds, ..Details::default() })
    }
}

impl Dungeon {
    pub(crate) fn named(&self) -> NamedGrid<'_> {
        NamedGrid { grid: &self.grid, kinds: &self.details.kinds }
    }
}
