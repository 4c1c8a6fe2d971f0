//! Finding the bug in a table that someone's own program printed.

use super::Recurrence;
use super::convention::{Order, Quantity};
use super::mistake::{Mistake, Model, fill_order};
use crate::dungeon::{Grid, Pos, Size};
use crate::format::text::{Entry, Layout, Sheet, table_sheets};
use crate::phrasing::{count, listed, number};
use crate::progress::Progress;
use crate::solver::Table;

/// The smallest number that is taken to stand for ∞.
const SMALLEST_SENTINEL: i64 = 9_999;
/// How many cells, from the goal, a convention is recognised by.
const SAMPLE: usize = 10_000;
/// The fewest cells that a mistake is named by. Fewer can match it by chance.
const LEAST_TELLING_CELLS: usize = 6;

/// Someone's table, compared with the right one in the convention that fits it best.
#[derive(Clone, Debug)]
pub struct TableReport {
    sheet: Sheet,
    grid: Grid,
    /// The largest finite entry of the right table.
    largest: i64,
    quantity: Quantity,
    order: Order,
    /// How many cells are wrong.
    pub wrong: usize,
    /// The first wrong cell in fill order. Later ones may merely follow from it.
    pub first_wrong: Option<Pos>,
    pub mistake: Option<Mistake>,
    /// Other mistakes that give the same table on this dungeon.
    lookalikes: Vec<Mistake>,
}

/// Keeps the sheets that have the dungeon's size, or one more row or column of padding.
pub fn fitting(size: Size, sheets: Vec<Sheet>) -> Result<Vec<Sheet>, String> {
    let is_any_upright = sheets.iter().any(|sheet| Order::Upright.fits(sheet, size));
    let order = if is_any_upright { Order::Upright } else { Order::Transposed };
    let (fit, misfit): (Vec<_>, Vec<_>) =
        sheets.into_iter().partition(|sheet| order.fits(sheet, size));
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

/// Whether `text` holds damage, and is no table for `grid`.
pub fn is_rather_a_dungeon(text: &str, grid: &Grid, table: &Table) -> bool {
    const LONGEST: usize = 1 << 20;
    if text.len() >= LONGEST {
        return false;
    }
    let Ok(sheets) = table_sheets(text.as_bytes(), &Progress::default()) else { return false };
    let has_damage = |sheet: &Sheet| {
        sheet.rows.iter().flatten().any(|entry| matches!(entry, Entry::Number(..0)))
    };
    let is_no_table = |sheets: Vec<Sheet>| {
        sheets.into_iter().all(|sheet| TableReport::new(grid, table, sheet).fits_nothing())
    };
    sheets.iter().any(has_damage) && fitting(grid.size(), sheets).map_or(true, is_no_table)
}

impl TableReport {
    /// Compares `sheet`, which [`fitting`] kept, with the right `table`. Padding is not judged.
    pub fn new(grid: &Grid, table: &Table, sheet: Sheet) -> Self {
        let size = grid.size();
        let orders: Vec<_> =
            Order::ALL.into_iter().filter(|order| order.fits(&sheet, size)).collect();
        let largest = table.finite_range().map_or(0, |range| (*range.end()).into());
        let usual = (Quantity::Required, orders[0]);
        let (quantity, order) = usual;
        let mut report = Self {
            sheet,
            grid: grid.clone(),
            largest,
            quantity,
            order,
            wrong: 0,
            first_wrong: None,
            mistake: None,
            lookalikes: Vec::new(),
        };

        let misses = |&(quantity, order): &(Quantity, Order)| {
            let is_wrong =
                |&pos: &Pos| !report.holds(order, pos, quantity.expected(grid, table, pos));
            fill_order(size).take(SAMPLE).filter(is_wrong).count()
        };
        let conventions =
            orders.iter().flat_map(|&order| Quantity::ALL.map(|quantity| (quantity, order)));
        let best = conventions
            .min_by_key(misses)
            .filter(|best| 2 * misses(best) < size.cells().min(SAMPLE))
            .unwrap_or(usual);
        let matching = |&order: &Order| {
            let mistakes = report.matching_mistakes(table, order);
            (!mistakes.is_empty()).then_some((mistakes, order))
        };
        let made = if misses(&best) > 0 { orders.iter().find_map(matching) } else { None };
        (report.quantity, report.order) = best;
        if let Some((mut mistakes, order)) = made {
            report.mistake = Some(mistakes.remove(0));
            report.lookalikes = mistakes;
            (report.quantity, report.order) = (Quantity::Required, order);
        }
        let wrong = || fill_order(size).filter(|&pos| report.is_wrong(table, pos));
        Self { first_wrong: wrong().next(), wrong: wrong().count(), ..report }
    }

    /// The mistakes that give their whole table, read in `order`.
    fn matching_mistakes(&self, table: &Table, order: Order) -> Vec<Mistake> {
        // A 1 that is right says nothing, since most mistakes give it too.
        let is_telling = |&pos: &Pos| {
            Quantity::Required.expected(&self.grid, table, pos) != Some(1)
                || !self.holds(order, pos, Some(1))
        };
        let mut telling = fill_order(self.grid.size()).filter(is_telling);
        if telling.nth(LEAST_TELLING_CELLS - 1).is_none() {
            return Vec::new();
        }
        let mut mistakes = Vec::new();
        for model in Model::all() {
            if !mistakes.contains(&model.mistake)
                && model.fills(&self.grid, |pos, entry| self.holds(order, pos, entry))
            {
                mistakes.push(model.mistake);
            }
        }
        mistakes
    }

    /// Whether their entry at `pos` is `expected`, where `None` is ∞.
    fn holds(&self, order: Order, pos: Pos, expected: Option<i64>) -> bool {
        match (order.entry(&self.sheet, pos), expected) {
            (Entry::Number(given), Some(expected)) => i64::from(given) == expected,
            (Entry::Number(given), None) => {
                i64::from(given).abs() >= SMALLEST_SENTINEL.max(self.largest + 1)
            }
            // A memo need not hold every cell.
            (Entry::Empty, _) if self.sheet.layout == Layout::Keyed => true,
            (_, expected) => expected.is_none(),
        }
    }

    pub fn is_wrong(&self, table: &Table, pos: Pos) -> bool {
        !self.holds(self.order, pos, self.quantity.expected(&self.grid, table, pos))
    }

    /// Whether it may not be a table of required HP at all.
    pub fn fits_nothing(&self) -> bool {
        self.mistake.is_none() && 4 * self.wrong > 3 * self.grid.size().cells()
    }

    /// What their table holds at `pos`.
    pub fn given(&self, pos: Pos) -> String {
        match self.order.entry(&self.sheet, pos) {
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

    /// How an entry follows from its neighbours, where their convention is not the usual one.
    pub fn own_rule(&self) -> Option<&'static str> {
        self.quantity.rule()
    }

    /// What `pos` holds, what it should hold, and why.
    pub fn explain(&self, grid: &Grid, table: &Table, pos: Pos) -> String {
        let why = match (Recurrence::at(grid, table, pos), self.own_rule()) {
            (None, _) => "a wall can't be entered".into(),
            (_, Some(rule)) => rule.into(),
            (Some(it), None) => format!("{} = {}", it.in_general(), it.with_numbers()),
        };
        format!("{}: {why}.", self.comparison(table, pos))
    }

    pub fn comparison(&self, table: &Table, pos: Pos) -> String {
        let verb =
            if self.is_wrong(table, pos) { "but should hold" } else { "and the right entry is" };
        let expected = self.quantity.expected(&self.grid, table, pos).map_or("∞".into(), number);
        format!("It holds {} {verb} {expected}", self.given(pos))
    }

    /// What can be said of the table as a whole: its convention, and the mistake that it matches.
    pub fn diagnosis(&self) -> Option<String> {
        let mistake = self
            .mistake
            .map(|mistake| format!("The whole table matches a classic mistake: {mistake}."));
        let others = listed(self.lookalikes.iter().map(|mistake| mistake.name().into()));
        let lookalikes = format!("On this dungeon, the same table also comes from {others}.");
        let doubt = "It fits no convention that is known here, and may mean something else, as \
                     a binary search's table does. To test the program itself, use \
                     Test My Solution or `dungeonlab judge`.";
        let remarks = [
            self.order.remark(),
            self.quantity.remark(),
            mistake.as_deref(),
            (!self.lookalikes.is_empty()).then_some(&lookalikes),
            self.fits_nothing().then_some(doubt),
        ];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        if remarks.is_empty() { None } else { Some(remarks.join(" ")) }
    }
}
