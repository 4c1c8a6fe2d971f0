//! Climbing toward a foresight or a lure.
//!
//! The route stays where it was planted. Each step picks one flaw and changes a cell that has a part
//! in it. The step is taken back if the flaws have grown by more than a little.

use super::dice::Dice;
use super::flaws::{Flaw, Fork, LargestSums, flaws, forks};
use super::sketch::{Push, Sketch};
use super::trial::Trial;
use super::{GenerateError, Recipe};
use crate::dungeon::{Direction, Grid, Pos};
use crate::progress::{Cancelled, Progress};

/// About how many cells are visited before the search gives up.
const BUDGET: usize = 300_000_000;
const MOST_STEPS: usize = 200_000;
/// How long one try may take, for each cell of its route. A new try beats a longer one.
const STEPS_PER_ROUTE_CELL: usize = 60;
/// Above this there are too many flaws to mend one by one, so most are mended beforehand.
const MOST_CELLS_FOR_STEPS_ALONE: usize = 200;

/// Makes a dungeon with one solution, and with the recipe's foresight and lure.
pub fn generate(recipe: &Recipe, progress: &Progress) -> Result<Grid, GenerateError> {
    let mut dice = Dice::new(recipe.seed);
    let length = recipe.size.route_length();
    let moves = usize::from(recipe.foresight.unwrap_or(0));
    let cells_per_step = recipe.size.cells() + length * moves * moves;
    let all_steps = (BUDGET / cells_per_step).clamp(20, MOST_STEPS);
    let steps_per_try = (STEPS_PER_ROUTE_CELL * length).min(all_steps / 2);
    let tries = all_steps / steps_per_try;
    let mut has_lacked_only_a_lure = false;
    for attempt in 0..tries {
        progress.report(attempt, tries)?;
        let Some(mut climb) = Climb::start(recipe, &mut dice, progress)? else { continue };
        for _ in 0..steps_per_try {
            if climb.flaws.is_empty() {
                climb.blend(steps_per_try, progress)?;
                break;
            }
            progress.check()?;
            climb.step();
            has_lacked_only_a_lure |= matches!(climb.flaws[..], [(Flaw::NoLure(_), _)]);
        }
        let Trial { grid, table, .. } = climb.sketch.trial();
        if recipe.is_met_by(grid, table) {
            return Ok(grid.clone());
        }
    }
    Err(match recipe.foresight {
        Some(moves) if !has_lacked_only_a_lure => GenerateError::ForesightNotFound(moves),
        _ => GenerateError::DeceptiveNotFound,
    })
}

/// One try, and what is still wrong with it.
struct Climb<'a> {
    recipe: &'a Recipe,
    dice: &'a mut Dice,
    sketch: Sketch,
    flaws: Vec<(Flaw, i64)>,
}

impl<'a> Climb<'a> {
    /// Plants a route that needs the HP asked for, unless the listed values miss it.
    fn start(
        recipe: &'a Recipe,
        dice: &'a mut Dice,
        progress: &Progress,
    ) -> Result<Option<Self>, Cancelled> {
        let gap = recipe.gap_within_maximum(recipe.gap.max(1));
        let listed = recipe.listed_values();
        let trial = if listed.is_empty() {
            Some(Trial::plant(recipe, gap, dice))
        } else {
            (0..20).find_map(|_| Trial::from_list(recipe, gap, &listed, dice))
        };
        let Some(mut trial) = trial else { return Ok(None) };
        let is_large = recipe.size.cells() > MOST_CELLS_FOR_STEPS_ALONE;
        if is_large {
            // The best route leaves no band, but it has the largest sum, and so no lure beside it.
            if listed.is_empty() && !recipe.deceptive {
                trial.adopt_best_route(recipe.hp, dice);
            }
            trial.shut_out_rivals(dice, progress)?;
        }
        let mut climb = Self { recipe, dice, sketch: Sketch::new(trial, gap), flaws: Vec::new() };
        if is_large && let Some(moves) = recipe.foresight {
            climb.discourage_wrong_turns(moves.into());
        }
        climb.flaws = flaws(climb.sketch.trial(), recipe);
        Ok(Some(climb))
    }

    /// Worsens what a player who looks `moves` ahead sees off the route, until he keeps to it. It
    /// only looks near each fork, so it is quick at any size.
    fn discourage_wrong_turns(&mut self, moves: usize) {
        let forks: Vec<_> = forks(self.sketch.trial(), self.recipe.hp.into()).collect();
        // From the goal back, since a fork's prospects include those of the forks after it.
        for (fork, hp) in forks.into_iter().rev() {
            let lead = |sketch: &Sketch| fork.leads(sketch.trial(), hp, moves).last().unwrap_or(1);
            for _ in 0..20 * moves {
                if lead(&self.sketch) > 0 {
                    break;
                }
                let pos = self.cell_in_sight(fork.other, moves);
                if !self.sketch.is_on_route(pos) {
                    self.sketch.push(pos, Push::Down, self.dice);
                }
            }
        }
        self.sketch.solve();
        self.sketch.keep();
    }

    fn step(&mut self) {
        let (flaw, miss) = self.dice.one_of(&self.flaws);
        self.work_on(flaw, miss);
        // A step back now and then leads out of a dead end.
        let most = if self.dice.chance(1, 4) { self.sketch.trial().spread() / 2 } else { 0 };
        let tolerance = self.dice.between(0, most);
        self.keep_or_undo(tolerance);
    }

    /// Keeps the changed cells unless they add more than `tolerance` to the flaws.
    fn keep_or_undo(&mut self, tolerance: i64) {
        if !self.sketch.has_changes() {
            return;
        }
        self.sketch.solve();
        let new = flaws(self.sketch.trial(), self.recipe);
        if self.cost(&new) <= self.cost(&self.flaws) + tolerance {
            self.flaws = new;
            self.sketch.keep();
        } else {
            self.sketch.undo();
        }
    }

    fn cost(&self, flaws: &[(Flaw, i64)]) -> i64 {
        let for_each = self.sketch.trial().spread() / 6;
        flaws.iter().map(|&(_, miss)| for_each + miss).sum()
    }

    fn work_on(&mut self, flaw: Flaw, miss: i64) {
        let Trial { grid, table, route, .. } = self.sketch.trial();
        let on_route = self.dice.one_of(route);
        match flaw {
            Flaw::RouteNeedsMore => self.sketch.shift(on_route, miss),
            Flaw::RouteNeedsLess => self.sketch.shift(on_route, -miss),
            Flaw::Rival(fork) => {
                let detour = self.detour(fork, |pos| std::cmp::Reverse(table.required(pos)));
                let pos = self.dice.one_of(&detour);
                if self.dice.chance(1, 4) {
                    self.sketch.push(route[pos.moves()], Push::Up, self.dice);
                } else {
                    self.sketch.push(pos, Push::Down, self.dice);
                }
            }
            Flaw::WrongTurn(fork, moves) => self.favour(fork.taken, fork.other, moves),
            Flaw::TooEasy(fork, moves) => self.favour(fork.other, fork.taken, moves),
            Flaw::NoLure(fork) => {
                // Healing goes late on the detour, and damage before it, so that it comes too late.
                let sums = LargestSums::new(grid);
                let detour = self.detour(fork, |pos| sums.at(pos));
                let late = self.dice.below(detour.len());
                self.sketch.push(detour[late], Push::Up, self.dice);
                if late > 0 && self.dice.chance(1, 2) {
                    let early = self.dice.one_of(&detour[..late]);
                    self.sketch.push(early, Push::Down, self.dice);
                }
            }
            Flaw::GreedySurvives | Flaw::NoFork => {
                let pos = on_route.step(self.dice.one_of(&Direction::BOTH));
                self.sketch.push(pos, Push::Up, self.dice);
            }
        }
    }

    /// The cells from a fork's other exit until the route is met again, always by the exit with the
    /// higher `score`. There is at least one.
    fn detour<S: Ord>(&self, fork: Fork, score: impl Fn(Pos) -> S) -> Vec<Pos> {
        let next = |pos: &Pos| {
            let [down, right] = Direction::BOTH.map(|way| pos.step(way));
            let exit = if score(right) > score(down) { right } else { down };
            (self.recipe.size.contains(exit) && !self.sketch.is_on_route(exit)).then_some(exit)
        };
        std::iter::successors(Some(fork.other), next).collect()
    }

    /// Makes one exit look better, or the other worse, to a player who looks `moves` ahead.
    fn favour(&mut self, exit: Pos, over: Pos, moves: usize) {
        let (from, push) = self.dice.one_of(&[(exit, Push::Up), (over, Push::Down)]);
        let pos = self.cell_in_sight(from, moves);
        self.sketch.push(pos, push, self.dice);
    }

    /// A place that he sees by way of `exit`. The good cells, which he counts on, are the likelier.
    fn cell_in_sight(&mut self, exit: Pos, moves: usize) -> Pos {
        let grid = &self.sketch.trial().grid;
        let mut pos = exit;
        for _ in 0..self.dice.below(moves) {
            let [down, right] = Direction::BOTH.map(|way| pos.step(way));
            let better = if grid.value(right) > grid.value(down) { right } else { down };
            pos = self.dice.one_of(&[better, better, down, right]);
        }
        pos
    }

    /// Hides the band of worsened cells beside the route, by trading them with cells further off
    /// until those are no better. It takes at most `most_steps`, and adds no flaw.
    fn blend(&mut self, most_steps: usize, progress: &Progress) -> Result<(), Cancelled> {
        let size = self.recipe.size;
        let grid = &self.sketch.trial().grid;
        let is_beside =
            |&pos: &Pos| self.sketch.distance_from_route(pos) == 1 && !grid[pos].is_wall();
        let near: Vec<Pos> = size.region().positions().filter(is_beside).collect();
        if near.is_empty() {
            return Ok(());
        }
        let steps = (4 * size.cells()).min(most_steps).min(500);
        for _ in 0..steps {
            progress.check()?;
            if !self.sketch.has_band() {
                break;
            }
            // A large dungeon needs many cells changed in a step. Only worsening is safe enough.
            let trades = 4 * size.cells() / steps;
            for _ in 0..trades {
                let inner = self.dice.one_of(&near);
                let raises_inner = trades == 1 && self.dice.chance(2, 3);
                self.sketch.trade(inner, raises_inner, self.dice);
            }
            self.keep_or_undo(0);
        }
        Ok(())
    }
}
