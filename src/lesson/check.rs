//! Finding the bug in a table that someone's own program printed.

use super::Recurrence;
use crate::dungeon::{Grid, Pos, Size};
use crate::format::text::{Entry, Sheet};
use crate::phrasing::{count, number};
use crate::solver::Table;

/// Smaller numbers are not used to stand for ∞.
const SMALLEST_SENTINEL: i64 = 9_999;

/// Bugs that are common enough to be recognised by the table that they give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    NoFloor,
    MaxForMin,
    FloorAtZero,
    AddsValue,
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::NoFloor => {
                "no floor at 1. Healing can't be drawn on in advance, so wrap the result in max(1, \
                 …)"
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
        })
    }
}

/// The recurrence, with room for the ways of getting it wrong.
struct Variant {
    mistake: Mistake,
    past_goal: i64,
    goal_floor: i64,
    floor: i64,
}

const NO_FLOOR: i64 = i64::MIN;
const VARIANTS: [Variant; 7] = {
    const fn variant(mistake: Mistake, past_goal: i64, goal_floor: i64, floor: i64) -> Variant {
        Variant { mistake, past_goal, goal_floor, floor }
    }
    [
        variant(Mistake::NoFloor, 1, NO_FLOOR, NO_FLOOR),
        variant(Mistake::NoFloor, 1, 1, NO_FLOOR),
        variant(Mistake::MaxForMin, 1, 1, 1),
        variant(Mistake::FloorAtZero, 1, 0, 0),
        variant(Mistake::FloorAtZero, 0, 0, 0),
        variant(Mistake::FloorAtZero, 1, 1, 0),
        variant(Mistake::AddsValue, 1, 1, 1),
    ]
};

/// Whether `entry` says `expected`, where `None` is ∞ and `largest` the largest finite entry.
fn says(entry: Entry, expected: Option<i64>, largest: i64) -> bool {
    match (entry, expected) {
        (Entry::Number(given), Some(expected)) => i64::from(given) == expected,
        (Entry::Number(given), None) => i64::from(given) >= SMALLEST_SENTINEL.max(largest + 1),
        (_, expected) => expected.is_none(),
    }
}

impl Variant {
    fn gives(&self, grid: &Grid, sheet: &Sheet) -> bool {
        let size = grid.size();
        let mut row: Vec<Option<i64>> = vec![None; size.columns() + 1];
        fill_order(size).all(|pos| {
            let exits = [row[pos.column], row[pos.column + 1]].into_iter().flatten();
            let (exit, floor) = match self.mistake {
                _ if pos == size.goal() => (Some(self.past_goal), self.goal_floor),
                Mistake::MaxForMin => (exits.max(), self.floor),
                _ => (exits.min(), self.floor),
            };
            let sign = if self.mistake == Mistake::AddsValue { 1 } else { -1 };
            row[pos.column] = exit
                .zip(grid.value(pos))
                .map(|(exit, value)| (exit + sign * i64::from(value)).max(floor));
            says(sheet.rows[pos.row][pos.column], row[pos.column], 0)
        })
    }
}

/// Bottom row first, right to left.
fn fill_order(size: Size) -> impl Iterator<Item = Pos> {
    (0..size.rows())
        .rev()
        .flat_map(move |row| (0..size.columns()).rev().map(move |column| Pos::new(row, column)))
}

/// Someone's table, compared with the right one.
#[derive(Clone, Debug)]
pub struct Report {
    sheet: Sheet,
    largest: i64,
    pub wrong: usize,
    /// The first wrong cell in fill order. Later ones may merely follow from it.
    pub first_wrong: Option<Pos>,
    pub mistake: Option<Mistake>,
}

/// Keeps the sheets that have the dungeon's size, or one more row or column of padding.
pub fn fitting(size: Size, sheets: Vec<Sheet>) -> Result<Vec<Sheet>, String> {
    let pads = |given: usize, own: usize| given == own || given == own + 1;
    let (fit, misfit): (Vec<_>, Vec<_>) = sheets.into_iter().partition(|sheet| {
        pads(sheet.rows.len(), size.rows()) && pads(sheet.columns(), size.columns())
    });
    match misfit.iter().max_by_key(|sheet| sheet.cells()) {
        Some(sheet) if fit.is_empty() => Err(format!(
            "the table is {} × {}, but the dungeon is {size} ({} × {} with padding)",
            sheet.rows.len(),
            sheet.columns(),
            size.rows() + 1,
            size.columns() + 1
        )),
        _ => Ok(fit),
    }
}

impl Report {
    /// `sheet` is one that [`fitting`] kept. Its padding is not judged.
    pub fn new(grid: &Grid, table: &Table, sheet: Sheet) -> Self {
        let largest = table.finite_range().map_or(0, |range| (*range.end()).into());
        let unjudged = Self { sheet, largest, wrong: 0, first_wrong: None, mistake: None };
        let wrong = || fill_order(grid.size()).filter(|&pos| unjudged.is_wrong(table, pos));
        let (first_wrong, wrong) = (wrong().next(), wrong().count());
        let variant = first_wrong
            .and_then(|_| VARIANTS.iter().find(|variant| variant.gives(grid, &unjudged.sheet)));
        Self { wrong, first_wrong, mistake: variant.map(|variant| variant.mistake), ..unjudged }
    }

    pub fn is_wrong(&self, table: &Table, pos: Pos) -> bool {
        !says(
            self.sheet.rows[pos.row][pos.column],
            table.required(pos).hp().map(i64::from),
            self.largest,
        )
    }

    /// What their table holds at `pos`.
    pub fn given(&self, pos: Pos) -> String {
        match self.sheet.rows[pos.row][pos.column] {
            Entry::Number(i32::MAX) | Entry::Infinite | Entry::Wall => "∞".into(),
            Entry::Number(given) => number(given),
            Entry::Empty => "nothing".into(),
        }
    }

    pub fn headline(&self, size: Size) -> String {
        match self.first_wrong {
            None => format!("The table is right in all {}.", count(size.cells(), "cell")),
            Some(pos) => format!(
                "The first wrong cell is {pos}; {} of {} wrong.",
                self.wrong,
                count(size.cells(), "cell")
            ),
        }
    }

    /// What `pos` holds, what it should hold, and why.
    pub fn explain(&self, grid: &Grid, table: &Table, pos: Pos) -> String {
        let why = match Recurrence::at(grid, table, pos) {
            Some(recurrence) => {
                format!("{} = {}", recurrence.in_general(), recurrence.with_numbers())
            }
            None => "a wall can't be entered".into(),
        };
        format!("{}: {why}.", self.comparison(table, pos))
    }

    pub fn comparison(&self, table: &Table, pos: Pos) -> String {
        let verb =
            if self.is_wrong(table, pos) { "but should hold" } else { "and the right entry is" };
        format!("It holds {} {verb} {}", self.given(pos), table.required(pos))
    }

    pub fn diagnosis(&self) -> Option<String> {
        self.mistake.map(|mistake| format!("The whole table matches a classic mistake: {mistake}."))
    }
}
