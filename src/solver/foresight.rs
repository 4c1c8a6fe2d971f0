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

    /// The number of moves, with one more than the most for any that is further.
    pub fn number(self) -> u8 {
        self.moves().unwrap_or(Self::MOST_MOVES + 1) as u8
    }

    pub fn from_number(number: u8) -> Self {
        Some(usize::from(number))
            .filter(|&it| it <= Self::MOST_MOVES)
            .map_or(Self::Further, Self::Moves)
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
            let prospect = |exit: Pos| prospects(grid, rules, exit, hp, moves)[moves - 1];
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

/// The most HP that he can have after 1, 2 and so on up to `moves` moves, or at the goal if that is
/// sooner, when the first takes him into `exit` with `hp`. It is 0 if he can't be alive by then.
pub(crate) fn prospects(
    grid: &Grid,
    rules: Rules,
    exit: Pos,
    hp: i64,
    moves: usize,
) -> [i64; Foresight::MOST_MOVES] {
    let enter = |pos: Pos, hp: i64| match grid.value(pos) {
        Some(value) => rules.enter(hp, value).max(0),
        None => 0,
    };
    // The most HP on each cell of one diagonal, by how many moves down it lies from the exit.
    let mut diagonal = [0; Foresight::MOST_MOVES];
    diagonal[0] = enter(exit, hp);
    let mut prospects = [diagonal[0]; Foresight::MOST_MOVES];
    for made in 1..moves.min(grid.size().route_length() - exit.moves()) {
        let mut best = 0;
        for down in (0..made + 1).rev() {
            let from_above = if down > 0 { diagonal[down - 1] } else { 0 };
            let arrival = diagonal[down].max(from_above);
            if arrival > 0 {
                diagonal[down] =
                    enter(Pos::new(exit.row + down, exit.column + made - down), arrival);
                best = best.max(diagonal[down]);
            }
        }
        prospects[made..].fill(best);
        if best == 0 {
            break;
        }
    }
    prospects
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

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
            let least = foresight_by_trying(&grid, start, max_hp);
            let found = Foresight::of(&grid, &table, Some(Hp::clamped(start)));
            prop_assert_eq!(found, least.map(Foresight::Moves));
        }
    }
}
