//! Moving cells about: resizing, cropping, flipping, and adding or removing lines.

use std::ops::Range;

use super::{Cell, Grid, Invalid, Plane, Pos, Region, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    /// The rows, or the columns, of `region`.
    pub fn of(self, region: Region) -> Range<usize> {
        match self {
            Self::Rows => region.rows(),
            Self::Columns => region.columns(),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Columns => "column",
        }
    }
}

/// A quarter of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Align {
    #[default]
    Start,
    Middle,
    End,
}

impl Align {
    /// Where a run of `inner` cells starts within a run of `outer`.
    fn offset(self, inner: usize, outer: usize) -> usize {
        match self {
            Self::Start => 0,
            Self::Middle => (outer - inner) / 2,
            Self::End => outer - inner,
        }
    }
}

/// The part of the grid that stays put in a resize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Anchor {
    pub vertical: Align,
    pub horizontal: Align,
}

impl Anchor {
    /// The cells of a grid of size `own` that it has in common with one of size `other`.
    pub fn overlap(self, own: Size, other: Size) -> Region {
        let common =
            Size::clamped(own.rows().min(other.rows()), own.columns().min(other.columns()));
        let row = self.vertical.offset(common.rows(), own.rows());
        let column = self.horizontal.offset(common.columns(), own.columns());
        Region::at(Pos::new(row, column), common)
    }
}

impl Grid {
    /// A copy of another size, in which new cells are 0.
    pub(crate) fn resized(&self, size: Size, anchor: Anchor) -> Self {
        let mut resized = Self::filled(size, Cell::ZERO);
        let kept = self.cropped(anchor.overlap(self.size(), size));
        resized.paste(&kept, anchor.overlap(size, self.size()).first());
        resized
    }

    pub(crate) fn cropped(&self, region: Region) -> Self {
        if region == self.size().region() {
            return self.clone();
        }
        let Pos { row, column } = region.first();
        self.gathered(region.size(), |pos| Some(Pos::new(row + pos.row, column + pos.column)))
    }

    /// A grid whose every cell comes from the place that `source` gives, or else is 0.
    fn gathered(&self, size: Size, source: impl Fn(Pos) -> Option<Pos>) -> Self {
        let tags = self.has_tags().then(|| self.tags().gathered(size, &source));
        Self::from_planes(self.values().gathered(size, &source), tags)
    }

    /// Copies `source` in with its top-left cell at `at`, leaving out whatever overhangs.
    pub(crate) fn paste(&mut self, source: &Self, at: Pos) {
        let Some(target) = Region::at(at, source.size()).intersection(self.size().region()) else {
            return;
        };
        let width = target.columns().len();
        let tags = (self.has_tags() || source.has_tags()).then(|| source.tags());
        for (from, row) in target.rows().enumerate() {
            self.row_mut(row)[target.columns()].copy_from_slice(&source.row(from)[..width]);
            if let Some(tags) = &tags {
                self.tags_mut().write(Pos { row, ..at }, &tags.row(from)[..width]);
            }
        }
    }

    pub(crate) fn transposed(&self) -> Self {
        let tags = self.has_tags().then(|| self.tags().transposed());
        Self::from_planes(self.values().transposed(), tags)
    }

    pub(crate) fn rotated(&self, turn: Turn) -> Self {
        self.transposed().flipped(if turn == Turn::Clockwise { Axis::Columns } else { Axis::Rows })
    }

    /// Reverses the order of the rows, or of the columns.
    pub(crate) fn flipped(&self, axis: Axis) -> Self {
        let last = self.size().goal();
        self.gathered(self.size(), |pos| match axis {
            Axis::Rows => Some(Pos::new(last.row - pos.row, pos.column)),
            Axis::Columns => Some(Pos::new(pos.row, last.column - pos.column)),
        })
    }

    /// Replaces the `removed` rows or columns with `added` lines of zeros.
    pub(crate) fn spliced(
        &self,
        axis: Axis,
        removed: Range<usize>,
        added: usize,
    ) -> Result<Self, Invalid> {
        let (rows, columns) = (self.size().rows(), self.size().columns());
        let size = match axis {
            Axis::Rows => Size::new(rows - removed.len() + added, columns),
            Axis::Columns => Size::new(rows, columns - removed.len() + added),
        }?;
        let source = |line: usize| match line.checked_sub(removed.start) {
            None => Some(line),
            Some(past) => past.checked_sub(added).map(|past| removed.end + past),
        };
        Ok(self.gathered(size, |pos| match axis {
            Axis::Rows => source(pos.row).map(|row| Pos { row, ..pos }),
            Axis::Columns => source(pos.column).map(|column| Pos { column, ..pos }),
        }))
    }
}

impl<T: Copy + Default + PartialEq> Plane<T> {
    fn gathered(&self, size: Size, source: impl Fn(Pos) -> Option<Pos>) -> Self {
        Self::from_fn(size, |pos| source(pos).map_or(T::default(), |from| self[from]))
    }

    fn transposed(&self) -> Self {
        // A cache line of each row is used up before the next row's is fetched.
        const AT_ONCE: usize = 16;
        let size = Size::clamped(self.size().columns(), self.size().rows());
        let mut gathered = vec![[T::default(); AT_ONCE]; size.columns()];
        Self::from_fn(size, |Pos { row, column }| {
            if row % AT_ONCE == 0 {
                let items = &self.row(column)[row..(row + AT_ONCE).min(size.rows())];
                gathered[column][..items.len()].copy_from_slice(items);
            }
            gathered[column][row % AT_ONCE]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{grid, names, with_kinds};

    #[test]
    fn resizing_keeps_the_anchored_corner() {
        let start = grid("[[1,2,3],[4,5,6]]");
        let anchor = Anchor { vertical: Align::End, horizontal: Align::End };
        assert_eq!(start.resized(Size::clamped(3, 2), anchor), grid("[[0,0],[2,3],[5,6]]"));
        let middle = Anchor { vertical: Align::Middle, horizontal: Align::Middle };
        assert_eq!(start.resized(Size::clamped(4, 1), middle), grid("[[0],[2],[5],[0]]"));
    }

    #[test]
    fn splicing_inserts_and_removes_lines_within_the_limits() {
        let start = grid("[[1,2,3],[4,5,6]]");
        assert_eq!(start.spliced(Axis::Rows, 1..1, 1), Ok(grid("[[1,2,3],[0,0,0],[4,5,6]]")));
        assert_eq!(start.spliced(Axis::Columns, 0..2, 0), Ok(grid("[[3],[6]]")));
        assert_eq!(start.spliced(Axis::Rows, 0..2, 0), Err(Invalid::Empty));
        assert_eq!(start.spliced(Axis::Columns, 0..0, 8190), Err(Invalid::TooManyColumns));
    }

    #[test]
    fn a_kind_goes_wherever_its_cell_is_moved() {
        let start = with_kinds("G -3, S -3", &[&[0, 1], &[0, 0]]);
        let moved = |grid: Grid| names(&crate::Dungeon::new(grid, start.details.clone()));
        assert_eq!(moved(start.grid.flipped(Axis::Columns)), "S -3, G -3 / G -3, G -3");
        assert_eq!(moved(start.grid.transposed()), "G -3, G -3 / S -3, G -3");
        assert_eq!(moved(start.grid.rotated(Turn::Clockwise)), "G -3, G -3 / G -3, S -3");
        assert_eq!(
            moved(start.grid.resized(Size::clamped(1, 3), Anchor::default())),
            "G -3, S -3, 0"
        );
        assert_eq!(moved(start.grid.spliced(Axis::Columns, 0..1, 0).unwrap()), "S -3 / G -3");
        let mut pasted_over = start.grid.clone();
        pasted_over.paste(&grid("[[-3]]"), Pos::new(0, 1));
        assert!(pasted_over == start.grid && !pasted_over.is_identical(&start.grid));
    }

    #[test]
    fn a_clone_is_untouched_by_later_writes() {
        let mut edited = Grid::filled(Size::clamped(20, 200), Cell::ZERO);
        let snapshot = edited.clone();
        assert_eq!(edited.extent(), 0);
        edited.set(Pos::new(3, 130), Cell::clamped(-7));
        edited.set(Pos::new(17, 5), Cell::WALL);
        let changed = Region::spanning(Pos::new(3, 5), Pos::new(17, 130));
        assert_eq!(edited.changed_region(&snapshot), Some(changed));
        assert_eq!((edited.extent(), snapshot.extent()), (7, 0));
    }
}
