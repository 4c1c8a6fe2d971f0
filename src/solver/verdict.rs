//! The answers that cost one walk across the dungeon rather than a pass over all of it.

use super::{Route, Rules, Table};
use crate::dungeon::{Direction, Grid, Hp, Intent, Pos, Region};

/// How a knight fares who always steps to the larger cell value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Greedy {
    Survives,
    Dies(Pos),
    Stuck(Pos),
}

/// The cheapest route other than the table's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunnerUp {
    /// The least HP with which two routes survive. It is never above the maximum.
    pub hp: Hp,
    /// How much that is above the minimum.
    pub gap: u32,
    /// Its first cell off the route.
    exit: Pos,
}

/// The route, and how the dungeon plays with a given starting HP.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub rules: Rules,
    /// The HP that the knight sets out with, which is at most the maximum.
    pub start: Hp,
    pub route: Route,
    /// HP after each cell of the route.
    pub hp: Vec<i64>,
    /// The cells of the route at which healing is lost to the maximum, and how much at each.
    pub wasted: Vec<(Pos, i64)>,
    /// The first cell of the route at which HP is lowest, and that HP.
    pub lowest: (Pos, i64),
    /// The first cell of the route at which HP is highest, and that HP.
    pub peak: (Pos, i64),
    /// The first cell of the route from which both exits survive.
    pub fork: Option<Pos>,
    pub runner_up: Option<RunnerUp>,
    pub greedy: Greedy,
    pub greedy_trail: Vec<Pos>,
}

impl Verdict {
    /// The verdict for `start`, or else for the minimum. There is none if no route survives.
    pub fn new(grid: &Grid, table: &Table, start: Option<Hp>) -> Option<Self> {
        let minimum = table.min_hp()?;
        let rules = table.rules();
        let start = rules.start(start.unwrap_or(minimum));
        if start < minimum {
            return None;
        }
        let route = table.route()?;
        let hp = route.hp_along(grid, rules, start.into());
        let wasted = wasted_along(&route, grid, rules, start, &hp);
        let stops = || route.cells().iter().copied().zip(hp.iter().copied());
        let lowest = stops().min_by_key(|&(_, hp)| hp)?;
        let peak = stops().min_by_key(|&(_, hp)| std::cmp::Reverse(hp))?;
        let is_open =
            |&((_, exit), &left): &((Pos, Pos), &i64)| table.required(exit).is_met_by(left);
        let fork = route.forks().zip(&hp).find(is_open).map(|((fork, _), _)| fork);
        let runner_up = RunnerUp::find(&route, grid, table, minimum);
        let (greedy, greedy_trail) = play_greedily(grid, rules, start);
        Some(Self {
            rules,
            start,
            route,
            hp,
            wasted,
            lowest,
            peak,
            fork,
            runner_up,
            greedy,
            greedy_trail,
        })
    }

    pub fn is_unique(&self) -> bool {
        self.fork.is_none()
    }

    /// Whether every other route needs at least this much more HP.
    pub fn has_gap(&self, least: u32) -> bool {
        self.runner_up.is_none_or(|runner_up| runner_up.gap >= least)
    }

    /// The intent to stay as it is, for a verdict on the minimum HP. A route that is the only one
    /// is to remain so, by as much of an `earlier` intent's gap as it has.
    pub fn as_intent(&self, earlier: Option<&Intent>) -> Intent {
        let wanted = earlier.map_or(1, |intent| intent.gap.max(1));
        let gap = self.runner_up.map_or(wanted, |runner_up| runner_up.gap.min(wanted));
        let unknown = earlier.map(|intent| intent.unknown.clone()).unwrap_or_default();
        Intent { unknown, ..Intent::new(self.route.moves(), self.start, gap) }
    }

    /// The runner-up's route. It is not stored, since it can change when the verdict doesn't.
    pub fn runner_up_route(&self, table: &Table) -> Option<Route> {
        let exit = self.runner_up?.exit;
        let start = [&self.route.cells()[..exit.moves()], &[exit]].concat();
        Route::going_on(start, table.size(), |pos| table.required(pos))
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

    pub fn peak_sentence(&self) -> String {
        match self.peak {
            (pos, hp) if hp > self.start.into() => format!("HP peaks at {hp} at {pos}"),
            _ => "HP never rises above the start".into(),
        }
    }

    /// How much healing the route wastes, if it wastes any.
    pub fn waste_sentence(&self) -> Option<String> {
        let total: i64 = self.wasted.iter().map(|&(_, hp)| hp).sum();
        match self.wasted[..] {
            [] => None,
            [(pos, _)] => Some(format!("{total} HP of healing is wasted at {pos}")),
            _ => Some(format!("{total} HP of healing is wasted at {} cells", self.wasted.len())),
        }
    }

    pub fn runner_up_sentence(&self) -> String {
        match self.runner_up {
            None if self.rules.max_hp.is_some() => "No other route survives at full HP".into(),
            None => "There is no other route".into(),
            Some(RunnerUp { hp, gap, .. }) => format!("Runner-up: {hp} HP, a gap of {gap}"),
        }
    }

    pub fn routes_sentence(&self) -> String {
        match self.fork {
            None => format!("One route survives with {} HP", self.start),
            Some(pos) => format!("Several routes survive; they part at {pos}"),
        }
    }
}

impl RunnerUp {
    /// Finds it beside the table's `route`, which needs `minimum`. Any other route has to leave
    /// that one somewhere.
    fn find(route: &Route, grid: &Grid, table: &Table, minimum: Hp) -> Option<Self> {
        // More HP at the start is as much more at a fork, up to what a start at full HP leaves.
        let without_waste = route.hp_along(grid, Rules::CLASSIC, minimum.into());
        let rules = table.rules();
        let at_most = route.hp_along(grid, rules, rules.full_hp().into());
        let rivals = route.forks().enumerate().filter_map(|(index, (_, exit))| {
            let needed = i64::from(table.required(exit).finite()?);
            (needed <= at_most[index]).then(|| (needed - without_waste[index], exit))
        });
        let (extra, exit) = rivals.min_by_key(|&(extra, _)| extra)?;
        let hp = Hp::clamped(i64::from(minimum) + extra).max(minimum);
        Some(Self { hp, gap: hp.get().abs_diff(minimum.get()), exit })
    }
}

/// Where `route` wastes healing, and how much. `hp` is the HP after each of its cells.
fn wasted_along(
    route: &Route,
    grid: &Grid,
    rules: Rules,
    start: Hp,
    hp: &[i64],
) -> Vec<(Pos, i64)> {
    let arrivals = std::iter::once(start.into()).chain(hp.iter().copied());
    let waste = |(&pos, arrival): (&Pos, i64)| {
        let wasted = rules.wasted(arrival, grid.value(pos)?);
        (wasted > 0).then_some((pos, wasted))
    };
    route.cells().iter().zip(arrivals).filter_map(waste).collect()
}

impl Greedy {
    /// The open exit of `pos` with the larger value.
    pub fn step(grid: &Grid, pos: Pos, on_a_tie: Direction) -> Option<Pos> {
        let [preferred, other] = [on_a_tie, on_a_tie.other()].map(|way| pos.step(way));
        // `None`, a wall or the outside, orders below every value.
        let next = if grid.value(other) > grid.value(preferred) { other } else { preferred };
        grid.value(next).map(|_| next)
    }

    pub fn play(grid: &Grid, rules: Rules, start: Hp) -> Self {
        play_greedily(grid, rules, start).0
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

fn play_greedily(grid: &Grid, rules: Rules, start: Hp) -> (Greedy, Vec<Pos>) {
    let mut trail = Vec::new();
    let mut pos = Pos::START;
    let mut hp = i64::from(rules.start(start));
    let end = loop {
        trail.push(pos);
        let Some(value) = grid.value(pos) else { break Greedy::Stuck(pos) };
        hp = rules.enter(hp, value);
        if hp <= 0 {
            break Greedy::Dies(pos);
        }
        if pos == grid.size().goal() {
            break Greedy::Survives;
        }
        let Some(next) = Greedy::step(grid, pos, Direction::Down) else { break Greedy::Stuck(pos) };
        pos = next;
    };
    (end, trail)
}
