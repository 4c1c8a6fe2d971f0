//! The difference between two states of a dungeon, in little memory.

use crate::dungeon::{Cell, Details, Dungeon, Grid, Pos};

/// A stretch of equal masks shorter than this costs less written out than as a change of its own.
const SHORTEST_RUN: usize = 16;

/// Applying it turns it into its own inverse.
pub struct Difference {
    cells: Cells,
    details: Option<Box<Details>>,
    pub bytes: usize,
}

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
    Rows(Vec<RowChange>),
    /// The other grid, when the size changed.
    Whole(Grid),
}

fn row_changes(before: &Grid, after: &Grid) -> Vec<RowChange> {
    let mut changes: Vec<RowChange> = Vec::new();
    for (row, columns) in before.changed_rows(after) {
        let pairs = before.row(row)[columns.clone()].iter().zip(&after.row(row)[columns.clone()]);
        let masks: Vec<i32> = pairs.map(|(old, new)| old.bits() ^ new.bits()).collect();
        let (mut column, mut written) = (columns.start, columns.start);
        let mut push = |column: usize, masks: Masks| {
            changes.push(RowChange { start: Pos::new(row, column), masks })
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
    changes.shrink_to_fit();
    changes
}

impl Difference {
    pub fn between(before: Dungeon, after: &Dungeon) -> Self {
        let (cells, cell_bytes) = if before.grid.size() == after.grid.size() {
            let changes = row_changes(&before.grid, &after.grid);
            let bytes = changes.iter().map(RowChange::bytes).sum();
            (Cells::Rows(changes), bytes)
        } else {
            // After an undo it holds the other grid.
            let most = before.grid.size().cells().max(after.grid.size().cells());
            (Cells::Whole(before.grid), most * size_of::<Cell>())
        };
        let details = (before.details != after.details).then(|| Box::new(before.details));
        let bytes = size_of::<Self>() + cell_bytes + details.as_deref().map_or(0, details_bytes);
        Self { cells, details, bytes }
    }

    pub fn apply(&mut self, dungeon: &mut Dungeon) {
        match &mut self.cells {
            Cells::Whole(grid) => std::mem::swap(grid, &mut dungeon.grid),
            Cells::Rows(changes) => changes.iter().for_each(|row| row.apply(&mut dungeon.grid)),
        }
        if let Some(details) = &mut self.details {
            std::mem::swap(&mut **details, &mut dungeon.details);
        }
    }
}

pub fn details_bytes(details: &Details) -> usize {
    let unknown: usize = details.unknown.iter().map(|(key, value)| key.len() + value.len()).sum();
    size_of::<Details>()
        + details.title.len()
        + details.author.len()
        + details.notes.len()
        + unknown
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Size;

    #[test]
    fn a_fill_and_a_pair_of_distant_cells_cost_little() {
        let blank = Dungeon::from(Grid::filled(Size::clamped(100, 2000), Cell::ZERO));
        let filled = Dungeon::from(Grid::filled(blank.grid.size(), Cell::WALL));
        let mut dotted = filled.clone();
        [3, 1990].into_iter().for_each(|column| dotted.grid.set(Pos::new(7, column), Cell::ZERO));
        let mut fill = Difference::between(blank.clone(), &filled);
        let mut dots = Difference::between(filled, &dotted);
        assert!(fill.bytes < 5000 && dots.bytes < 200);
        dots.apply(&mut dotted);
        fill.apply(&mut dotted);
        assert_eq!(dotted, blank);
    }
}
