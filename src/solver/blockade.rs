//! Why a dungeon has no route.

use super::{Required, Table};
use crate::dungeon::{Grid, Pos};

/// The walls to blame, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Blockade {
    /// Clearing any one of these opens a route.
    Thin(Vec<Pos>),
    /// No single wall does. These are the ones that the knight can walk into.
    Thick(Vec<Pos>),
}

impl Blockade {
    /// Finds the walls to blame in a dungeon that has no route.
    pub fn find(grid: &Grid, table: &Table) -> Self {
        let mut met = Vec::new();
        let mut is_reached = vec![false; grid.size().columns()];
        is_reached[0] = true;
        for (row, cells) in grid.rows().enumerate() {
            let mut from_left = false;
            for (column, (cell, from_above)) in cells.iter().zip(&mut is_reached).enumerate() {
                let arrives = from_left || *from_above;
                if arrives && cell.is_wall() {
                    met.push(Pos::new(row, column));
                }
                from_left = arrives && !cell.is_wall();
                *from_above = from_left;
            }
        }
        let leads_on = |&pos: &Pos| table.required_after(pos) != Required::INFINITE;
        if met.iter().any(leads_on) {
            met.retain(leads_on);
            return Self::Thin(met);
        }
        Self::Thick(met)
    }

    pub fn walls(&self) -> &[Pos] {
        let (Self::Thin(walls) | Self::Thick(walls)) = self;
        walls
    }

    pub fn sentence(&self, grid: &Grid) -> &'static str {
        match self {
            _ if grid[Pos::START].is_wall() => "The knight's own cell is a wall.",
            _ if grid[grid.size().goal()].is_wall() => "The princess's cell is a wall.",
            Self::Thin(_) => {
                "Walls close every way. Clearing any one of those outlined opens a route."
            }
            Self::Thick(_) => {
                "Walls close every way. The knight gets no further than those outlined."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dungeon::{Cell, Size};
    use crate::testing::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_thin_blockade_is_exactly_the_walls_whose_removal_opens_a_route(seed: u64) {
            let dungeon = random_grid(Size::clamped(4, 5), (0, 0), 40, seed);
            if every_route(&dungeon).is_empty() {
                let opens = |&pos: &Pos| {
                    let mut cleared = dungeon.clone();
                    cleared.set(pos, Cell::ZERO);
                    !every_route(&cleared).is_empty()
                };
                let openers: Vec<_> = dungeon.size().region().positions().filter(opens).collect();
                match Blockade::find(&dungeon, &Table::new(&dungeon)) {
                    Blockade::Thin(walls) => prop_assert_eq!(walls, openers),
                    Blockade::Thick(walls) => prop_assert!(openers.is_empty() && !walls.is_empty()),
                }
            }
        }
    }
}
