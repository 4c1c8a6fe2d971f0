//! Generating a dungeon to order.
//!
//! A route is planted whose cells are drawn like all the others and leave the knight on exactly
//! 1 HP. Cells on rival routes are then worsened a little at a time until no rival survives, and
//! what was taken is given back to cells where it does no harm, so the route doesn't stand out.
//!
//! In a large dungeon the worsened cells would show as a band around the route. There the best route
//! of the random grid is kept instead, which leaves only ties to break and no mark on the picture.
//!
//! A seed must give the same dungeon for ever. Only integers are used, and any change to the order
//! or number of random draws is a breaking change.

mod dice;
mod draft;
mod values;

use crate::dungeon::{Cell, Grid, Hp, Size};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Greedy, Table, Verdict};
use dice::Dice;
use draft::Draft;

const LIMIT: i64 = Cell::LIMIT as i64;
const MOST_CELLS_FOR_PLANTING: usize = 32 * 32;

/// What a generated dungeon has to be. The same recipe gives the same dungeon in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Its rows and columns.
    pub size: Size,
    /// Its minimum HP.
    pub hp: Hp,
    /// The share of all cells, rounded to a whole number of them.
    pub wall_percent: u8,
    /// Chooses among the dungeons that fit.
    pub seed: u64,
    /// Exactly one route survives.
    pub unique: bool,
    /// Greedy play dies.
    pub tricky: bool,
}

/// Why a recipe gave no dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// With the most that this size can need.
    #[error("a {0} dungeon can need at most {1} HP, with every cell at the limit of -100,000")]
    TooMuchHp(Size, i64),
    /// With the largest share that fits.
    #[error("a {0} dungeon has room for at most {1}% walls beside a route")]
    TooManyWalls(Size, usize),
    /// Greedy play can't be made to die.
    #[error(
        "greedy play can't go wrong here: it needs a fork that hides its cost, so at least 2 × 3 \
         cells and a way round the walls"
    )]
    NoRoomForTrap,
    /// With the number of tries.
    #[error(
        "{0} tries found no such dungeon; try a larger size, fewer walls, less HP or another seed"
    )]
    NotFound(usize),
    #[doc(hidden)]
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for GenerateError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Recipe {
    /// No walls, and no promise but the HP. Set the fields for more.
    pub fn new(size: Size, hp: Hp, seed: u64) -> Self {
        Self { size, hp, wall_percent: 0, seed, unique: false, tricky: false }
    }

    /// # Errors
    /// When there is no such dungeon, or none was found.
    pub fn generate(&self) -> Result<Grid, GenerateError> {
        self.generate_with(&Progress::default())
    }

    pub(crate) fn generate_with(&self, progress: &Progress) -> Result<Grid, GenerateError> {
        generate(*self, progress)
    }

    fn cells_off_route(self) -> usize {
        self.size.cells() - self.size.route_length()
    }

    fn walls_at(self, percent: u8) -> usize {
        ((self.size.cells() as u64 * u64::from(percent) + 50) / 100) as usize
    }

    fn check_possible(self) -> Result<(), GenerateError> {
        let most_hp = self.size.route_length() as i64 * LIMIT + 1;
        let most_percent = (0..=100)
            .rfind(|&percent| self.walls_at(percent) <= self.cells_off_route())
            .unwrap_or(0);
        if i64::from(self.hp) > most_hp {
            Err(GenerateError::TooMuchHp(self.size, most_hp))
        } else if self.wall_percent > most_percent {
            Err(GenerateError::TooManyWalls(self.size, most_percent.into()))
        } else if self.tricky
            && (self.cells_off_route() < 2
                || self.walls_at(self.wall_percent) == self.cells_off_route())
        {
            Err(GenerateError::NoRoomForTrap)
        } else {
            Ok(())
        }
    }

    fn is_met_by(self, grid: &Grid, table: &Table) -> bool {
        Verdict::new(grid, table, None).is_some_and(|verdict| {
            verdict.start == self.hp
                && (verdict.is_unique() || !self.unique)
                && (verdict.greedy != Greedy::Survives || !self.tricky)
        })
    }
}

fn generate(recipe: Recipe, progress: &Progress) -> Result<Grid, GenerateError> {
    recipe.check_possible()?;
    let mut dice = Dice::new(recipe.seed);
    let tries = (500_000 / recipe.size.cells()).clamp(4, 2000);
    for attempt in 0..tries {
        // Where only the planted route survives, greedy play is much more likely to die.
        let is_alone = recipe.unique || (recipe.tricky && attempt > 0);
        let mut draft =
            Draft::plant(recipe, i64::from(recipe.hp) - i64::from(!is_alone), &mut dice);
        if recipe.size.cells() > MOST_CELLS_FOR_PLANTING {
            draft.adopt_best_route(recipe.hp, &mut dice);
        }
        draft.shut_out_rivals(&mut dice, progress)?;
        if recipe.is_met_by(&draft.grid, &draft.table) {
            return Ok(draft.grid);
        }
    }
    Err(GenerateError::NotFound(tries))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::format::snippet::Language;
    use crate::testing::*;

    fn recipe(rows: usize, columns: usize, hp: i64, wall_percent: u8, seed: u64) -> Recipe {
        Recipe {
            size: Size::clamped(rows, columns),
            hp: Hp::clamped(hp),
            wall_percent,
            seed,
            unique: true,
            tricky: true,
        }
    }

    fn made(recipe: Recipe) -> Result<Grid, GenerateError> {
        generate(recipe, &Progress::default())
    }

    #[test]
    fn seeds_keep_their_dungeons() {
        let plain = Recipe { unique: false, tricky: false, ..recipe(2, 5, 1000, 0, u64::MAX) };
        let made =
            [recipe(4, 4, 10, 0, 1), recipe(5, 6, 25, 20, 2026), plain, recipe(3, 342, 30, 5, 7)]
                .map(|recipe| Language::Json.dungeon(&made(recipe).unwrap()));
        assert_eq!(made.join("\n"), include_str!("../../../tests/fixtures/seeds.txt").trim_end());
    }

    #[test]
    fn impossible_recipes_are_explained() {
        assert!(matches!(
            made(recipe(3, 3, 500_002, 0, 1)),
            Err(GenerateError::TooMuchHp(_, 500_001))
        ));
        assert!(matches!(made(recipe(3, 3, 5, 60, 1)), Err(GenerateError::TooManyWalls(_, 49))));
        assert_eq!(made(recipe(1, 9, 5, 0, 1)), Err(GenerateError::NoRoomForTrap));
        assert_eq!(made(recipe(2, 2, 5, 0, 1)), Err(GenerateError::NoRoomForTrap));
        assert!(matches!(made(recipe(2, 3, 400_001, 0, 1)), Err(GenerateError::NotFound(_))));
    }

    #[test]
    fn the_extremes_of_hp_can_be_had() {
        for (rows, columns, hp) in
            [(1, 1, 1), (1, 1, 100_001), (4, 4, 700_001), (4, 4, 700_000), (1, 300, 7)]
        {
            let grid =
                made(Recipe { unique: false, tricky: false, ..recipe(rows, columns, hp, 0, 3) })
                    .unwrap();
            assert_eq!(min_hp_by_walking(&grid), Some(hp));
        }
    }

    #[test]
    fn the_route_looks_like_the_rest() {
        let (mut on_route, mut elsewhere) = (Vec::new(), Vec::new());
        for seed in 0..10 {
            let grid = made(recipe(30, 30, 20, 10, seed)).unwrap();
            let route = Table::new(&grid).route().unwrap();
            for pos in grid.size().region().positions() {
                if route.cells().contains(&pos) { &mut on_route } else { &mut elsewhere }
                    .extend(grid.value(pos).map(f64::from));
            }
        }
        let moment = |values: &[f64], power| {
            values.iter().map(|value| value.powi(power)).sum::<f64>() / values.len() as f64
        };
        let deviation = moment(&elsewhere, 2).sqrt();
        assert!((moment(&on_route, 1) - moment(&elsewhere, 1)).abs() < 0.15 * deviation);
        assert!((moment(&on_route, 2).sqrt() - deviation).abs() < 0.15 * deviation);
    }

    #[test]
    fn no_band_marks_the_route_of_a_large_dungeon() {
        let grid = made(recipe(100, 100, 20, 10, 1)).unwrap();
        let route = Table::new(&grid).route().unwrap();
        let mean_at = |distances: std::ops::Range<usize>| {
            let is_there = |pos: &crate::Pos| {
                distances.contains(&pos.row.abs_diff(route.cells()[pos.moves()].row))
            };
            let values: Vec<_> = grid
                .size()
                .region()
                .positions()
                .filter(is_there)
                .filter_map(|pos| grid.value(pos))
                .collect();
            f64::from(values.iter().sum::<i32>()) / values.len() as f64
        };
        assert!((mean_at(1..6) - mean_at(15..100)).abs() < 1.0);
    }

    #[test]
    fn large_recipes_are_met_at_the_extremes() {
        for (rows, columns, hp, walls) in [
            (40, 40, 1, 0),
            (40, 40, 7_000_000, 30),
            (40, 40, 900_000, 0),
            (33, 90, 15, 90),
            (2, 900, 40, 10),
        ] {
            for seed in 0..3 {
                assert_eq!(
                    made(recipe(rows, columns, hp, walls, seed)).err(),
                    None,
                    "{rows} × {columns}, {hp} HP"
                );
            }
        }
        for (rows, columns, hp) in [(40, 40, 7_900_001), (40, 40, 7_900_000), (1, 2000, 3)] {
            assert_eq!(
                made(Recipe { unique: false, tricky: false, ..recipe(rows, columns, hp, 0, 1) })
                    .err(),
                None,
                "{hp} HP"
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn every_promise_holds_on_a_walk_of_every_route(
            (rows, columns) in (3..6usize, 3..6usize),
            hp in prop_oneof![1..30i64, 1..200_000i64],
            walls in 0..25u8,
            (seed, unique, tricky) in any::<(u64, bool, bool)>(),
        ) {
            let grid =
                made(Recipe { unique, tricky, ..recipe(rows, columns, hp, walls, seed) }).unwrap();
            prop_assert_eq!(min_hp_by_walking(&grid), Some(hp));
            prop_assert!(!unique || surviving_routes(&grid, hp).len() == 1);
            prop_assert!(!tricky || Greedy::play(&grid, Hp::clamped(hp)) != Greedy::Survives);
            let share = grid.rows().flatten().filter(|cell| cell.is_wall()).count() as f64;
            prop_assert!((share - (rows * columns) as f64 * f64::from(walls) / 100.0).abs() <= 0.5);
        }
    }
}
