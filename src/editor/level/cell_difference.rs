//! The difference between two grids, in little memory.

use std::sync::Arc;

use crate::dungeon::{Cell, Grid, Pos};

/// The shortest stretch of equal masks that costs less as a change of its own than written out.
const SHORTEST_RUN: usize = 16;

/// What leads from one grid to another, and back. A clone is cheap.
#[derive(Clone)]
pub struct CellDifference {
    cells: Cells,
    pub bytes: usize,
}

/// The XOR of some cells of one row before and after an edit, which leads either way.
struct RowChange {
    start: Pos,
    masks: Masks,
}

/// The XOR of each of a row's changed cells.
enum Masks {
    Same { mask: i32, count: usize },
    Each(Vec<i32>),
}

/// The form in which a difference is kept.
#[derive(Clone)]
enum Cells {
    Rows(Arc<[RowChange]>),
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
    changes
}

impl CellDifference {
    pub fn between(before: &Grid, after: &Grid) -> Self {
        if before.size() == after.size() {
            let changes = row_changes(before, after);
            Self {
                bytes: changes.iter().map(RowChange::bytes).sum(),
                cells: Cells::Rows(changes.into()),
            }
        } else {
            // After an undo it holds the other grid.
            let most = before.size().cells().max(after.size().cells());
            Self { cells: Cells::Whole(before.clone()), bytes: most * size_of::<Cell>() }
        }
    }

    /// The grid on the far side from `grid`.
    pub fn across(&self, grid: &Grid) -> Grid {
        match &self.cells {
            Cells::Whole(other) => other.clone(),
            Cells::Rows(changes) => {
                let mut other = grid.clone();
                for change in changes.iter() {
                    change.apply(&mut other);
                }
                other
            }
        }
    }

    /// About how many cells it takes to get across from `grid`.
    pub fn cost(&self, grid: &Grid) -> usize {
        match &self.cells {
            Cells::Whole(other) => other.size().cells(),
            Cells::Rows(changes) => {
                changes.chunk_by(|a, b| a.start.row == b.start.row).count() * grid.size().columns()
            }
        }
    }

    /// Makes it lead back to the grid that has been `left`.
    pub fn turn_back(&mut self, left: Grid) {
        if let Cells::Whole(other) = &mut self.cells {
            *other = left;
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Size;

    #[test]
    fn a_fill_and_a_pair_of_distant_cells_cost_little() {
        let blank = Grid::filled(Size::clamped(100, 2000), Cell::ZERO);
        let filled = Grid::filled(blank.size(), Cell::WALL);
        let mut dotted = filled.clone();
        [3, 1990].into_iter().for_each(|column| dotted.set(Pos::new(7, column), Cell::ZERO));
        let fill = CellDifference::between(&blank, &filled);
        let dots = CellDifference::between(&filled, &dotted);
        assert!(fill.bytes < 5000 && dots.bytes < 200);
        assert_eq!(fill.across(&dots.across(&dotted)), blank);
    }
}
