//! Generating a dungeon to order.
//!
//! A route is planted whose cells are drawn like all the others and leave the knight on exactly
//! 1 HP. Cells on rival routes are then worsened a little at a time until no rival survives, and
//! what was taken is given back to cells where it does no harm, so the route doesn't stand out.
//!
//! In a large dungeon the worsened cells would show as a band around the route. There the best route
//! of the random grid is kept instead, which leaves only ties to break and no mark on the picture.
//!
//! Where those tries fail, or the values are listed, the route is built to win: another route has to
//! miss one of its corners, so each corner is better than the worst value by at least the gap.
//!
//! Under a maximum HP the route's values are trimmed so that it wastes no healing, unless listed
//! values leave no choice. Its HP then adds up as it does without one.
//!
//! A foresight, or a deceptive dungeon, is too rare to wait for. `climb.rs` changes a try a cell at
//! a time until it has none of the flaws that `flaws.rs` finds.
//!
//! A seed must give the same dungeon for ever. Only integers are used, and any change to the order
//! or number of random draws is a breaking change.

mod climb;
mod dice;
mod flaws;
mod sketch;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_difficulty;
#[cfg(test)]
mod tests_with_maximum;
mod trial;
mod values;

use std::collections::BTreeSet;

use crate::dungeon::{Cell, Grid, Hp, Size};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Foresight, Greedy, Rules, Table, Verdict, largest_sum_survives};
use dice::Dice;
use trial::Trial;

const LIMIT: i64 = Cell::LIMIT as i64;
const MOST_CELLS_FOR_PLANTING: usize = 32 * 32;

/// What a generated dungeon has to be. The same recipe gives the same dungeon in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// How much more HP every other route has to need. A route that no HP up to the maximum
    /// survives has any gap.
    pub gap: u32,
    /// The only values that cells may have. If it is empty, they may have any.
    pub values: Vec<Cell>,
    /// The HP that the knight never rises above. Every promise is kept under it.
    pub max_hp: Option<Hp>,
    /// The fewest moves that a player has to look ahead in order to win, from 1 to 12.
    pub foresight: Option<u8>,
    /// No route with the largest sum survives.
    pub deceptive: bool,
}

/// Why a recipe gave no dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The HP is above the most that this size can need, which is given.
    #[error("a {0} dungeon can need at most {1} HP, with every cell at the limit of -100,000")]
    TooMuchHp(Size, i64),
    /// The walls leave no room for a route. The largest share that fits is given.
    #[error("a {0} dungeon has room for at most {1}% walls beside a route")]
    TooManyWalls(Size, usize),
    /// Greedy play can't be made to die.
    #[error(
        "greedy play can't go wrong here: it needs a fork that hides its cost, so at least 2 × 3 \
         cells and a way round the walls"
    )]
    NoRoomForTrap,
    /// No route made of the listed values needs this HP.
    #[error("no route of this length, made of those values, needs exactly {0} HP")]
    ValuesMissHp(Hp),
    /// This many tries found no such dungeon.
    #[error(
        "{0} tries found no such dungeon; try a larger size, fewer walls, less HP, a smaller gap \
         or another seed"
    )]
    NotFound(usize),
    /// The HP asked for is above the maximum.
    #[error("a dungeon can't need {hp} HP when the maximum is {max_hp}")]
    AboveMaximum {
        /// What was asked for.
        hp: Hp,
        /// The maximum.
        max_hp: Hp,
    },
    /// As [`GenerateError::NotFound`], for a recipe with a maximum HP.
    #[error(
        "{tries} tries found no such dungeon under a maximum of {max_hp} HP; try a higher maximum, \
         other values, a larger size, a smaller gap or another seed"
    )]
    NotFoundUnderMaximum {
        /// How many dungeons were tried.
        tries: usize,
        /// The maximum.
        max_hp: Hp,
    },
    /// The foresight is 0, or above the most that this size and these walls allow, which is given.
    #[error("the foresight of this {0} dungeon can be at least 1 and at most {1}")]
    ForesightOutOfRange(Size, usize),
    /// A tricky dungeon with a foresight of 1 was asked for, and no maximum HP.
    #[error("a foresight of 1 means that greedy play survives, so the dungeon can't be tricky too")]
    TrickyNeedsForesight,
    /// There is no second route that could be the lure.
    #[error(
        "a deceptive dungeon needs room for a lure, so at least 2 × 3 cells and a way round the \
         walls"
    )]
    NoRoomForLure,
    /// The listed values can't make a dungeon deceptive.
    #[error("a deceptive dungeon needs both damage and healing among its values")]
    NoValuesForLure,
    /// The rest of the recipe can be met, but no dungeon was found that has this foresight too.
    #[error(
        "found no such dungeon with a foresight of {0}; try another foresight, size or HP, more \
         values or another seed"
    )]
    ForesightNotFound(u8),
    /// No dungeon was found that is deceptive as well as all else.
    #[error(
        "found no such dungeon that is deceptive; try another size or HP, more healing among the \
         values or another seed"
    )]
    DeceptiveNotFound,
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
        Self {
            size,
            hp,
            wall_percent: 0,
            seed,
            unique: false,
            tricky: false,
            gap: 0,
            values: Vec::new(),
            max_hp: None,
            foresight: None,
            deceptive: false,
        }
    }

    /// Makes the dungeon.
    ///
    /// # Errors
    /// When there is no such dungeon, or none was found.
    pub fn generate(&self) -> Result<Grid, GenerateError> {
        self.generate_with(&Progress::default())
    }

    pub(crate) fn generate_with(&self, progress: &Progress) -> Result<Grid, GenerateError> {
        self.check_possible()?;
        if self.foresight.is_none() && !self.deceptive {
            return self.generate_by_trials(progress);
        }
        self.check_difficulty_possible()?;
        climb::generate(self, progress).or_else(|cause| {
            // If the rest can't be had either, that is the part to name.
            let plain = Self { foresight: None, deceptive: false, ..self.clone() };
            let grid = plain.generate_by_trials(progress)?;
            // Climbing looks only for a dungeon with one solution, which the values may not allow.
            let table = Table::with_max_hp(&grid, self.max_hp);
            if self.is_met_by(&grid, &table) { Ok(grid) } else { Err(cause) }
        })
    }

    fn generate_by_trials(&self, progress: &Progress) -> Result<Grid, GenerateError> {
        let mut dice = Dice::new(self.seed);
        let listed = self.listed_values();
        let tries = (500_000 / self.size.cells()).clamp(4, 2000);
        for attempt in 0..2 * tries {
            // Where only the planted route survives, greedy play is much more likely to die.
            let is_alone = self.unique || (self.tricky && attempt > 0);
            let gap = self.gap_within_maximum(self.gap.max(is_alone.into()));
            let trial = match (&listed[..], attempt < tries) {
                ([], true) => Some(Trial::plant(self, gap, &mut dice)),
                ([], false) => Trial::build(self, gap, &mut dice),
                _ => Trial::from_list(self, gap, &listed, &mut dice),
            };
            let Some(mut trial) = trial else { continue };
            if self.size.cells() > MOST_CELLS_FOR_PLANTING && listed.is_empty() && attempt < tries {
                trial.adopt_best_route(self.hp, &mut dice);
            }
            trial.shut_out_rivals(&mut dice, progress)?;
            if self.is_met_by(&trial.grid, &trial.table) {
                return Ok(trial.grid);
            }
        }
        Err(match self.max_hp {
            Some(max_hp) => GenerateError::NotFoundUnderMaximum { tries: 2 * tries, max_hp },
            None => GenerateError::NotFound(2 * tries),
        })
    }

    fn rules(&self) -> Rules {
        Rules::new(self.max_hp)
    }

    /// The least gap that is as good as `gap`: no rival starts with more than the maximum.
    fn gap_within_maximum(&self, gap: u32) -> i64 {
        let hp = i64::from(self.hp);
        self.rules().trim(hp + i64::from(gap) - 1) + 1 - hp
    }

    /// The recipe's values in ascending order, each once.
    fn listed_values(&self) -> Vec<i64> {
        let values = self.values.iter().filter_map(|cell| cell.value()).map(i64::from);
        values.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Whether size and divisibility leave any hope of a route that needs the HP.
    fn listed_values_can_reach_hp(&self) -> bool {
        let listed = self.listed_values();
        let length = self.size.route_length() as i64;
        let (Some(lowest), Some(highest)) = (listed.first(), listed.last()) else { return true };
        let gcd = |mut a: i64, mut b: i64| {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a.abs()
        };
        let total = 1 - i64::from(self.hp);
        let divisor = listed.iter().copied().fold(0, gcd);
        (lowest.min(&0) * length..=highest * length).contains(&total) && total % divisor.max(1) == 0
    }

    fn cells_off_route(&self) -> usize {
        self.size.cells() - self.size.route_length()
    }

    fn walls_at(&self, percent: u8) -> usize {
        ((self.size.cells() as u64 * u64::from(percent) + 50) / 100) as usize
    }

    fn check_possible(&self) -> Result<(), GenerateError> {
        let most_hp = self.size.route_length() as i64 * LIMIT + 1;
        let most_percent = (0..=100)
            .rfind(|&percent| self.walls_at(percent) <= self.cells_off_route())
            .unwrap_or(0);
        if let Some(max_hp) = self.max_hp
            && self.hp > max_hp
        {
            Err(GenerateError::AboveMaximum { hp: self.hp, max_hp })
        } else if i64::from(self.hp) > most_hp {
            Err(GenerateError::TooMuchHp(self.size, most_hp))
        } else if !self.listed_values_can_reach_hp() {
            Err(GenerateError::ValuesMissHp(self.hp))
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

    fn check_difficulty_possible(&self) -> Result<(), GenerateError> {
        let has_choice = self.walls_at(self.wall_percent) < self.cells_off_route();
        // Every route ends on the goal, so the last move need never be looked at.
        let most = if has_choice { self.size.route_length() - 2 } else { 1 };
        let most = most.min(Foresight::MOST_MOVES);
        let listed = self.listed_values();
        let has_both_signs = listed.first().is_none_or(|&lowest| lowest < 0)
            && listed.last().is_none_or(|&highest| highest > 0);
        if self.foresight.is_some_and(|moves| !(1..=most).contains(&moves.into())) {
            Err(GenerateError::ForesightOutOfRange(self.size, most))
        } else if self.foresight == Some(1) && self.tricky && self.max_hp.is_none() {
            Err(GenerateError::TrickyNeedsForesight)
        } else if self.deceptive && (self.cells_off_route() < 2 || !has_choice) {
            Err(GenerateError::NoRoomForLure)
        } else if self.deceptive && !has_both_signs {
            Err(GenerateError::NoValuesForLure)
        } else {
            Ok(())
        }
    }

    fn is_met_by(&self, grid: &Grid, table: &Table) -> bool {
        Verdict::new(grid, table, None).is_some_and(|verdict| {
            verdict.start == self.hp
                && verdict.has_gap(self.gap)
                && (verdict.is_unique() || !self.unique)
                && (verdict.greedy != Greedy::Survives || !self.tricky)
                && self.foresight.is_none_or(|moves| {
                    Foresight::of(grid, table, None) == Some(Foresight::Moves(moves.into()))
                })
                && !(self.deceptive && largest_sum_survives(grid, self.rules(), self.hp))
        })
    }
}
