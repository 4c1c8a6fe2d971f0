//! Undo and redo, within a memory budget.

use std::collections::VecDeque;

use crate::dungeon::{Cell, Details, Dungeon, Grid, Pos};

/// Past this, the oldest steps are dropped. The newest is kept whatever its size.
const BUDGET_BYTES: usize = 512 << 20;
/// A stretch of equal masks shorter than this costs less written out than as a span of its own.
const SHORTEST_RUN: usize = 16;

/// Names one state of the document, so that undoing back to the saved one is noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(u64);

/// The XOR of some cells of one row before and after an edit, which leads either way.
struct RowChange {
    start: Pos,
    masks: Masks,
}

enum Masks {
    Same { mask: i32, count: usize },
    Each(Vec<i32>),
}

enum Cells {
    Spans(Vec<RowChange>),
    /// The other grid, when the size changed.
    Whole(Grid),
}

/// The difference between two states. Applying it turns it into its own inverse.
struct Edit {
    label: &'static str,
    cells: Cells,
    details: Option<Box<Details>>,
    other_state: StateId,
    bytes: usize,
}

fn spans_between(before: &Grid, after: &Grid) -> Vec<RowChange> {
    let mut spans: Vec<RowChange> = Vec::new();
    for (row, columns) in before.changed_rows(after) {
        let pairs = before.row(row)[columns.clone()].iter().zip(&after.row(row)[columns.clone()]);
        let masks: Vec<i32> = pairs.map(|(old, new)| old.bits() ^ new.bits()).collect();
        let (mut column, mut written) = (columns.start, columns.start);
        let mut push = |column: usize, masks: Masks| {
            spans.push(RowChange { start: Pos::new(row, column), masks })
        };
        for run in masks.chunk_by(PartialEq::eq) {
            if run.len() >= SHORTEST_RUN {
                if written < column {
                    push(
                        written,
                        Masks::Each(
                            masks[written - columns.start..column - columns.start].to_vec(),
                        ),
                    );
                }
                if run[0] != 0 {
                    push(column, Masks::Same { mask: run[0], count: run.len() });
                }
                written = column + run.len();
            }
            column += run.len();
        }
        if written < column {
            push(written, Masks::Each(masks[written - columns.start..].to_vec()));
        }
    }
    spans.shrink_to_fit();
    spans
}

impl Edit {
    fn between(
        label: &'static str,
        before: Dungeon,
        after: &Dungeon,
        other_state: StateId,
    ) -> Self {
        let is_resized = before.grid.size() != after.grid.size();
        let cells = if is_resized {
            Cells::Whole(before.grid)
        } else {
            Cells::Spans(spans_between(&before.grid, &after.grid))
        };
        let cell_bytes = match &cells {
            // After an undo it holds the other grid.
            Cells::Whole(grid) => {
                grid.size().cells().max(after.grid.size().cells()) * size_of::<Cell>()
            }
            Cells::Spans(spans) => spans.iter().map(RowChange::bytes).sum(),
        };
        let details = (before.details != after.details).then(|| Box::new(before.details));
        let text_bytes = details.as_ref().map_or(0, |details| {
            let unknown: usize =
                details.unknown.iter().map(|(key, value)| key.len() + value.len()).sum();
            size_of::<Details>()
                + details.title.len()
                + details.author.len()
                + details.notes.len()
                + unknown
        });
        Self {
            label,
            cells,
            details,
            other_state,
            bytes: size_of::<Self>() + cell_bytes + text_bytes,
        }
    }

    fn apply(&mut self, dungeon: &mut Dungeon, state: &mut StateId) {
        match &mut self.cells {
            Cells::Whole(grid) => std::mem::swap(grid, &mut dungeon.grid),
            Cells::Spans(spans) => spans.iter().for_each(|span| span.apply(&mut dungeon.grid)),
        }
        if let Some(details) = &mut self.details {
            std::mem::swap(&mut **details, &mut dungeon.details);
        }
        std::mem::swap(&mut self.other_state, state);
    }
}

impl RowChange {
    fn apply(&self, grid: &mut Grid) {
        let cells = grid.row_mut(self.start.row)[self.start.column..].iter_mut();
        match &self.masks {
            Masks::Same { mask, count } => {
                cells.take(*count).for_each(|cell| *cell = cell.toggled(*mask))
            }
            Masks::Each(masks) => {
                cells.zip(masks).for_each(|(cell, &mask)| *cell = cell.toggled(mask))
            }
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + if let Masks::Each(masks) = &self.masks { size_of_val(&masks[..]) } else { 0 }
    }
}

pub struct History {
    done: VecDeque<Edit>,
    undone: Vec<Edit>,
    state: StateId,
    newest_state: StateId,
    bytes: usize,
    budget: usize,
}

impl Default for History {
    fn default() -> Self {
        let (done, undone, state, newest_state) = Default::default();
        Self { done, undone, state, newest_state, bytes: 0, budget: BUDGET_BYTES }
    }
}

impl History {
    pub fn state(&self) -> StateId {
        self.state
    }

    pub fn record(&mut self, label: &'static str, before: Dungeon, after: &Dungeon) {
        let step = Edit::between(label, before, after, self.state);
        self.bytes += step.bytes;
        self.bytes -= self.undone.drain(..).map(|step| step.bytes).sum::<usize>();
        while self.bytes > self.budget
            && let Some(oldest) = self.done.pop_front()
        {
            self.bytes -= oldest.bytes;
        }
        self.done.push_back(step);
        self.extend_last();
    }

    /// Makes a further change to the details a part of the last step, which changed them too.
    pub fn extend_last(&mut self) {
        self.newest_state.0 += 1;
        self.state = self.newest_state;
    }

    pub fn undo(&mut self, dungeon: &mut Dungeon) {
        if let Some(mut step) = self.done.pop_back() {
            step.apply(dungeon, &mut self.state);
            self.undone.push(step);
        }
    }

    pub fn redo(&mut self, dungeon: &mut Dungeon) {
        if let Some(mut step) = self.undone.pop() {
            step.apply(dungeon, &mut self.state);
            self.done.push_back(step);
        }
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        Some(self.done.back()?.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        Some(self.undone.last()?.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Size;
    use crate::testing::random_grid;

    fn random(seed: u64) -> Dungeon {
        random_grid(Size::clamped(50, 100), (-999, 999), 5, seed).into()
    }

    #[test]
    fn a_fill_and_a_pair_of_distant_cells_cost_little() {
        let blank = Dungeon::from(Grid::filled(Size::clamped(100, 2000), Cell::ZERO));
        let filled = Dungeon::from(Grid::filled(blank.grid.size(), Cell::WALL));
        let mut dotted = filled.clone();
        [3, 1990].into_iter().for_each(|column| dotted.grid.set(Pos::new(7, column), Cell::ZERO));
        let mut history = History::default();
        history.record("Fill", blank.clone(), &filled);
        assert!(history.bytes < 5000);
        history.record("Dots", filled, &dotted);
        assert!(history.done[1].bytes < 200);
        (0..2).for_each(|_| history.undo(&mut dotted));
        assert_eq!(dotted, blank);
    }

    #[test]
    fn the_oldest_steps_go_first_and_the_newest_always_stays() {
        for (budget, kept) in [(70_000, 3), (10, 1)] {
            let mut history = History { budget, ..History::default() };
            (0..9).for_each(|seed| history.record("Edit", random(seed), &random(seed + 1)));
            let mut dungeon = random(9);
            (0..9).for_each(|_| history.undo(&mut dungeon));
            assert_eq!(dungeon, random(9 - kept));
        }
    }
}
