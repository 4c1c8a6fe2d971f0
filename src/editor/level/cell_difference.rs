//! The difference between two grids, in little memory.

use std::sync::Arc;

use crate::dungeon::{Cell, Grid, Plane, Pos, Tag};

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
    Rows {
        values: Arc<[RowChange]>,
        tags: Arc<[RowChange]>,
    },
    /// The other grid, when the size changed.
    Whole(Grid),
}

fn row_changes<T: Copy + PartialEq>(
    before: &Plane<T>,
    after: &Plane<T>,
    bits: impl Fn(T) -> i32,
) -> Vec<RowChange> {
    let mut changes: Vec<RowChange> = Vec::new();
    for (row, columns) in before.changed_rows(after) {
        let pairs = before.row(row)[columns.clone()].iter().zip(&after.row(row)[columns.clone()]);
        let masks: Vec<i32> = pairs.map(|(&old, &new)| bits(old) ^ bits(new)).collect();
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
            let values = row_changes(before.values(), after.values(), Cell::bits);
            let mut tags = Vec::new();
            if before.has_tags() || after.has_tags() {
                tags = row_changes(&before.tags(), &after.tags(), Tag::bits);
            }
            Self {
                bytes: values.iter().chain(&tags).map(RowChange::bytes).sum(),
                cells: Cells::Rows { values: values.into(), tags: tags.into() },
            }
        } else {
            // After an undo it holds the other grid.
            Self { cells: Cells::Whole(before.clone()), bytes: before.bytes().max(after.bytes()) }
        }
    }

    /// The grid on the far side from `grid`.
    pub fn across(&self, grid: &Grid) -> Grid {
        match &self.cells {
            Cells::Whole(other) => other.clone(),
            Cells::Rows { values, tags } => {
                let mut other = grid.clone();
                for change in values.iter() {
                    change.apply(other.row_mut(change.start.row), Cell::toggled);
                }
                for change in tags.iter() {
                    change.apply(other.tags_mut().row_mut(change.start.row), Tag::toggled);
                }
                other
            }
        }
    }

    /// About how many cells it takes to get across from `grid`.
    pub fn cost(&self, grid: &Grid) -> usize {
        match &self.cells {
            Cells::Whole(other) => other.size().cells(),
            Cells::Rows { values, tags } => {
                let rows = |changes: &[RowChange]| {
                    changes.chunk_by(|a, b| a.start.row == b.start.row).count()
                };
                (rows(values) + rows(tags)) * grid.size().columns()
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
    fn apply<T: Copy>(&self, row: &mut [T], toggled: impl Fn(T, i32) -> T) {
        let cells = row[self.start.column..].iter_mut();
        match &self.masks {
            Masks::Same { mask, count } => {
                cells.take(*count).for_each(|cell| *cell = toggled(*cell, *mask))
            }
            Masks::Each(masks) => {
                cells.zip(masks).for_each(|(cell, &mask)| *cell = toggled(*cell, mask))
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
