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
    ZeroBorder,
    GoalSign,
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
    // These have no model, since answers can't show them.
    /// The worse exit, in a table whose entries are negative.
    MinForMax,
    SharedRows,
    NeverWritten,
    ReadBeforeSet,
    Overwritten,
    WrongReturn,
}

impl Mistake {
    /// A few words, by which solutions can be grouped.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoFloor => "no floor at 1",
            Self::MaxForMin => "max for min",
            Self::FloorAtZero => "a floor at 0",
            Self::AddsValue => "the value added",
            Self::ZeroBorder => "a border left at 0",
            Self::GoalSign => "the goal's sign",
            Self::ReusedSentinel => "a reused sentinel",
            Self::SmallSentinel => "a sentinel that is too small",
            Self::SentinelOverflow | Self::SmallInteger => "overflow",
            Self::Forward => "a forward table",
            Self::TwoPairs => "a forward table with two pairs",
            Self::LargestSum => "the largest sum",
            Self::Greedy => "greedy steps",
            Self::MemoKey => "a memo key that two cells share",
            Self::CappedSearch => "a capped search",
            Self::MinForMax => "min for max",
            Self::SharedRows => "rows that are one list",
            Self::NeverWritten => "a cell that is never written",
            Self::ReadBeforeSet => "a cell that is read before it is set",
            Self::Overwritten => "a cell that is overwritten",
            Self::WrongReturn => "a right table and a wrong return",
        }
    }

    /// What to do about it, as a sentence without its full stop.
    pub fn cure(self) -> &'static str {
        match self {
            Self::NoFloor => {
                "Healing can't be drawn on in advance, so wrap the result in max(1, …)"
            }
            Self::MaxForMin | Self::MinForMax => {
                "The knight chooses his exit, so take the one that needs less HP"
            }
            Self::FloorAtZero => "He dies at 0 HP, so the floor and the base case must be 1",
            Self::AddsValue => "Damage raises the HP needed, so subtract the value",
            Self::ZeroBorder => {
                "A step off the grid then looks like the cheapest exit, so the border must be ∞"
            }
            Self::GoalSign => {
                "Only damage in the last room raises the HP needed, so it needs max(1, 1 − value)"
            }
            Self::ReusedSentinel => {
                "The 1 beside the goal is for the last row only, and must then become ∞"
            }
            Self::SmallSentinel => "A real answer passes the number that stands for ∞",
            Self::SentinelOverflow => {
                "Subtracting damage from the largest integer wraps round, so take the smaller \
                 exit first"
            }
            Self::SmallInteger => "The answer doesn't fit in 16 bits",
            Self::Forward => {
                "Which path into a cell is best depends on what comes after, so fill it from the \
                 goal"
            }
            Self::TwoPairs => "A third path can be the one that wins, so fill it from the goal",
            Self::LargestSum => "What counts is the lowest point on the way, not the total",
            Self::Greedy => "The better next cell can lead to worse ones",
            Self::MemoKey => "Key it by the row and the column together",
            Self::CappedSearch => "The answer can be larger than the most that it tries",
            Self::SharedRows => "A write to one row changes them all, so make a new list for each",
            Self::NeverWritten => "It keeps its starting value, so check where each loop ends",
            Self::ReadBeforeSet => "A cell can be used only once it has been worked out",
            Self::Overwritten => {
                "A loop replaces a value that was right, so it must skip that cell"
            }
            Self::WrongReturn => "The answer must follow from the start's entry",
        }
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}. {}", self.name(), self.cure())
    }
}

/// The recurrence, with room for the ways of getting it wrong.
#[derive(Clone, Copy)]
struct Backward {
    /// What the goal needs, from its value. `None` is the same rule as for any other cell.
    goal: Option<fn(i64) -> i64>,
    past_goal: i64,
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
const CORRECT: Backward = Backward { goal: None, past_goal: 1, floor: 1, border: None };
const NO_FLOOR: i64 = i64::MIN;

impl Model {
    pub fn all() -> Vec<Self> {
        use Mistake::*;
        let sentinels = [999, 1000, 1001, 9999, 10_000, 10_001, 32_767, 65_535, 99_999, 100_000];
        let with_goal = |goal| Backward { goal: Some(goal), ..CORRECT };
        let backward = [
            (NoFloor, Backward { floor: NO_FLOOR, ..CORRECT }),
            (NoFloor, Backward { floor: NO_FLOOR, ..with_goal(|value| (1 - value).max(1)) }),
            (NoFloor, with_goal(|value| 1 - value)),
            (MaxForMin, CORRECT),
            (FloorAtZero, Backward { floor: 0, ..CORRECT }),
            (FloorAtZero, Backward { past_goal: 0, floor: 0, ..CORRECT }),
            (FloorAtZero, Backward { floor: 0, ..with_goal(|value| (1 - value).max(1)) }),
            (AddsValue, CORRECT),
            (AddsValue, with_goal(|value| (1 - value).max(1))),
            (ReusedSentinel, CORRECT),
            (ZeroBorder, Backward { border: Some(0), ..CORRECT }),
            (ZeroBorder, Backward { border: Some(0), past_goal: 0, ..CORRECT }),
            (GoalSign, with_goal(|value| 1 + value.abs())),
            (GoalSign, with_goal(|value| 1 + value.max(0))),
            (GoalSign, with_goal(|value| 1 + value.min(0))),
            (GoalSign, with_goal(|value| 1 + value)),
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

    /// The mistake of the models that `matches` accepts, if they all have the same one.
    pub fn only_mistake(matches: impl FnMut(&Self) -> bool) -> Option<Mistake> {
        let mut mistakes = Self::all().into_iter().filter(matches).map(|model| model.mistake);
        let first = mistakes.next()?;
        mistakes.all(|other| other == first).then_some(first)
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
            let is_goal = pos == size.goal();
            let exits = if is_goal {
                [Some(rule.past_goal); 2]
            } else {
                [row[pos.column], row[pos.column + 1]]
            };
            let through = exits
                .into_iter()
                .flatten()
                .filter_map(|exit| Some(self.before(exit, grid.value(pos)?, rule.floor)));
            row[pos.column] = match (rule.goal, self.mistake) {
                (Some(goal), _) if is_goal => grid.value(pos).map(|value| goal(value.into())),
                (_, Mistake::MaxForMin) => through.max(),
                (_, Mistake::SmallInteger) => through.min().map(|hp| (hp as i16).into()),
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
