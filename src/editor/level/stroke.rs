//! A shape and what it does to the cells under it. Previews and edits apply the same strokes.

use std::ops::Range;

use super::Ink;
use crate::dungeon::{Grid, Pos, Region, Size};

/// A place on the canvas, in cells. Unlike a [`Pos`], it may lie outside the grid on any side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub row: isize,
    pub column: isize,
}

impl Spot {
    pub fn inside(self, size: Size) -> Option<Pos> {
        Some(Pos::new(self.row.try_into().ok()?, self.column.try_into().ok()?))
            .filter(|&pos| size.contains(pos))
    }

    pub fn nearest(self, size: Size) -> Pos {
        size.nearest(self.row, self.column)
    }

    /// The top-left corner of a block that is centred here.
    pub fn corner_of(self, size: Size) -> Self {
        self.moved([size.rows(), size.columns()].map(|side| -((side as isize - 1) / 2)))
    }

    pub fn moved(self, [down, across]: [isize; 2]) -> Self {
        Self { row: self.row + down, column: self.column + across }
    }
}

impl From<Pos> for Spot {
    fn from(pos: Pos) -> Self {
        Self { row: pos.row as isize, column: pos.column as isize }
    }
}

/// The cells that a stroke covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A square brush of side `width`, dragged.
    Line {
        from: Spot,
        to: Spot,
        width: usize,
    },
    Rectangle(Region),
    Flood(Pos),
    /// Blocks of `size`, side by side as from `origin`, wherever the line between two spots goes.
    Blocks {
        from: Spot,
        to: Spot,
        origin: Spot,
        size: Size,
    },
}

/// One application of a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub shape: Shape,
    pub ink: Ink,
    /// The region outside which nothing is touched.
    pub bounds: Region,
}

impl Stroke {
    /// The most cells that it can touch.
    pub fn most_cells(&self) -> usize {
        let along =
            |from: Spot, to: Spot| from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
        let most = match self.shape {
            Shape::Line { from, to, width } => (along(from, to) + width) * width,
            Shape::Rectangle(region) => region.size().cells(),
            Shape::Flood(_) => usize::MAX,
            Shape::Blocks { from, to, size, .. } => {
                (along(from, to) / size.rows().min(size.columns()) + 2) * size.cells()
            }
        };
        most.min(self.bounds.size().cells())
    }

    /// Writes into `onto` what the ink makes of the cells of `base`, so going over a cell again
    /// changes nothing more. Returns whether any result was clamped.
    pub fn apply(&self, base: &Grid, onto: &mut Grid) -> bool {
        let mut was_clamped = false;
        let mut paint = |row, columns| was_clamped |= self.ink.paint(base, onto, row, columns);
        match self.shape {
            Shape::Line { from, to, width } => line_spans(from, to, width, self.bounds, paint),
            Shape::Rectangle(region) => rectangle_spans(region.intersection(self.bounds), paint),
            Shape::Flood(start) => flood_spans(base, start, self.bounds, paint),
            Shape::Blocks { from, to, origin, size } => {
                let (rows, columns) = (size.rows() as isize, size.columns() as isize);
                let block = |spot: Spot| Spot {
                    row: (spot.row - origin.row).div_euclid(rows),
                    column: (spot.column - origin.column).div_euclid(columns),
                };
                for Spot { row, column } in line(block(from), block(to)) {
                    let first = origin.moved([row * rows, column * columns]);
                    let span = |from: isize, length: isize| {
                        from.max(0) as usize..(from + length).max(0) as usize
                    };
                    let region = Region::of(span(first.row, rows), span(first.column, columns));
                    rectangle_spans(region.and_then(|it| it.intersection(self.bounds)), &mut paint);
                }
            }
        }
        was_clamped
    }
}

fn rectangle_spans(region: Option<Region>, mut visit: impl FnMut(usize, Range<usize>)) {
    let Some(region) = region else { return };
    for row in region.rows() {
        visit(row, region.columns());
    }
}

/// Every spot from one end to the other, each touching the last at a side or a corner.
pub(super) fn line(from: Spot, to: Spot) -> impl Iterator<Item = Spot> {
    let steps = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)).max(1) as i64;
    let along = move |from: isize, to: isize, step: i64| {
        from + (2 * (to - from) as i64 * step + steps).div_euclid(2 * steps) as isize
    };
    (0..=steps).map(move |step| Spot {
        row: along(from.row, to.row, step),
        column: along(from.column, to.column, step),
    })
}

/// Visits the cells of a line. Each row is visited once, however wide the brush.
fn line_spans(
    from: Spot,
    to: Spot,
    width: usize,
    bounds: Region,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    let reach = |center: isize, limits: Range<usize>| {
        let start = center - (width as isize - 1) / 2;
        let within = |index: isize| (index.max(0) as usize).clamp(limits.start, limits.end);
        within(start)..within(start + width as isize)
    };
    let top = reach(from.row.min(to.row), bounds.rows()).start;
    let mut spans =
        vec![None::<Range<usize>>; reach(from.row.max(to.row), bounds.rows()).end - top];
    for spot in line(from, to) {
        let columns = reach(spot.column, bounds.columns());
        if columns.is_empty() {
            continue;
        }
        for row in reach(spot.row, bounds.rows()) {
            let span = spans[row - top].get_or_insert(columns.clone());
            *span = span.start.min(columns.start)..span.end.max(columns.end);
        }
    }
    for (row, span) in (top..).zip(spans) {
        if let Some(span) = span {
            visit(row, span);
        }
    }
}

/// Visits the cells that share a side with `start`, directly or not, and hold what it holds.
fn flood_spans(
    grid: &Grid,
    start: Pos,
    bounds: Region,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    if !bounds.contains(start) {
        return;
    }
    let target = grid.occupant(start);
    let tags = grid.has_tags().then(|| grid.tags());
    let matcher = |row: usize| {
        let (cells, tags) = (grid.row(row), tags.as_ref().map(|tags| tags.row(row)));
        move |&column: &usize| {
            cells[column] == target.cell && tags.is_none_or(|it| it[column].rank == target.rank)
        }
    };
    let mut seen = vec![false; grid.size().cells()];
    let mut seeds = vec![start];
    while let Some(seed @ Pos { row, column }) = seeds.pop() {
        if seen[grid.size().index(seed)] {
            continue;
        }
        let matching = matcher(row);
        let left =
            (bounds.first().column..column).rev().take_while(matching).last().unwrap_or(column);
        let right = (column..bounds.columns().end).take_while(matching).last().unwrap_or(column);
        seen[grid.size().index(Pos::new(row, left))..][..=right - left].fill(true);
        visit(row, left..right + 1);
        for next in
            [row.wrapping_sub(1), row + 1].into_iter().filter(|next| bounds.rows().contains(next))
        {
            let matching = matcher(next);
            let starts_run =
                |&column: &usize| matching(&column) && (column == left || !matching(&(column - 1)));
            seeds.extend((left..=right).filter(starts_run).map(|column| Pos::new(next, column)));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dungeon::Cell;
    use crate::testing::*;

    fn painted(base: &Grid, shape: Shape) -> Vec<Pos> {
        let (mark, mut grid) = (Cell::clamped(777), base.clone());
        Stroke { shape, ink: Ink::Set(mark.into()), bounds: base.size().region() }
            .apply(base, &mut grid);
        base.size().region().positions().filter(|&pos| grid[pos] == mark).collect()
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_line_has_both_ends_no_gaps_and_its_width(
            ends in prop::array::uniform4(0..12usize),
            width in 1..5usize,
        ) {
            let (from, to) = (Pos::new(ends[0], ends[1]), Pos::new(ends[2], ends[3]));
            let blank = Grid::filled(Size::clamped(12, 12), Cell::ZERO);
            let line =
                |width| painted(&blank, Shape::Line { from: from.into(), to: to.into(), width });
            let distance = |a: Pos, b: Pos| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column));
            let mut thin = line(1);
            thin.sort_by_key(|&pos| distance(from, pos));
            prop_assert_eq!(
                (thin[0], thin[thin.len() - 1], thin.len()),
                (from, to, distance(from, to) + 1)
            );
            prop_assert!(thin.windows(2).all(|pair| distance(pair[0], pair[1]) == 1));
            let covers = |center: usize, index: usize| {
                index + (width - 1) / 2 >= center && index <= center + width / 2
            };
            let is_stamped = |pos: &Pos| {
                thin.iter()
                    .any(|center| covers(center.row, pos.row) && covers(center.column, pos.column))
            };
            prop_assert_eq!(
                line(width),
                blank.size().region().positions().filter(is_stamped).collect::<Vec<_>>()
            );
        }

        #[test]
        fn a_fill_matches_spreading_one_cell_at_a_time(seed: u64, start in (0..9usize, 0..9usize)) {
            let (grid, start) =
                (random_grid(Size::clamped(9, 9), (0, 0), 35, seed), Pos::new(start.0, start.1));
            let mut reached = vec![start];
            while let Some(next) = grid.size().region().positions().find(|pos| {
                let touches = |other: &Pos| {
                    other.row.abs_diff(pos.row) + other.column.abs_diff(pos.column) == 1
                };
                grid[*pos] == grid[start] && !reached.contains(pos) && reached.iter().any(touches)
            }) {
                reached.push(next);
            }
            reached.sort();
            prop_assert_eq!(painted(&grid, Shape::Flood(start)), reached);
        }
    }
}
