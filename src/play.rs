//! One run through a dungeon, as a player makes it.
//!
//! Every method that takes a grid or a table has to be given that of the dungeon being played.
//! The table has to have the run's maximum HP.

use serde::{Deserialize, Serialize};

use crate::dungeon::{Direction, Grid, Hp, Pos};
use crate::solver::{Rules, Table};

/// A cell that the knight has entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Where it is.
    pub pos: Pos,
    /// His HP after the cell has had its effect.
    pub hp: i64,
}

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// He is alive, and has a move to make.
    Walking,
    /// He has reached the princess alive.
    Won,
    /// His HP has fallen to 0 or less.
    Dead,
    /// He is alive, in a dead end.
    Stuck,
}

/// What to do next in order to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// This move is safe.
    Go(Direction),
    /// This many moves have to be taken back.
    StepBack(usize),
}

/// The moves made so far, and the HP after each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    rules: Rules,
    start: Hp,
    /// The cells entered. It is never empty, since the knight enters the first at once.
    trail: Vec<Stop>,
}

impl Run {
    /// The knight enters the first cell with `start` HP, and there is no limit to healing.
    pub fn new(grid: &Grid, start: Hp) -> Self {
        Self::with_max_hp(grid, start, None)
    }

    /// As [`Run::new`], but his HP never rises above `max_hp`, and a `start` above it counts as it.
    pub fn with_max_hp(grid: &Grid, start: Hp, max_hp: Option<Hp>) -> Self {
        let rules = Rules::new(max_hp);
        let start = rules.start(start);
        let hp = rules.enter(start.into(), grid.value(Pos::START).unwrap_or(0));
        Self { rules, start, trail: vec![Stop { pos: Pos::START, hp }] }
    }

    /// The HP that he set out with.
    pub fn start(&self) -> Hp {
        self.start
    }

    /// The HP that he never rises above, if there is such a limit.
    pub fn max_hp(&self) -> Option<Hp> {
        self.rules.max_hp
    }

    /// The HP with which he entered the cell where he is now.
    pub(crate) fn hp_on_arrival(&self) -> i64 {
        self.trail.iter().nth_back(1).map_or(self.start.into(), |stop| stop.hp)
    }

    /// The healing that he lost to the maximum in the cell where he is now.
    pub(crate) fn wasted(&self, grid: &Grid) -> i64 {
        self.rules.wasted(self.hp_on_arrival(), grid.value(self.knight().pos).unwrap_or(0))
    }

    /// Every cell entered, from the first.
    pub fn trail(&self) -> &[Stop] {
        &self.trail
    }

    /// Where he is now.
    pub fn knight(&self) -> Stop {
        self.trail[self.trail.len() - 1]
    }

    /// Whether the run goes on, and if not, why.
    pub fn state(&self, grid: &Grid) -> RunState {
        let Stop { pos, hp } = self.knight();
        let is_open = |pos: Pos| grid.value(pos).is_some();
        let has_exit = Direction::BOTH.iter().any(|&direction| is_open(pos.step(direction)));
        if hp <= 0 {
            RunState::Dead
        } else if is_open(pos) && pos == grid.size().goal() {
            RunState::Won
        } else if is_open(pos) && has_exit {
            RunState::Walking
        } else {
            RunState::Stuck
        }
    }

    /// Where a move would lead, if it can be made.
    pub fn next_stop(&self, grid: &Grid, direction: Direction) -> Option<Stop> {
        if self.state(grid) != RunState::Walking {
            return None;
        }
        let pos = self.knight().pos.step(direction);
        let value = grid.value(pos)?;
        Some(Stop { pos, hp: self.rules.enter(self.knight().hp, value) })
    }

    /// Makes a move, if it can be made.
    pub fn go(&mut self, grid: &Grid, direction: Direction) {
        self.trail.extend(self.next_stop(grid, direction));
    }

    /// Goes back until only `moves` moves have been made.
    pub fn rewind_to(&mut self, moves: usize) {
        self.trail.truncate(moves.saturating_add(1));
    }

    /// Whether the starting HP is enough for some route.
    pub fn is_winnable(&self, table: &Table) -> bool {
        table.required(Pos::START).is_met_by(self.start.into())
    }

    /// The first move, counted from 1, after which a winnable run could no longer be won.
    pub fn fatal_move(&self, table: &Table) -> Option<usize> {
        if !self.is_winnable(table) {
            return None;
        }
        let is_fatal = |pair: &[Stop]| !table.required(pair[1].pos).is_met_by(pair[0].hp);
        Some(self.trail.windows(2).position(is_fatal)? + 1)
    }

    /// What to do next, or `None` once the run is won and when it never could be.
    pub fn hint(&self, table: &Table) -> Option<Hint> {
        if !self.is_winnable(table) {
            return None;
        }
        if let Some(fatal) = self.fatal_move(table) {
            return Some(Hint::StepBack(self.trail.len() - fatal));
        }
        let Stop { pos, hp } = self.knight();
        let is_safe = |&direction: &Direction| table.required(pos.step(direction)).is_met_by(hp);
        Direction::BOTH.into_iter().find(is_safe).map(Hint::Go)
    }
}

/// The help that a player has had on a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Help {
    pub has_had_hint: bool,
    pub has_stepped_back: bool,
    pub has_given_up: bool,
}

impl Help {
    /// The stars that a win with this help earns, out of three.
    pub fn stars(self) -> u8 {
        if self.has_given_up {
            1
        } else {
            3 - u8::from(self.has_had_hint) - u8::from(self.has_stepped_back)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

    fn follow_hints(run: &mut Run, grid: &Grid, table: &Table) {
        while let Some(hint) = run.hint(table) {
            match hint {
                Hint::Go(direction) => run.go(grid, direction),
                Hint::StepBack(moves) => run.rewind_to(run.knight().pos.moves() - moves),
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn surviving_routes_win_and_hints_rescue_any_run(dungeon in grids(4, 4), spare in 0..3i64) {
            let Some(minimum) = min_hp_by_walking(&dungeon) else { return Ok(()) };
            let (table, survivors) =
                (Table::new(&dungeon), surviving_routes(&dungeon, minimum + spare));
            for walk in every_walk(&dungeon) {
                let mut run = Run::new(&dungeon, Hp::clamped(minimum + spare));
                for pair in walk.windows(2) {
                    run.go(&dungeon, Direction::between(pair[0], pair[1]));
                }
                prop_assert_eq!(run.state(&dungeon) == RunState::Won, survivors.contains(&walk));
                let is_lost = |&moves: &usize| {
                    !survivors.iter().any(|route| route.starts_with(&walk[..=moves]))
                };
                prop_assert_eq!(run.fatal_move(&table), (0..walk.len()).find(is_lost));
                follow_hints(&mut run, &dungeon, &table);
                prop_assert_eq!(run.state(&dungeon), RunState::Won);
            }
        }

        #[test]
        fn a_run_under_a_maximum_matches_a_walk_of_every_route(
            (dungeon, max_hp) in grids_with_maximum(4, 4),
            percent in 30..130i64,
        ) {
            let start = Hp::clamped(i64::from(max_hp) * percent / 100);
            let table = Table::with_max_hp(&dungeon, Some(max_hp));
            let mut survivors = every_route(&dungeon);
            survivors.retain(|route| survives_under(&dungeon, route, start.into(), max_hp));
            for walk in every_walk(&dungeon) {
                let mut run = Run::with_max_hp(&dungeon, start, Some(max_hp));
                for pair in walk.windows(2) {
                    run.go(&dungeon, Direction::between(pair[0], pair[1]));
                }
                let alive: Vec<_> = run.trail().iter().map(|stop| stop.hp).filter(|&hp| hp > 0).collect();
                prop_assert_eq!(alive, hp_under(&dungeon, &walk, start.into(), max_hp));
                let Stop { pos, hp } = run.knight();
                let value = i64::from(dungeon.value(pos).unwrap());
                prop_assert_eq!(run.hp_on_arrival() + value - run.wasted(&dungeon), hp);
                prop_assert_eq!(run.state(&dungeon) == RunState::Won, survivors.contains(&walk));
                prop_assert_eq!(run.is_winnable(&table), !survivors.is_empty());
                if survivors.is_empty() {
                    prop_assert_eq!(run.hint(&table), None);
                    continue;
                }
                let is_lost = |&moves: &usize| {
                    !survivors.iter().any(|route| route.starts_with(&walk[..=moves]))
                };
                prop_assert_eq!(run.fatal_move(&table), (0..walk.len()).find(is_lost));
                follow_hints(&mut run, &dungeon, &table);
                prop_assert_eq!(run.state(&dungeon), RunState::Won);
            }
        }
    }
}
