//! The answers that cost one walk across the dungeon rather than a pass over all of it.

use super::{Route, Table};
use crate::dungeon::{Direction, Grid, Hp, Pos, Region};

/// How a knight fares who always steps to the larger cell value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Greedy {
    Survives,
    Dies(Pos),
    Stuck(Pos),
}

/// The route, and how the dungeon plays with a given starting HP.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub start: Hp,
    pub route: Route,
    /// HP after each cell of the route.
    pub hp: Vec<i64>,
    /// The first cell of the route at which HP is lowest, and that HP.
    pub lowest: (Pos, i64),
    /// The first cell of the route from which both exits survive.
    pub fork: Option<Pos>,
    pub greedy: Greedy,
    greedy_trail: Vec<Pos>,
}

impl Verdict {
    /// `None` when no route survives with `start`, which is the minimum unless given.
    pub fn new(grid: &Grid, table: &Table, start: Option<Hp>) -> Option<Self> {
        let minimum = table.min_hp()?;
        let start = Some(start.unwrap_or(minimum)).filter(|&start| start >= minimum)?;
        let route = table.route()?;
        let hp = route.hp_along(grid, start);
        let stops = || route.cells().iter().copied().zip(hp.iter().copied());
        let lowest = stops().min_by_key(|&(_, hp)| hp)?;
        // Any second surviving route has to leave this one somewhere.
        let fork = stops().zip(route.moves()).find_map(|((pos, hp), taken)| {
            table.required(pos.step(taken.other())).is_met_by(hp).then_some(pos)
        });
        let (greedy, greedy_trail) = play_greedily(grid, start);
        Some(Self { start, route, hp, lowest, fork, greedy, greedy_trail })
    }

    pub fn is_unique(&self) -> bool {
        self.fork.is_none()
    }

    /// Whether a change to the cells or entries in `region` could alter this verdict.
    pub fn depends_on(&self, region: Region) -> bool {
        let diagonals = region.first().moves().saturating_sub(1)..=region.last().moves();
        let looks_in = |pos: Pos| {
            region.contains(pos)
                || Direction::BOTH.iter().any(|&way| region.contains(pos.step(way)))
        };
        [self.route.cells(), &self.greedy_trail].iter().any(|trail| {
            diagonals.clone().map_while(|index| trail.get(index).copied()).any(looks_in)
        })
    }

    pub fn lowest_sentence(&self) -> String {
        match self.lowest {
            (pos, hp) if hp < self.start.into() => format!("HP falls to {hp} at {pos}"),
            _ => "HP never falls below the start".into(),
        }
    }

    pub fn routes_sentence(&self) -> String {
        match self.fork {
            None => format!("One route survives with {} HP", self.start),
            Some(pos) => format!("Several routes survive; they part at {pos}"),
        }
    }
}

impl Greedy {
    pub fn play(grid: &Grid, start: Hp) -> Self {
        play_greedily(grid, start).0
    }
}

impl std::fmt::Display for Greedy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Survives => write!(f, "Greedy play survives"),
            Self::Dies(pos) => write!(f, "Greedy play dies at {pos}"),
            Self::Stuck(pos) => write!(f, "Greedy play gets stuck at {pos}"),
        }
    }
}

fn play_greedily(grid: &Grid, start: Hp) -> (Greedy, Vec<Pos>) {
    let mut trail = Vec::new();
    let (mut pos, mut hp) = (Pos::START, i64::from(start));
    let end = loop {
        trail.push(pos);
        let Some(value) = grid.value(pos) else { break Greedy::Stuck(pos) };
        hp += i64::from(value);
        if hp <= 0 {
            break Greedy::Dies(pos);
        }
        if pos == grid.size().goal() {
            break Greedy::Survives;
        }
        let [down, right] = Direction::BOTH.map(|direction| pos.step(direction));
        // `None`, a wall or the outside, orders below every value.
        pos = match (grid.value(down), grid.value(right)) {
            (None, None) => break Greedy::Stuck(pos),
            (below, beside) if beside > below => right,
            _ => down,
        };
    };
    (end, trail)
}
