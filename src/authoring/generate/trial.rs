//! One try at a dungeon: a route that needs the HP asked for, and no rival that needs less.

use super::dice::Dice;
use super::values::{confine, lift_dips, listed_route_values, nudge_to_total, route_values};
use super::{LIMIT, Recipe};
use crate::dungeon::{Cell, Direction, Grid, Hp, Pos, Size};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Rules, Table, sweep_forward};

const GENTLE_PASSES: usize = 8;
/// All the passes: the gentle ones, the two firm ones, and the giving back.
const PASSES: usize = GENTLE_PASSES + 3;

/// A random dungeon around a chosen route, which may or may not turn out to meet the recipe.
pub struct Trial {
    pub grid: Grid,
    pub table: Table,
    pub route: Vec<Pos>,
    /// The HP with which no other route may survive.
    pub rival_hp: i64,
    /// The range that cells are drawn from.
    pub low: i64,
    pub high: i64,
    /// The only values that cells may have, in ascending order. If it is empty, they may have any.
    pub listed: Vec<i64>,
}

fn usual_range(recipe: &Recipe) -> [i64; 2] {
    let hp = i64::from(recipe.hp);
    let length = recipe.size.route_length() as i64;
    let mean = -(hp - 1) / length;
    let spread = (2 * hp / length.isqrt()).max(9).min(LIMIT + mean);
    // Wider values than the route has room for under the maximum would give it away.
    let room = recipe.max_hp.map_or(LIMIT, |max_hp| (2 * i64::from(max_hp) / 3).max(1));
    let spread = spread.min(room);
    [(mean - spread - 1).max(-LIMIT), mean + spread]
}

fn random_route(size: Size, dice: &mut Dice) -> Vec<Pos> {
    let goal = size.goal();
    let next = |&pos: &Pos| {
        let moves_left = goal.moves() - pos.moves();
        (moves_left > 0).then(|| {
            let goes_down = dice.chance(goal.row - pos.row, moves_left);
            pos.step(if goes_down { Direction::Down } else { Direction::Right })
        })
    };
    std::iter::successors(Some(Pos::START), next).collect()
}

impl Trial {
    /// Takes a random route, whose values are drawn like all the others.
    pub fn plant(recipe: &Recipe, gap: i64, dice: &mut Dice) -> Self {
        let route = random_route(recipe.size, dice);
        let range = usual_range(recipe);
        let total = 1 - i64::from(recipe.hp);
        let mut values = route_values(route.len(), total, range[0], range[1], dice);
        confine(&mut values, recipe.rules(), recipe.hp);
        Self::around(route, &values, range, Vec::new(), recipe, gap, dice)
    }

    /// Builds a route that beats every other once the cells beside it are at the limit.
    pub fn build(recipe: &Recipe, gap: i64, dice: &mut Dice) -> Option<Self> {
        let length = recipe.size.route_length();
        let total = 1 - i64::from(recipe.hp);
        let [low, high] = usual_range(recipe);
        let floor = (gap - LIMIT).min(0);
        let (route, mut values) = if floor * length as i64 <= total {
            let values = route_values(length, total, low.max(floor), high.max(floor), dice);
            (random_route(recipe.size, dice), values)
        } else {
            // There is HP to spare for one corner only, so the route keeps to the edges.
            let goal = recipe.size.goal();
            let rest = total - floor;
            if rest < -LIMIT * (length as i64 - 1) {
                return None;
            }
            let mut values = vec![0; length - 1];
            nudge_to_total(&mut values, rest, -LIMIT, 0, dice);
            values.insert(goal.column, floor);
            let cell =
                |moves: usize| Pos::new(moves.saturating_sub(goal.column), moves.min(goal.column));
            ((0..length).map(cell).collect(), values)
        };
        confine(&mut values, recipe.rules(), recipe.hp);
        Some(Self::around(route, &values, [low, high], Vec::new(), recipe, gap, dice))
    }

    /// Uses only the `listed` values, which are in ascending order. There is at least one.
    pub fn from_list(recipe: &Recipe, gap: i64, listed: &[i64], dice: &mut Dice) -> Option<Self> {
        let route = random_route(recipe.size, dice);
        let range @ [low, high] = [listed[0], listed[listed.len() - 1]];
        let at_corners = &listed[listed.partition_point(|&value| value < (low + gap).min(high))..];
        let choices = |index: usize| match (route.get(index.wrapping_sub(1)), route.get(index + 1))
        {
            (Some(from), Some(to)) if from.row != to.row && from.column != to.column => at_corners,
            _ => listed,
        };
        let choices: Vec<&[i64]> = (0..route.len()).map(choices).collect();
        let tries = recipe.size.cells() / route.len() + 8;
        let values = (0..tries)
            .find_map(|_| listed_route_values(&choices, recipe.rules(), recipe.hp.into(), dice))?;
        Some(Self::around(route, &values, range, listed.into(), recipe, gap, dice))
    }

    fn around(
        route: Vec<Pos>,
        values: &[i64],
        [low, high]: [i64; 2],
        listed: Vec<i64>,
        recipe: &Recipe,
        gap: i64,
        dice: &mut Dice,
    ) -> Self {
        let mut walls = recipe.walls_at(recipe.wall_percent);
        let mut spare = recipe.cells_off_route();
        let grid = Grid::from_fn(recipe.size, |pos| {
            if route[pos.moves()] == pos {
                return Cell::clamped(values[pos.moves()]);
            }
            let is_wall = walls > 0 && dice.chance(walls, spare);
            walls -= usize::from(is_wall);
            spare -= 1;
            match &listed[..] {
                _ if is_wall => Cell::WALL,
                [] => Cell::clamped(dice.between(low, high)),
                listed => Cell::clamped(dice.one_of(listed)),
            }
        });
        let rival_hp = i64::from(recipe.hp) + gap - 1;
        Self {
            table: Table::with_max_hp(&grid, recipe.max_hp),
            grid,
            route,
            rival_hp,
            low,
            high,
            listed,
        }
    }

    /// How far apart the lowest and the highest of its usual values are.
    pub fn spread(&self) -> i64 {
        self.high - self.low
    }

    /// Takes the route with the largest sum in place of the planted one. Whole anti-diagonals are
    /// shifted until it needs `hp`: every route crosses each once, so it stays the best.
    pub fn adopt_best_route(&mut self, hp: Hp, dice: &mut Dice) {
        let size = self.grid.size();
        // Where every cell is damage, the solver's route is the one with the largest sum.
        let divisor = (self.high - self.low) / LIMIT + 1;
        let mut damage = self.grid.clone();
        damage.map(size.region(), |cell| {
            cell.value()
                .map_or(cell, |value| Cell::clamped((i64::from(value) - self.high) / divisor))
        });
        let rules = self.table.rules();
        self.table.solve_under(&damage, Rules::CLASSIC);
        drop(damage);
        let Some(route) = self.table.route() else {
            self.table.solve_under(&self.grid, rules);
            return;
        };
        self.route = route.cells().to_vec();

        let drawn: Vec<i64> =
            self.route.iter().filter_map(|&pos| self.grid.value(pos)).map(i64::from).collect();
        let mut values = drawn.clone();
        nudge_to_total(&mut values, 1 - i64::from(hp), -LIMIT, LIMIT, dice);
        lift_dips(&mut values);
        confine(&mut values, rules, hp);
        let shifts: Vec<i64> =
            values.iter().zip(drawn).map(|(value, drawn)| value - drawn).collect();
        for row in 0..size.rows() {
            for (cell, shift) in self.grid.row_mut(row).iter_mut().zip(&shifts[row..]) {
                *cell = cell.value().map_or(*cell, |value| Cell::clamped(i64::from(value) + shift));
            }
        }
        let usual_shift = shifts.iter().sum::<i64>() / shifts.len() as i64;
        self.low = (self.low + usual_shift).max(-LIMIT);
        self.high = (self.high + usual_shift).max(-LIMIT);
        self.table.solve_under(&self.grid, rules);
    }

    /// Worsens cells until no other route survives, then raises others where that does no harm.
    pub fn shut_out_rivals(
        &mut self,
        dice: &mut Dice,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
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
        sweep_forward(self.grid.size(), self.table.rules(), self.rival_hp, |pos, arrival| {
            let value = self.grid.value(pos)?;
            if self.route[pos.moves()] == pos {
                return Some(value);
            }
            let needed = self.table.required_after(pos).finite();
            let harmless =
                arrival.zip(needed).map_or(LIMIT, |(hp, needed)| i64::from(needed) - 1 - hp);
            let wanted = change(value.into(), harmless);
            let at_most = self.listed.partition_point(|&value| value <= wanted).saturating_sub(1);
            let cell = Cell::clamped(self.listed.get(at_most).copied().unwrap_or(wanted));
            self.grid.set(pos, cell);
            cell.value()
        });
        self.table.solve(&self.grid);
    }
}
