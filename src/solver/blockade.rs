//! Why a dungeon has no route.

use super::{Bottleneck, Table, sweep_forward};
use crate::dungeon::{Grid, Pos};
use crate::progress::{Cancelled, Progress};

/// What is to blame: some walls, in reading order, or the maximum HP.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Blockade {
    /// Walls close every way, and clearing any one of these opens a route.
    Thin(Vec<Pos>),
    /// No single wall does. These are the ones that the knight can walk into.
    Thick(Vec<Pos>),
    /// There are ways past the walls, but each needs a higher maximum.
    Maximum(Bottleneck),
}

impl Blockade {
    /// Finds what is to blame in a dungeon that has no route.
    pub fn find(grid: &Grid, table: &Table, progress: &Progress) -> Result<Self, Cancelled> {
        if table.max_hp().is_some()
            && let Some(bottleneck) = Bottleneck::find(grid, progress)?
        {
            return Ok(Self::Maximum(bottleneck));
        }
        let openers = walls_that_open_a_route(grid, table);
        Ok(if openers.is_empty() { Self::Thick(walls_met(grid)) } else { Self::Thin(openers) })
    }

    pub fn walls(&self) -> &[Pos] {
        match self {
            Self::Thin(walls) | Self::Thick(walls) => walls,
            Self::Maximum(_) => &[],
        }
    }

    pub fn sentence(&self, grid: &Grid) -> String {
        match self {
            _ if grid[Pos::START].is_wall() => "The knight's own cell is a wall.".into(),
            _ if grid[grid.size().goal()].is_wall() => "The princess's cell is a wall.".into(),
            Self::Thin(_) => {
                "Walls close every way. Clearing any one of those outlined opens a route.".into()
            }
            Self::Thick(_) => {
                "Walls close every way. The knight gets no further than those outlined.".into()
            }
            Self::Maximum(Bottleneck { least_max_hp, pos }) => format!(
                "The maximum HP is too low. A maximum of {least_max_hp} would open a route, which \
                 needs that much at {pos}."
            ),
        }
    }
}

/// The walls that a knight with all the HP that he may have can reach, and win from.
fn walls_that_open_a_route(grid: &Grid, table: &Table) -> Vec<Pos> {
    let mut walls = Vec::new();
    let rules = table.rules();
    sweep_forward(grid.size(), rules, rules.full_hp().into(), |pos, arrival| {
        let cell = grid[pos];
        if cell.is_wall() && arrival.is_some_and(|hp| table.required_after(pos).is_met_by(hp)) {
            walls.push(pos);
        }
        cell.value()
    });
    walls
}

/// The walls that a knight who couldn't die would walk into.
fn walls_met(grid: &Grid) -> Vec<Pos> {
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
    met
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
                match Blockade::find(&dungeon, &Table::new(&dungeon), &Progress::default()).unwrap() {
                    Blockade::Maximum(_) => prop_assert!(false, "there is no maximum"),
                    Blockade::Thin(walls) => prop_assert_eq!(walls, openers),
                    Blockade::Thick(walls) => prop_assert!(openers.is_empty() && !walls.is_empty()),
                }
            }
        }
    }
}
