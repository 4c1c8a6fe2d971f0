//! Choosing the route's own values, so that it needs exactly its HP.
//!
//! It does when a knight who starts with that HP survives, and is down to 1 before he has wasted
//! any healing. A beam search follows him from cell to cell. It pays for each change, and for a
//! guess at the changes that it will take to stop the rivals who part from him there.

use super::palette::CHANGE;
use super::problem::Problem;
use super::reach::Reach;
use super::rivals::Entries;
use crate::dungeon::{Cell, Pos};
use crate::progress::Cancelled;

/// The most values that the search tries in all, which narrows the beam on a long route.
pub(super) const MOST_TRIES: usize = 8_000_000;
/// How many values are tried for a cell when any will do.
const ANY_VALUES_TRIED: usize = 6;

/// The guess for stopping a rival with one change. It is under a change, which may stop several.
const RIVAL: i64 = CHANGE * 7 / 10;
/// The guess for a rival whom only a wall stops.
const WALL: i64 = CHANGE * 6;
/// The guess for a rival whom nothing stops.
const UNSTOPPABLE: i64 = CHANGE * 100;

/// How many walks the search keeps at each cell.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    pub in_all: usize,
    /// How many of them may leave the knight with the same HP. They only differ in their rivals.
    pub alike: usize,
}

/// One choice of values for the route up to some cell.
#[derive(Clone, Copy)]
struct Walk {
    /// The knight's HP on leaving that cell.
    hp: i64,
    /// Whether he has been down to 1, so that he couldn't have started with less.
    is_tight: bool,
    price: i64,
    /// The price, with a guess for the rest of the route.
    outlook: i64,
    last: Step,
}

/// A cell's value, and the place in the beam of the walk that led to it.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    previous: usize,
}

/// A cell of the route, with all that its price depends on.
struct Stop {
    /// Its value, unless it is a wall.
    own: Option<i64>,
    is_free: bool,
    /// The reach of the rest of the route.
    reach: Reach,
    /// What the rest of the route needs if it doesn't change.
    need: i64,
    /// The open cell that the route doesn't take from here, with its entry.
    exit: Option<(Beside, i64)>,
    /// The open cell by which a rival can go round this one, if the route turns here, with how
    /// much lower its value has to be.
    bypass: Option<(Beside, i64)>,
}

/// A cell beside the route.
#[derive(Clone, Copy)]
struct Beside {
    value: i64,
    /// The lowest that it can become.
    worst: i64,
    is_free: bool,
}

impl Beside {
    fn at(problem: &Problem<'_>, pos: Pos) -> Option<Self> {
        let value = problem.value(pos)?;
        let worst = problem.worst(pos).value()?.into();
        Some(Self { value, worst, is_free: problem.is_free(pos) })
    }
}

pub(super) struct RouteSearch<'a> {
    problem: &'a Problem<'a>,
    stops: Vec<Stop>,
}

impl<'a> RouteSearch<'a> {
    pub fn new(problem: &'a Problem<'a>, reach: &[Reach]) -> Result<Self, Cancelled> {
        let cells = problem.route.cells();
        let entries = Entries::new(problem, &problem.needs(problem.grid), |pos| problem.grid[pos])?;
        let exits: Vec<Pos> = problem.route.forks().map(|(_, exit)| exit).collect();
        let exit = |index: usize| {
            let &pos = exits.get(index)?;
            Beside::at(problem, pos).zip(entries.at(pos).finite().map(i64::from))
        };
        let bypass = |index: usize| {
            let (before, after) = (cells[index.checked_sub(1)?], *cells.get(index + 1)?);
            if before.row == after.row || before.column == after.column {
                return None;
            }
            let loses_a_tie = before.row == cells[index].row;
            Some((Beside::at(problem, exits[index - 1])?, problem.gap.max(loses_a_tie.into())))
        };
        let mut stops = Vec::with_capacity(cells.len());
        let mut need = 1;
        for (index, &pos) in cells.iter().enumerate().rev() {
            let own = problem.value(pos);
            stops.push(Stop {
                own,
                is_free: problem.is_free(pos),
                reach: reach[index + 1],
                need,
                exit: exit(index),
                bypass: bypass(index),
            });
            need = problem.rules.trim(need - own.unwrap_or(0)).max(1);
        }
        stops.reverse();
        Ok(Self { problem, stops })
    }

    /// The widest beam that stays within [`MOST_TRIES`].
    pub fn widest(&self) -> usize {
        let values = self.problem.palette.values().map_or(ANY_VALUES_TRIED, <[_]>::len);
        (MOST_TRIES / (self.stops.len() * (values + 1))).max(1)
    }

    /// Up to `count` choices of the route's cells, the most promising first. With any values, there
    /// is always one if the HP is within reach.
    pub fn choices(&self, breadth: Breadth, count: usize) -> Result<Vec<Vec<Cell>>, Cancelled> {
        let hp = self.problem.hp;
        let last = Step { cell: Cell::ZERO, previous: 0 };
        let mut beam = vec![Walk { hp, is_tight: hp == 1, price: 0, outlook: 0, last }];
        let mut steps: Vec<Vec<Step>> = Vec::with_capacity(self.stops.len());
        let (mut longer, mut values) = (Vec::new(), Vec::new());
        for stop in &self.stops {
            self.problem.progress.check()?;
            for (previous, walk) in beam.iter().enumerate() {
                self.list_values(stop, walk.hp, &mut values);
                longer.extend(values.iter().filter_map(|&it| self.enter(stop, walk, previous, it)));
            }
            narrow(&mut longer, breadth, &mut beam);
            steps.push(beam.iter().map(|walk| walk.last).collect());
        }
        let cells_of = |mut place: usize| {
            let mut cells = vec![Cell::ZERO; steps.len()];
            for (cell, steps) in cells.iter_mut().zip(&steps).rev() {
                (*cell, place) = (steps[place].cell, steps[place].previous);
            }
            cells
        };
        Ok((0..beam.len().min(count)).map(cells_of).collect())
    }

    /// Lists the values worth trying at `stop`, for a knight who arrives with `hp`.
    fn list_values(&self, stop: &Stop, hp: i64, values: &mut Vec<i64>) {
        let palette = self.problem.palette;
        values.clear();
        if stop.is_free {
            if let Some(all) = palette.values() {
                values.extend(all);
            } else {
                let ahead = stop.bypass.map_or(0, |(bypass, lead)| bypass.value + lead);
                let tried: [i64; ANY_VALUES_TRIED] = [
                    stop.need - hp,
                    stop.reach.least - hp,
                    ahead,
                    0,
                    palette.usual,
                    -palette.usual,
                ];
                values.extend(tried.map(|value| value.clamp(palette.lowest(), palette.highest())));
                values.sort_unstable();
                values.dedup();
            }
        }
        if let Some(own) = stop.own
            && !values.contains(&own)
        {
            values.push(own);
        }
    }

    /// `walk`, gone on into `stop` with this value, unless it could then never need its HP.
    fn enter(&self, stop: &Stop, walk: &Walk, previous: usize, value: i64) -> Option<Walk> {
        let Problem { rules, palette, .. } = self.problem;
        let hp = rules.enter(walk.hp, value);
        // No reach is above the maximum, so this also refuses healing that is wasted too early.
        if hp < stop.reach.least || (!walk.is_tight && walk.hp + value > stop.reach.most) {
            return None;
        }
        let is_tight = walk.is_tight || hp == 1;
        let mut price =
            walk.price + self.exit_price(stop, hp) + self.bypass_price(stop, walk.hp, value);
        if stop.own != Some(value) {
            // Of two changes, the smaller is a little cheaper.
            let distance = (value - stop.own.unwrap_or(0)).abs();
            price += palette.price(value) + CHANGE / 10 * distance / palette.usual;
        }
        let miss = if is_tight { stop.need - hp } else { (stop.need - hp).abs() };
        let rest = if miss > 0 { CHANGE * 2 / 3 + CHANGE * miss / palette.usual } else { 0 };
        let last = Step { cell: Cell::clamped(value), previous };
        Some(Walk { hp, is_tight, price, outlook: price + rest, last })
    }

    /// A guess at the price of stopping a rival who parts from a knight with `hp` at `stop`.
    fn exit_price(&self, stop: &Stop, hp: i64) -> i64 {
        let Problem { rules, palette, gap, .. } = *self.problem;
        let Some((exit, entry)) = stop.exit else { return 0 };
        let spare = rules.trim(hp + gap - 1) - entry;
        if gap == 0 || spare < 0 {
            return 0;
        }
        let room = exit.value - exit.worst.max(-palette.usual);
        if spare < room { RIVAL } else { 2 * RIVAL + CHANGE * (spare - room) / palette.usual }
    }

    /// A guess at the price of stopping a rival who goes round `stop`, if that has this value and
    /// the knight arrives with `hp`.
    fn bypass_price(&self, stop: &Stop, hp: i64, value: i64) -> i64 {
        let Some((bypass, lead)) = stop.bypass else { return 0 };
        let harmless = (value - lead).max(1 - hp - lead);
        if bypass.value <= harmless {
            0
        } else if bypass.worst <= harmless {
            RIVAL
        } else if bypass.is_free {
            WALL
        } else {
            UNSTOPPABLE
        }
    }
}

/// Moves the best of `walks` into `beam`, in order.
fn narrow(walks: &mut Vec<Walk>, breadth: Breadth, beam: &mut Vec<Walk>) {
    // A total order, so that the result doesn't depend on how the library sorts.
    let rank = |walk: &Walk| (walk.outlook, walk.hp, walk.last.previous, walk.last.cell.value());
    // Sorting takes most of the search's time, so the hopeless are dropped first.
    let shortlist = 4 * breadth.in_all;
    if walks.len() > shortlist {
        walks.select_nth_unstable_by_key(shortlist, rank);
        walks.truncate(shortlist);
    }
    walks.sort_unstable_by_key(|walk| (walk.hp, walk.is_tight, rank(walk)));
    let alike = walks.chunk_by(|a, b| (a.hp, a.is_tight) == (b.hp, b.is_tight));
    beam.clear();
    beam.extend(alike.flat_map(|walks| walks.iter().take(breadth.alike)));
    beam.sort_unstable_by_key(rank);
    beam.truncate(breadth.in_all);
    walks.clear();
}
