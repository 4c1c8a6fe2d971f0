//! The well-known ways to get it wrong, each as a program whose answers can be compared.

use std::collections::HashMap;

use super::{Pair, Preference};
use crate::dungeon::{Direction, Grid, Pos, Size};

/// A classic mistake. It displays as its name and its cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    NoFloor,
    MaxForMin,
    FloorAtZero,
    AddsValue,
    ReusedSentinel,
    SmallSentinel,
    SentinelOverflow,
    SmallInteger,
    Forward,
    TwoPairs,
    LargestSum,
    Greedy,
    MemoKey,
    CappedSearch,
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NoFloor => {
                "no floor at 1. Healing can't be drawn on in advance, so wrap the result in \
                 max(1, …)"
            }
            Self::MaxForMin => {
                "max for min. The knight chooses his exit, so take the smaller of the two"
            }
            Self::FloorAtZero => {
                "a floor at 0. He dies at 0 HP, so the floor and the base case must be 1"
            }
            Self::AddsValue => {
                "the value added. Damage raises the HP needed, so subtract the value"
            }
            Self::ReusedSentinel => {
                "a reused sentinel. The 1 beside the goal is for the last row only, and must then \
                 become ∞"
            }
            Self::SmallSentinel => {
                "a sentinel that is too small. A real answer passes the number that stands for ∞"
            }
            Self::SentinelOverflow => {
                "overflow. Subtracting damage from the largest integer wraps round, so take the \
                 smaller exit first"
            }
            Self::SmallInteger => "overflow. The answer doesn't fit in 16 bits",
            Self::Forward => {
                "a forward table. Which path into a cell is best depends on what comes after, so \
                 fill it from the goal"
            }
            Self::TwoPairs => {
                "a forward table with two pairs. A third path can be the one that wins, so fill \
                 it from the goal"
            }
            Self::LargestSum => {
                "the largest sum. What counts is the lowest point on the way, not the total"
            }
            Self::Greedy => "greedy steps. The better next cell can lead to worse ones",
            Self::MemoKey => {
                "a memo key that two cells share. Key it by the row and the column together"
            }
            Self::CappedSearch => {
                "a capped search. The answer can be larger than the most that it tries"
            }
        })
    }
}

/// The recurrence, with room for the ways of getting it wrong.
#[derive(Clone, Copy)]
struct Backward {
    past_goal: i64,
    goal_floor: i64,
    floor: i64,
    /// What the outside of the grid needs.
    border: Option<i64>,
}

#[derive(Clone, Copy)]
enum Algorithm {
    Backward(Backward),
    /// A table from the start, which holds the starting HP needed so far.
    Forward(Preference, Tie),
    TotalOnly,
    TwoPairs,
    Greedy(Direction),
    Memo(fn(Pos, Size) -> String),
}

/// What settles a tie between the path from above and the one from the left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tie {
    OtherNumber,
    Above,
    Left,
}

impl Tie {
    /// The pair to keep, of `offers` from above and then from the left.
    fn choose(self, preference: Preference, mut offers: Vec<Pair>) -> Option<Pair> {
        if self == Self::OtherNumber {
            return preference.choose(offers);
        }
        if self == Self::Left {
            offers.reverse();
        }
        offers.into_iter().min_by_key(|&pair| preference.rank(pair)[0])
    }
}

/// One way to make a mistake.
#[derive(Clone, Copy)]
pub struct Model {
    pub mistake: Mistake,
    algorithm: Algorithm,
}

/// The recurrence without a mistake.
const CORRECT: Backward = Backward { past_goal: 1, goal_floor: 1, floor: 1, border: None };
const NO_FLOOR: i64 = i64::MIN;

impl Model {
    pub fn all() -> Vec<Self> {
        use Mistake::*;
        let sentinels = [999, 1000, 1001, 9999, 10_000, 10_001, 32_767, 65_535, 99_999, 100_000];
        let backward = [
            (NoFloor, Backward { goal_floor: NO_FLOOR, floor: NO_FLOOR, ..CORRECT }),
            (NoFloor, Backward { floor: NO_FLOOR, ..CORRECT }),
            (MaxForMin, CORRECT),
            (FloorAtZero, Backward { goal_floor: 0, floor: 0, ..CORRECT }),
            (FloorAtZero, Backward { past_goal: 0, goal_floor: 0, floor: 0, ..CORRECT }),
            (FloorAtZero, Backward { floor: 0, ..CORRECT }),
            (AddsValue, CORRECT),
            (ReusedSentinel, CORRECT),
            (SentinelOverflow, Backward { border: Some(i32::MAX.into()), ..CORRECT }),
            (SmallInteger, CORRECT),
        ];
        let backward = backward
            .into_iter()
            .chain(sentinels.map(|it| (SmallSentinel, Backward { border: Some(it), ..CORRECT })));
        let forward = [Tie::OtherNumber, Tie::Above, Tie::Left].into_iter().flat_map(|tie| {
            [
                (Forward, Algorithm::Forward(Preference::LowNeed, tie)),
                (LargestSum, Algorithm::Forward(Preference::HighSum, tie)),
            ]
        });
        let others = [
            (LargestSum, Algorithm::TotalOnly),
            (TwoPairs, Algorithm::TwoPairs),
            (Greedy, Algorithm::Greedy(Direction::Down)),
            (Greedy, Algorithm::Greedy(Direction::Right)),
            (MemoKey, Algorithm::Memo(|pos, _| format!("{}{}", pos.row, pos.column))),
            (
                MemoKey,
                Algorithm::Memo(|pos, size| (pos.row * size.rows() + pos.column).to_string()),
            ),
        ];
        let all = backward
            .map(|(mistake, it)| (mistake, Algorithm::Backward(it)))
            .chain(forward)
            .chain(others);
        all.map(|(mistake, algorithm)| Self { mistake, algorithm }).collect()
    }

    /// Whether it fills a table, and `holds` agrees with each entry. `None` is ∞.
    pub fn fills(&self, grid: &Grid, mut holds: impl FnMut(Pos, Option<i64>) -> bool) -> bool {
        match self.algorithm {
            Algorithm::Backward(rule) => self.fills_backward(rule, grid, holds),
            Algorithm::Forward(preference, tie) => {
                forward(grid, |offers| Vec::from_iter(tie.choose(preference, offers)))
                    .all(|(pos, kept)| holds(pos, kept.map(|pair| pair.needed.into())))
            }
            _ => false,
        }
    }

    fn fills_backward(
        &self,
        rule: Backward,
        grid: &Grid,
        mut holds: impl FnMut(Pos, Option<i64>) -> bool,
    ) -> bool {
        let size = grid.size();
        let mut row = vec![rule.border; size.columns() + 1];
        if self.mistake == Mistake::ReusedSentinel {
            row[size.columns()] = Some(1);
        }
        for pos in fill_order(size) {
            let (exits, floor) = if pos == size.goal() {
                ([Some(rule.past_goal); 2], rule.goal_floor)
            } else {
                ([row[pos.column], row[pos.column + 1]], rule.floor)
            };
            let through = exits
                .into_iter()
                .flatten()
                .filter_map(|exit| Some(self.before(exit, grid.value(pos)?, floor)));
            row[pos.column] = match self.mistake {
                Mistake::MaxForMin => through.max(),
                Mistake::SmallInteger => through.min().map(|hp| (hp as i16).into()),
                _ => through.min(),
            };
            if !holds(pos, row[pos.column]) {
                return false;
            }
        }
        true
    }

    fn before(&self, exit: i64, value: i32, floor: i64) -> i64 {
        let hp = match self.mistake {
            Mistake::AddsValue => exit + i64::from(value),
            Mistake::SentinelOverflow => (exit as i32).wrapping_sub(value).into(),
            _ => exit - i64::from(value),
        };
        hp.max(floor)
    }

    /// Its answer for a dungeon that has no walls and is of the judge's sizes.
    pub fn answer(&self, grid: &Grid) -> Option<i64> {
        let end = |keep: fn(Vec<Pair>) -> Vec<Pair>| forward(grid, keep).last()?.1;
        match self.algorithm {
            Algorithm::Backward(_) | Algorithm::Forward(..) => {
                let mut last = None;
                self.fills(grid, |_, entry| {
                    last = entry;
                    true
                });
                last
            }
            Algorithm::TotalOnly => {
                let richest = end(|offers| {
                    offers.into_iter().max_by_key(|pair| pair.sum).into_iter().collect()
                })?;
                Some((1 - richest.sum).max(1).into())
            }
            Algorithm::TwoPairs => {
                let best = end(|offers| {
                    Preference::BOTH
                        .iter()
                        .filter_map(|it| it.choose(offers.iter().copied()))
                        .collect()
                })?;
                Some(best.needed.into())
            }
            Algorithm::Greedy(tie) => {
                let next = |&pos: &Pos| crate::solver::Greedy::step(grid, pos, tie);
                let values =
                    std::iter::successors(Some(Pos::START), next).filter_map(|pos| grid.value(pos));
                Some(values.fold(Pair::OUTSIDE, Pair::entering).needed.into())
            }
            Algorithm::Memo(key) => memoised(grid, Pos::START, key, &mut HashMap::new()),
        }
    }
}

/// Every cell, from the bottom row up and from right to left.
pub(super) fn fill_order(size: Size) -> impl Iterator<Item = Pos> {
    (0..size.rows())
        .rev()
        .flat_map(move |row| (0..size.columns()).rev().map(move |column| Pos::new(row, column)))
}

/// Fills a table from the start, and gives each cell with the first pair that it keeps. `keep`
/// chooses among the pairs from above and then from the left.
fn forward(
    grid: &Grid,
    keep: impl Fn(Vec<Pair>) -> Vec<Pair>,
) -> impl Iterator<Item = (Pos, Option<Pair>)> {
    let mut row = vec![Vec::new(); grid.size().columns() + 1];
    row[1].push(Pair::OUTSIDE);
    grid.size().region().positions().map(move |pos| {
        let offers = row[pos.column + 1].iter().chain(&row[pos.column]);
        row[pos.column + 1] =
            keep(offers.filter_map(|pair| Some(pair.entering(grid.value(pos)?))).collect());
        (pos, row[pos.column + 1].first().copied())
    })
}

fn memoised(
    grid: &Grid,
    pos: Pos,
    key: fn(Pos, Size) -> String,
    memo: &mut HashMap<String, i64>,
) -> Option<i64> {
    let value = i64::from(grid.value(pos)?);
    let name = key(pos, grid.size());
    if pos == grid.size().goal() {
        return Some((1 - value).max(1));
    } else if let Some(&known) = memo.get(&name) {
        return Some(known);
    }
    let after = Direction::BOTH
        .into_iter()
        .filter_map(|way| memoised(grid, pos.step(way), key, memo))
        .min()?;
    let needed = (after - value).max(1);
    memo.insert(name, needed);
    Some(needed)
}
