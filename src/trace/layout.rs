//! The ways in which a key, or the variables at the time, can name a cell.

use std::collections::{BTreeSet, HashMap};

use super::Run;
use super::holder::Entry;
use crate::dungeon::Pos;

/// Where a row's or a column's number comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Counter {
    /// One of the key's numbers.
    Key(usize),
    /// The key divided by the number of columns, with this much padding.
    Quotient(i64),
    Remainder(i64),
    /// An integer variable, such as the `i` of a rolling row.
    Variable(String),
    /// How often a rolling row has been gone through before.
    Pass,
}

impl Counter {
    /// Whether it can tell the row while `column` tells the column.
    fn goes_with(&self, column: &Self) -> bool {
        match (self, column) {
            (Self::Quotient(padding), Self::Remainder(other)) => padding == other,
            (Self::Quotient(_) | Self::Remainder(_), _) => false,
            (_, Self::Quotient(_) | Self::Remainder(_)) => false,
            _ => self != column,
        }
    }
}

/// How a row or a column is found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    counter: Counter,
    /// What the counter starts from.
    first: i64,
    /// Whether it counts from the goal.
    is_reversed: bool,
}

/// How each entry's cell is found. It holds for a dungeon of any size.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub row: Axis,
    pub column: Axis,
}

/// An axis, with the row or column that it gives each entry.
type Placed = (Axis, Vec<Option<usize>>);

impl Layout {
    /// The layouts that spread `entries` over the dungeon, the plainest first, each with its cells.
    pub fn all(run: &Run<'_>, entries: &[Entry<'_>]) -> Vec<(Self, Vec<Option<Pos>>)> {
        let size = run.grid.size();
        let columns = Axis::all(run, entries, size.columns());
        let mut layouts = Vec::new();
        for (row, rows) in Axis::all(run, entries, size.rows()) {
            for (column, columns) in
                columns.iter().filter(|it| row.counter.goes_with(&it.0.counter))
            {
                let layout = Self { row: row.clone(), column: column.clone() };
                layouts.push((layout, cells(&rows, columns)));
            }
        }
        layouts
    }

    /// The cell of each of `entries`, or `None` for padding.
    pub fn cells(&self, run: &Run<'_>, entries: &[Entry<'_>]) -> Vec<Option<Pos>> {
        let size = run.grid.size();
        let rows = self.row.place(run, entries, size.rows());
        cells(&rows, &self.column.place(run, entries, size.columns()))
    }

    /// Whether the key alone tells the cell, so that each cell has a place of its own.
    pub fn is_by_key(&self) -> bool {
        self.row.is_by_key() && self.column.is_by_key()
    }

    /// Whether the key tells only the row or only the column, so that places are used again.
    pub fn is_rolling(&self) -> bool {
        self.row.is_by_key() != self.column.is_by_key()
    }

    /// Whether its numbers count from the start, as the dungeon's own do.
    pub fn is_natural(&self) -> bool {
        [&self.row, &self.column].iter().all(|it| !it.is_reversed || it.counter == Counter::Pass)
    }

    /// How it differs from the dungeon's own rows and columns.
    pub fn remark(&self) -> Option<&'static str> {
        if !self.is_by_key() {
            return None;
        }
        match (self.row.is_reversed, self.column.is_reversed) {
            _ if self.row.counter == Counter::Key(1) => {
                Some("The program keeps it transposed: its rows are the dungeon's columns.")
            }
            (true, true) => Some("The program counts its rows and columns from the goal."),
            (true, false) => Some("The program keeps it upside down: the bottom row comes first."),
            (false, true) => Some("The program keeps it mirrored: the last column comes first."),
            (false, false) => None,
        }
    }
}

fn cells(rows: &[Option<usize>], columns: &[Option<usize>]) -> Vec<Option<Pos>> {
    rows.iter().zip(columns).map(|(&row, &column)| Some(Pos::new(row?, column?))).collect()
}

impl Axis {
    /// The axes that spread `entries` over `length` rows or columns.
    fn all(run: &Run<'_>, entries: &[Entry<'_>], length: usize) -> Vec<Placed> {
        let key_length = entries.iter().map(|entry| entry.key().len()).max().unwrap_or(0);
        let locals = entries.iter().flat_map(|entry| &run.recording.steps[entry.context].locals);
        let names: BTreeSet<_> = locals.filter(|it| it.value.is_i64()).map(|it| &it.name).collect();
        let mut counters: Vec<_> = (0..key_length.min(3)).map(Counter::Key).collect();
        if key_length == 1 {
            counters.extend([0, 1].map(Counter::Quotient));
            counters.extend([0, 1].map(Counter::Remainder));
        }
        counters.extend(names.into_iter().cloned().map(Counter::Variable));
        if key_length == 1 {
            counters.push(Counter::Pass);
        }
        let mut axes = Vec::new();
        for counter in counters {
            for (is_reversed, first) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
                let axis = Self { counter: counter.clone(), first, is_reversed };
                let placed = axis.place(run, entries, length);
                let reached: BTreeSet<_> = placed.iter().flatten().collect();
                let is_spread = reached.len() >= length.min(2);
                // Half of a recursion's calls may be for places off the grid.
                if is_spread && 3 * placed.iter().flatten().count() > entries.len() {
                    axes.push((axis, placed));
                }
            }
        }
        axes
    }

    fn is_by_key(&self) -> bool {
        !matches!(self.counter, Counter::Variable(_) | Counter::Pass)
    }

    fn place(&self, run: &Run<'_>, entries: &[Entry<'_>], length: usize) -> Vec<Option<usize>> {
        let columns = run.grid.size().columns() as i64;
        let passes = if self.counter == Counter::Pass { passes(run, entries) } else { Vec::new() };
        let place = |(index, entry): (usize, &Entry<'_>)| {
            let count = match &self.counter {
                Counter::Key(part) => *entry.key().get(*part)?,
                Counter::Quotient(padding) => entry.key().first()? / (columns + padding),
                Counter::Remainder(padding) => entry.key().first()? % (columns + padding),
                Counter::Variable(name) => match run.recording.steps[entry.context].local(name) {
                    Some(local) => local.value.as_i64()?,
                    // The last row is often done before the loop that has the variable.
                    None => return Some(length - 1),
                },
                Counter::Pass => passes[index],
            };
            let count = usize::try_from(count.checked_sub(self.first)?).ok()?;
            let from_goal = (length - 1).checked_sub(count)?;
            Some(if self.is_reversed { from_goal } else { count })
        };
        entries.iter().enumerate().map(place).collect()
    }
}

/// The number of the pass that each entry belongs to. A pass ends when a loop comes back to a key.
fn passes(run: &Run<'_>, entries: &[Entry<'_>]) -> Vec<i64> {
    let mut pass = 0;
    let mut last_steps = HashMap::new();
    let mut passes = Vec::new();
    for entry in entries {
        if let Some(&last) = last_steps.get(entry.key())
            && run.statements.any_loop(&run.recording.steps[last..=entry.step])
        {
            pass += 1;
            last_steps.clear();
        }
        last_steps.insert(entry.key(), entry.step);
        passes.push(pass);
    }
    passes
}
