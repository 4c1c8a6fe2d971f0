//! The suite. It keeps to LeetCode's limits, and goes from the smallest case to the largest.

use std::convert::Infallible;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::shrink::shrink;
use crate::dungeon::{Cell, Grid, Pos, Size};
use crate::format::snippet::{self, Syntax};
use crate::lesson::mistake::{Mistake, Model};
use crate::solver::Table;

/// How many small dungeons of each size are tried against each mistake.
const TRIES: usize = 2500;

#[rustfmt::skip]
const SMALL_SIZES: [(usize, usize); 14] = [
    (1, 2), (2, 1), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (3, 3), (2, 6), (6, 2), (3, 5), (5, 3),
    (4, 4), (6, 6),
];
#[rustfmt::skip]
const LARGE_SIZES: [(usize, usize); 12] = [
    (8, 9), (13, 13), (13, 14), (14, 12), (1, 200), (200, 1), (2, 200), (200, 2), (24, 24),
    (40, 130), (130, 40), (200, 200),
];

pub struct Case {
    pub name: String,
    pub grid: Grid,
}

/// A case as a program reads it: its size, and then its rows.
pub fn text(grid: &Grid) -> String {
    let rows = Syntax::new(["", "\n", "\n"], ["", " ", ""], "0").text(snippet::values(grid));
    format!("{} {}\n{rows}", grid.size().rows(), grid.size().columns())
}

pub fn expected(grid: &Grid) -> i64 {
    Table::new(grid).min_hp().expect("a case has no walls").into()
}

pub fn suite(seed: u64) -> Vec<Case> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut between = |(rows, columns): (usize, usize), low: i64, high: i64| {
        Grid::from_fn(Size::clamped(rows, columns), |_| {
            Cell::clamped(low + i64::from(random.next_u32()) % (high - low + 1))
        })
    };
    let mut cases = Vec::new();
    cases.extend([0, -1, 1, -1000, 1000].map(|value| ("single", between((1, 1), value, value))));
    for size in SMALL_SIZES {
        let ranges = [
            ("zeros", 0, 0),
            ("ties", -1, 1),
            ("healing", 1, 9),
            ("damage", -9, -1),
            ("mixed", -9, 9),
            ("mixed", -9, 5),
            ("wide", -1000, 1000),
        ];
        cases.extend(ranges.map(|(name, low, high)| (name, between(size, low, high))));
    }
    for size in LARGE_SIZES {
        let ranges = [
            ("wide", -1000, 1000),
            ("mixed", -30, 10),
            ("damage", -1000, -1),
            ("extreme", -1000, -1000),
        ];
        cases.extend(ranges.map(|(name, low, high)| (name, between(size, low, high))));
    }
    cases.extend(
        [("zeros", 0), ("extreme", 1000)]
            .map(|(name, value)| (name, between((200, 200), value, value))),
    );

    // Three paths meet, and the one that wins has neither the least need nor the largest sum.
    let rows = [[0, -2, 6, -12, 18, -30], [0, 0, 0, 0, 0, -6]];
    cases.push((
        "two-pairs",
        Grid::from_fn(Size::clamped(2, 6), |pos| Cell::clamped(rows[pos.row][pos.column])),
    ));
    for model in Model::all() {
        let name = match model.mistake {
            Mistake::Forward => "forward",
            Mistake::LargestSum => "largest-sum",
            Mistake::Greedy => "greedy",
            // The cases above are sure to find the others.
            _ => continue,
        };
        let defeats = |grid: &Grid| model.answer(grid) != Some(expected(grid));
        let sizes = [(2, 4), (3, 3), (4, 4)];
        let found = sizes
            .iter()
            .flat_map(|&size| [size; TRIES])
            .map(|size| between(size, -9, 9))
            .find(defeats);
        let Some(found) = found else { continue };
        let Ok(small) =
            shrink(found, |smaller| Ok::<_, Infallible>(smaller.iter().position(defeats)));
        let turned = small.transposed();
        cases.extend([(name, small), (name, turned)]);
    }
    // Every cell has the goal's entry, so a memo that takes it for "unset" remembers nothing.
    // These come last, so the other cases keep their numbers.
    cases.extend([-1, 1, -2].map(|goal| {
        let value = |pos: Pos| if pos == Pos::new(199, 199) { goal } else { 0 };
        ("goal-only", Grid::from_fn(Size::clamped(200, 200), |pos| Cell::clamped(value(pos))))
    }));
    cases.sort_by_key(|(_, grid)| grid.size().cells());
    let name = |number: usize, aim: &str, size: Size| {
        format!("{number:03}-{aim}-{}x{}", size.rows(), size.columns())
    };
    (1..)
        .zip(cases)
        .map(|(number, (aim, grid))| Case { name: name(number, aim, grid.size()), grid })
        .collect()
}
