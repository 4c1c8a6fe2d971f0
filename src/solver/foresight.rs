//! How far ahead a player has to look in order to win.

use std::fmt;

use super::{Rules, Table};
use crate::dungeon::{Direction, Grid, Hp, Pos};
use crate::phrasing::count;

/// The fewest moves that a player must look ahead. It displays as a sentence without its stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Foresight {
    Moves(usize),
    /// More than [`Foresight::MOST_MOVES`].
    Further,
}

impl Foresight {
    pub const MOST_MOVES: usize = 12;

    /// The foresight with `start` HP, or else with the minimum. There is none if no route survives.
    pub fn of(grid: &Grid, table: &Table, start: Option<Hp>) -> Option<Self> {
        let start = winning_start(table, start)?;
        let wins = |&moves: &usize| Lookahead::play(grid, table, start, moves).wrong_turn.is_none();
        Some((1..=Self::MOST_MOVES).find(wins).map_or(Self::Further, Self::Moves))
    }

    /// The number of moves, unless it is above the most that are tried.
    pub fn moves(self) -> Option<usize> {
        if let Self::Moves(moves) = self { Some(moves) } else { None }
    }

    /// How far the most far-sighted of the players who lose is looking, if any loses.
    pub fn too_short(self) -> Option<usize> {
        Some(self.moves().map_or(Self::MOST_MOVES, |moves| moves - 1)).filter(|&moves| moves > 0)
    }

    /// `4`, or `over 12`.
    pub fn label(self) -> String {
        self.moves().map_or(format!("over {}", Self::MOST_MOVES), |moves| moves.to_string())
    }
}

impl fmt::Display for Foresight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Moves(1) => write!(f, "Looking 1 move ahead is enough"),
            Self::Moves(moves) => write!(f, "A player must look {} ahead", count(moves, "move")),
            Self::Further => write!(f, "A player must look {} moves ahead", self.label()),
        }
    }
}

/// The HP that the knight sets out with, if he can win with it.
fn winning_start(table: &Table, start: Option<Hp>) -> Option<Hp> {
    let minimum = table.min_hp()?;
    Some(table.rules().start(start.unwrap_or(minimum))).filter(|&start| start >= minimum)
}

/// The play of someone who looks a fixed number of moves ahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lookahead {
    pub moves: usize,
    /// The cells that he enters, up to the goal or his wrong turn.
    pub trail: Vec<Pos>,
    /// The first cell that he enters with too little HP to win.
    pub wrong_turn: Option<Pos>,
}

impl Lookahead {
    /// The play of the most far-sighted of the players who lose, if any does.
    pub fn failing(grid: &Grid, table: &Table, start: Option<Hp>, of: Foresight) -> Option<Self> {
        Some(Self::play(grid, table, winning_start(table, start)?, of.too_short()?))
    }

    /// Plays from a `start` that can win. The table only tells when he has lost, and is no help to him.
    fn play(grid: &Grid, table: &Table, start: Hp, moves: usize) -> Self {
        let rules = table.rules();
        let mut pos = Pos::START;
        let mut hp = rules.enter(start.into(), grid.value(pos).unwrap_or(0));
        let mut trail = vec![pos];
        while pos != grid.size().goal() {
            let [down, right] = [Direction::Down, Direction::Right].map(|way| pos.step(way));
            let prospect = |exit: Pos| best_hp(grid, rules, exit, hp, moves);
            pos = if prospect(right) > prospect(down) { right } else { down };
            trail.push(pos);
            if !table.required(pos).is_met_by(hp) {
                return Self { moves, trail, wrong_turn: Some(pos) };
            }
            hp = rules.enter(hp, grid.value(pos).unwrap_or(0));
        }
        Self { moves, trail, wrong_turn: None }
    }
}

/// The most HP that he can have after `moves` moves, or at the goal if that is sooner, when the
/// first takes him into `exit` with `hp`. It is 0 if he can't be alive by then.
fn best_hp(grid: &Grid, rules: Rules, exit: Pos, hp: i64, moves: usize) -> i64 {
    let enter = |pos: Pos, hp: i64| match grid.value(pos) {
        Some(value) if hp > 0 => rules.enter(hp, value).max(0),
        _ => 0,
    };
    // The most HP on each cell of one diagonal, by how many moves down it lies from the exit.
    let mut best = [0; Foresight::MOST_MOVES];
    best[0] = enter(exit, hp);
    for made in 1..moves.min(grid.size().route_length() - exit.moves()) {
        for down in (0..=made).rev() {
            let from_above = if down > 0 { best[down - 1] } else { 0 };
            let pos = Pos::new(exit.row + down, exit.column + made - down);
            best[down] = enter(pos, best[down].max(from_above));
        }
    }
    best.into_iter().max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

    /// The most HP after `moves` moves from `pos`, by trying them all.
    fn by_trying(grid: &Grid, max_hp: i64, pos: Pos, hp: i64, moves: usize) -> Option<i64> {
        let hp = Some((hp + i64::from(grid.value(pos)?)).min(max_hp)).filter(|&hp| hp > 0)?;
        if moves == 0 || pos == grid.size().goal() {
            return Some(hp);
        }
        Direction::BOTH
            .iter()
            .filter_map(|&way| by_trying(grid, max_hp, pos.step(way), hp, moves - 1))
            .max()
    }

    fn wins(grid: &Grid, max_hp: i64, start: i64, moves: usize) -> bool {
        let (mut pos, mut arrival) = (Pos::START, start.min(max_hp));
        while let Some(hp) = by_trying(grid, max_hp, pos, arrival, 0) {
            if pos == grid.size().goal() {
                return true;
            }
            let prospect = |way| by_trying(grid, max_hp, pos.step(way), hp, moves - 1);
            let goes_right = prospect(Direction::Right) > prospect(Direction::Down);
            (pos, arrival) =
                (pos.step(if goes_right { Direction::Right } else { Direction::Down }), hp);
        }
        false
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_is_the_least_with_which_a_player_who_tries_every_move_wins(
            (grid, max_hp) in grids_with_maximum(6, 6),
            (is_limited, spare) in (any::<bool>(), 0..3i64),
        ) {
            let max_hp = if is_limited { max_hp } else { Hp::MAX };
            let table = Table::with_max_hp(&grid, Some(max_hp));
            let start = table.min_hp().map_or(1, i64::from) + spare;
            let least = (1..=12).find(|&moves| wins(&grid, max_hp.into(), start, moves));
            let found = Foresight::of(&grid, &table, Some(Hp::clamped(start)));
            prop_assert_eq!(found, least.map(Foresight::Moves));
        }
    }
}
