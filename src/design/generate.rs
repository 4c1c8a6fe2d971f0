//! Generating a dungeon to order.
//!
//! A route is planted whose cells are drawn like all the others and leave the knight on exactly
//! 1 HP. Cells on rival routes are then worsened a little at a time until no rival survives, and
//! what was taken is given back to cells where it does no harm, so the route doesn't stand out.
//!
//! A seed must give the same dungeon for ever. Only integers are used, and any change to the order
//! or number of random draws is a breaking change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng as _};

use crate::dungeon::{Cell, Direction, Grid, Hp, Pos, Size};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Greedy, Table, Verdict, sweep_forward};

const LIMIT: i64 = Cell::LIMIT as i64;
const GENTLE_PASSES: usize = 8;
/// The gentle passes, the two firm ones, and the giving back.
const PASSES: usize = GENTLE_PASSES + 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wish {
    pub size: Size,
    pub hp: Hp,
    /// The share of all cells, rounded to a whole number of them.
    pub wall_percent: u8,
    pub seed: u64,
    /// Exactly one route survives.
    pub unique: bool,
    /// Greedy play dies.
    pub tricky: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmet {
    #[error("a {0} dungeon can need at most {1} HP, with every cell at the limit of -100,000")]
    TooMuchHp(Size, i64),
    #[error("a {0} dungeon has room for at most {1}% walls beside a route")]
    TooManyWalls(Size, usize),
    #[error(
        "greedy play can't go wrong here: it needs a fork that hides its cost, so at least 2 × 3 cells and a way round the walls"
    )]
    NoRoomForTrap,
    #[error(
        "{0} tries found no such dungeon; try a larger size, fewer walls, less HP or another seed"
    )]
    NotFound(usize),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Wish {
    fn cells_off_route(self) -> usize {
        self.size.cells() - self.size.route_length()
    }

    fn walls_at(self, percent: u8) -> usize {
        ((self.size.cells() as u64 * u64::from(percent) + 50) / 100) as usize
    }

    fn check_possible(self) -> Result<(), Unmet> {
        let most_hp = self.size.route_length() as i64 * LIMIT + 1;
        let most_percent = (0..=100)
            .rfind(|&percent| self.walls_at(percent) <= self.cells_off_route())
            .unwrap_or(0);
        if i64::from(self.hp) > most_hp {
            Err(Unmet::TooMuchHp(self.size, most_hp))
        } else if self.wall_percent > most_percent {
            Err(Unmet::TooManyWalls(self.size, most_percent.into()))
        } else if self.tricky
            && (self.cells_off_route() < 2
                || self.walls_at(self.wall_percent) == self.cells_off_route())
        {
            Err(Unmet::NoRoomForTrap)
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

pub fn generate(wish: Wish, progress: &Progress) -> Result<Grid, Unmet> {
    wish.check_possible()?;
    let mut key = [0; 32];
    key[..8].copy_from_slice(&wish.seed.to_le_bytes());
    let mut dice = Dice(ChaCha8Rng::from_seed(key));
    let tries = (500_000 / wish.size.cells()).clamp(4, 2000);
    for attempt in 0..tries {
        // Where only the planted route survives, greedy play is much more likely to die.
        let is_alone = wish.unique || (wish.tricky && attempt > 0);
        let mut draft = Draft::plant(wish, i64::from(wish.hp) - i64::from(!is_alone), &mut dice);
        draft.shut_out_rivals(&mut dice, progress)?;
        if wish.is_met_by(&draft.grid, &draft.table) {
            return Ok(draft.grid);
        }
    }
    Err(Unmet::NotFound(tries))
}

struct Dice(ChaCha8Rng);

impl Dice {
    /// From `low` to `high`, both included. They are less than 2³² apart.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + ((u64::from(self.0.next_u32()) * (high - low + 1) as u64) >> 32) as i64
    }

    /// True `wanted` times in `total`.
    fn chance(&mut self, wanted: usize, total: usize) -> bool {
        self.between(1, total as i64) <= wanted as i64
    }
}

struct Draft {
    grid: Grid,
    table: Table,
    route: Vec<Pos>,
    /// No other route may survive with this much.
    rival_hp: i64,
    /// The range that cells are drawn from.
    low: i64,
    high: i64,
}

impl Draft {
    fn plant(wish: Wish, rival_hp: i64, dice: &mut Dice) -> Self {
        let (size, hp, length) = (wish.size, i64::from(wish.hp), wish.size.route_length() as i64);
        let mean = -(hp - 1) / length;
        let spread = (2 * hp / length.isqrt()).max(9).min(LIMIT + mean);
        let (low, high) = ((mean - spread - 1).max(-LIMIT), mean + spread);

        let goal = size.goal();
        let next = |&pos: &Pos| {
            let moves_left = goal.moves() - pos.moves();
            (moves_left > 0).then(|| {
                pos.step(if dice.chance(goal.row - pos.row, moves_left) {
                    Direction::Down
                } else {
                    Direction::Right
                })
            })
        };
        let route: Vec<Pos> = std::iter::successors(Some(Pos::START), next).collect();
        let values = route_values(route.len(), 1 - hp, low, high, dice);

        let (mut walls, mut spare) = (wish.walls_at(wish.wall_percent), wish.cells_off_route());
        let grid = Grid::from_fn(size, |pos| {
            if route[pos.moves()] == pos {
                return Cell::clamped(values[pos.moves()]);
            }
            let is_wall = walls > 0 && dice.chance(walls, spare);
            (walls, spare) = (walls - usize::from(is_wall), spare - 1);
            if is_wall { Cell::WALL } else { Cell::clamped(dice.between(low, high)) }
        });
        Self { table: Table::new(&grid), grid, route, rival_hp, low, high }
    }

    fn shut_out_rivals(&mut self, dice: &mut Dice, progress: &Progress) -> Result<(), Cancelled> {
        let (low, high) = (self.low, self.high);
        let mut taken = 0;
        for pass in 0..PASSES - 1 {
            progress.report(pass, PASSES)?;
            let mut has_rival = false;
            self.rewrite(|value, harmless| {
                if value <= harmless {
                    return value;
                }
                let lowest = match pass.cmp(&GENTLE_PASSES) {
                    std::cmp::Ordering::Less => {
                        low.max(value - dice.between(0, (high - low) / 4 + 1))
                    }
                    std::cmp::Ordering::Equal => low,
                    std::cmp::Ordering::Greater => -LIMIT,
                };
                has_rival = true;
                taken += value - harmless.max(lowest);
                harmless.max(lowest)
            });
            if !has_rival {
                break;
            }
        }

        progress.report(PASSES - 1, PASSES)?;
        // Keeping the better of two draws gains a sixth of the range on average.
        let mut cells_left = self.grid.size().cells();
        self.rewrite(|value, harmless| {
            let redraws_needed =
                (taken.max(0) * 6 / (high - low + 1)).min(cells_left as i64) as usize;
            let is_redrawn = dice.chance(2 * redraws_needed, cells_left);
            cells_left -= 1;
            let raised =
                if is_redrawn { dice.between(low, high).min(harmless).max(value) } else { value };
            taken -= raised - value;
            raised
        });
        Ok(())
    }

    /// Offers each cell off the route to `change`, with the highest value at which no rival would
    /// survive through it. Earlier changes are taken into account.
    fn rewrite(&mut self, mut change: impl FnMut(i64, i64) -> i64) {
        sweep_forward(self.grid.size(), self.rival_hp, |pos, arrival| {
            let value = self.grid.value(pos)?;
            if self.route[pos.moves()] == pos {
                return Some(value);
            }
            let needed = self.table.required_after(pos).finite();
            let harmless =
                arrival.zip(needed).map_or(LIMIT, |(hp, needed)| i64::from(needed) - 1 - hp);
            let cell = Cell::clamped(change(value.into(), harmless));
            self.grid.set(pos, cell);
            cell.value()
        });
        self.table.solve(&self.grid);
    }
}

/// Random values that add up to `total`, and whose running sum is never below it.
fn route_values(length: usize, total: i64, low: i64, high: i64, dice: &mut Dice) -> Vec<i64> {
    let mut values: Vec<i64> = (0..length).map(|_| dice.between(low, high)).collect();
    let mut missing = total - values.iter().sum::<i64>();
    while missing != 0 {
        let share = missing.abs() / length as i64 + 1;
        for value in &mut values {
            let nudged = (*value + missing.signum() * dice.between(0, share.min(missing.abs())))
                .clamp(low, high);
            missing -= nudged - *value;
            *value = nudged;
        }
    }
    // Turning the sequence so that its lowest point comes last leaves every other point above it.
    let mut sum = 0;
    let sums = values.iter().map(|value| {
        sum += value;
        sum
    });
    let lowest = sums.enumerate().min_by_key(|&(_, sum)| sum).map_or(0, |(index, _)| index);
    values.rotate_left(lowest + 1);
    values
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::format::snippet::Language;
    use crate::testing::*;

    fn wish(rows: usize, columns: usize, hp: i64, wall_percent: u8, seed: u64) -> Wish {
        Wish {
            size: Size::clamped(rows, columns),
            hp: Hp::clamped(hp),
            wall_percent,
            seed,
            unique: true,
            tricky: true,
        }
    }

    fn made(wish: Wish) -> Result<Grid, Unmet> {
        generate(wish, &Progress::default())
    }

    #[test]
    fn seeds_keep_their_dungeons() {
        let plain = Wish { unique: false, tricky: false, ..wish(2, 5, 1000, 0, u64::MAX) };
        let made = [wish(4, 4, 10, 0, 1), wish(5, 6, 25, 20, 2026), plain]
            .map(|wish| Language::Json.dungeon(&made(wish).unwrap()));
        assert_eq!(made.join("\n"), include_str!("../../tests/fixtures/seeds.txt").trim_end());
    }

    #[test]
    fn impossible_wishes_are_explained() {
        assert!(matches!(made(wish(3, 3, 500_002, 0, 1)), Err(Unmet::TooMuchHp(_, 500_001))));
        assert!(matches!(made(wish(3, 3, 5, 60, 1)), Err(Unmet::TooManyWalls(_, 49))));
        assert_eq!(made(wish(1, 9, 5, 0, 1)), Err(Unmet::NoRoomForTrap));
        assert_eq!(made(wish(2, 2, 5, 0, 1)), Err(Unmet::NoRoomForTrap));
        assert!(matches!(made(wish(2, 3, 400_001, 0, 1)), Err(Unmet::NotFound(_))));
    }

    #[test]
    fn the_extremes_of_hp_can_be_had() {
        for (rows, columns, hp) in
            [(1, 1, 1), (1, 1, 100_001), (4, 4, 700_001), (4, 4, 700_000), (1, 300, 7)]
        {
            let grid = made(Wish { unique: false, tricky: false, ..wish(rows, columns, hp, 0, 3) })
                .unwrap();
            assert_eq!(min_hp_by_walking(&grid), Some(hp));
        }
    }

    #[test]
    fn the_route_looks_like_the_rest() {
        let (mut on_route, mut elsewhere) = (Vec::new(), Vec::new());
        for seed in 0..10 {
            let grid = made(wish(30, 30, 20, 10, seed)).unwrap();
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

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn every_promise_holds_on_a_walk_of_every_route(
            (rows, columns) in (3..6usize, 3..6usize),
            hp in prop_oneof![1..30i64, 1..200_000i64],
            walls in 0..25u8,
            (seed, unique, tricky) in any::<(u64, bool, bool)>(),
        ) {
            let grid = made(Wish { unique, tricky, ..wish(rows, columns, hp, walls, seed) }).unwrap();
            prop_assert_eq!(min_hp_by_walking(&grid), Some(hp));
            prop_assert!(!unique || surviving_routes(&grid, hp).len() == 1);
            prop_assert!(!tricky || Greedy::play(&grid, Hp::clamped(hp)) != Greedy::Survives);
            let share = grid.rows().flatten().filter(|cell| cell.is_wall()).count() as f64;
            prop_assert!((share - (rows * columns) as f64 * f64::from(walls) / 100.0).abs() <= 0.5);
        }
    }
}
