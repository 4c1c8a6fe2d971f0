//! What keeps a try from having its route as the one solution, at the difficulty asked for.

use super::Recipe;
use super::trial::Trial;
use crate::dungeon::{Direction, Grid, Pos};
use crate::solver::{Greedy, prospects};

/// A cell of the route with two open exits.
#[derive(Clone, Copy)]
pub struct Fork {
    /// The exit that the route takes.
    pub taken: Pos,
    pub other: Pos,
}

/// One thing that is wrong with a try.
#[derive(Clone, Copy)]
pub enum Flaw {
    RouteNeedsMore,
    RouteNeedsLess,
    /// A route that leaves by this fork survives.
    Rival(Fork),
    /// The player who should win, looking so many moves ahead, turns wrong here.
    WrongTurn(Fork, usize),
    /// A player who looks only so many moves ahead wins. He comes nearest to turning wrong here.
    TooEasy(Fork, usize),
    /// No other route has a larger sum. The one that comes nearest leaves by this fork.
    NoLure(Fork),
    GreedySurvives,
    /// The walls leave the route no fork that could mislead.
    NoFork,
}

/// The flaws of a try, each with the HP by which it misses.
pub fn flaws(trial: &Trial, recipe: &Recipe) -> Vec<(Flaw, i64)> {
    let hp = i64::from(recipe.hp);
    let lowest = |start: i64| hp_along(trial, start).min().unwrap_or(start);
    let mut flaws = vec![(Flaw::RouteNeedsMore, 1 - lowest(hp))];
    if hp > 1 {
        flaws.push((Flaw::RouteNeedsLess, lowest(hp - 1)));
    }
    for (fork, hp) in forks(trial, trial.rival_hp) {
        if let Some(needed) = trial.table.required(fork.other).finite() {
            flaws.push((Flaw::Rival(fork), hp + 1 - i64::from(needed)));
        }
    }
    if let Some(moves) = recipe.foresight {
        add_flaws_of_foresight(&mut flaws, trial, hp, moves.into());
    }
    if recipe.deceptive {
        flaws.push(missing_lure(trial).unwrap_or((Flaw::NoFork, trial.spread() + 1)));
    }
    if recipe.tricky && Greedy::play(&trial.grid, recipe.rules(), recipe.hp) == Greedy::Survives {
        flaws.push((Flaw::GreedySurvives, 1));
    }
    flaws.retain(|&(_, miss)| miss > 0);
    flaws
}

/// The HP after each cell of the route. It goes on below 1, to tell by how much he dies.
fn hp_along(trial: &Trial, start: i64) -> impl Iterator<Item = i64> {
    trial.route.iter().scan(start, |hp, &pos| {
        *hp = trial.table.rules().enter(*hp, trial.grid.value(pos).unwrap_or(0));
        Some(*hp)
    })
}

/// The route's forks, each with the HP that he has there.
pub fn forks(trial: &Trial, start: i64) -> impl Iterator<Item = (Fork, i64)> {
    trial.route.windows(2).zip(hp_along(trial, start)).filter_map(|(step, hp)| {
        let other = step[0].step(Direction::between(step[0], step[1]).other());
        trial.grid.value(other).map(|_| (Fork { taken: step[1], other }, hp.max(1)))
    })
}

impl Fork {
    /// How much the other exit's prospect would have to rise for it to be taken, by a player who
    /// looks 1, 2 and so on up to `moves` moves ahead. At 0 or less he takes it.
    pub fn leads(self, trial: &Trial, hp: i64, moves: usize) -> impl Iterator<Item = i64> {
        let (grid, rules) = (&trial.grid, trial.table.rules());
        let [taken, other] =
            [self.taken, self.other].map(|it| prospects(grid, rules, it, hp, moves));
        let wins_a_tie = i64::from(self.taken.row > self.other.row);
        (0..moves).map(move |index| taken[index] - other[index] + wins_a_tie)
    }
}

fn add_flaws_of_foresight(flaws: &mut Vec<(Flaw, i64)>, trial: &Trial, start: i64, moves: usize) {
    // For each player who looks less far, the fork at which the route's lead is the least.
    let mut nearest = vec![(Flaw::NoFork, i64::MAX); moves - 1];
    for (fork, hp) in forks(trial, start) {
        let moves_left = trial.route.len() - fork.taken.moves();
        for (index, lead) in fork.leads(trial, hp, moves).enumerate() {
            let looked = index + 1;
            if looked == moves {
                flaws.push((Flaw::WrongTurn(fork, moves), 1 - lead));
            } else if lead < nearest[index].1 && looked + 1 < moves_left {
                nearest[index] = (Flaw::TooEasy(fork, looked), lead);
            }
        }
    }
    let most = 4 * (trial.spread() + 1);
    flaws.extend(nearest.into_iter().map(|(flaw, lead)| (flaw, lead.min(most))));
}

/// What the richest other route lacks of a larger sum than the route's, if there is another route.
fn missing_lure(trial: &Trial) -> Option<(Flaw, i64)> {
    let sums = LargestSums::new(&trial.grid);
    let mut rest_of_route = vec![0; trial.route.len() + 1];
    for (index, &pos) in trial.route.iter().enumerate().rev() {
        rest_of_route[index] = rest_of_route[index + 1] + i64::from(trial.grid.value(pos)?);
    }
    let lacks = forks(trial, 1).filter_map(|(fork, _)| {
        Some((Flaw::NoLure(fork), rest_of_route[fork.taken.moves()] + 1 - sums.at(fork.other)?))
    });
    lacks.min_by_key(|&(_, lack)| lack)
}

/// The largest sum from each cell to the goal.
pub struct LargestSums {
    columns: usize,
    /// Row by row, and [`Self::NONE`] where no path leads to the goal. No sum can overflow, since a
    /// route has few enough cells.
    sums: Vec<i32>,
}

impl LargestSums {
    const NONE: i32 = i32::MIN;

    pub fn new(grid: &Grid) -> Self {
        let (rows, columns) = (grid.size().rows(), grid.size().columns());
        let mut sums = vec![Self::NONE; (rows + 1) * columns];
        sums[(rows + 1) * columns - 1] = 0;
        for row in (0..rows).rev() {
            let mut right = Self::NONE;
            for (column, cell) in grid.row(row).iter().enumerate().rev() {
                let onward = right.max(sums[(row + 1) * columns + column]);
                right = match cell.value() {
                    Some(value) if onward != Self::NONE => onward + value,
                    _ => Self::NONE,
                };
                sums[row * columns + column] = right;
            }
        }
        sums.truncate(rows * columns);
        Self { columns, sums }
    }

    pub fn at(&self, pos: Pos) -> Option<i64> {
        let sum = *self.sums.get(pos.row * self.columns + pos.column)?;
        (pos.column < self.columns && sum != Self::NONE).then_some(sum.into())
    }
}
