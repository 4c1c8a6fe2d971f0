//! A rectangle of small values, whose clones share their rows.

use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

use super::{Cell, Invalid, Pos, Region, Size};

/// The rows in a band, which is the unit that clones share. With this many, both copying a band and
/// cloning a grid are quick.
pub(crate) const BAND_ROWS: usize = 8;

/// One item for each cell of a grid.
#[derive(Clone)]
pub(crate) struct Plane<T> {
    size: Size,
    bands: Vec<Arc<Band<T>>>,
}

#[derive(Clone)]
struct Band<T> {
    items: Vec<T>,
    /// Its part of [`Plane::extent`], once that has been asked for.
    extent: OnceLock<i32>,
}

impl<T> Band<T> {
    fn shared(items: Vec<T>) -> Arc<Self> {
        Arc::new(Self { items, extent: OnceLock::new() })
    }
}

impl<T: Copy + PartialEq> Plane<T> {
    /// A plane with `item` everywhere. Its bands are all one, so it takes little memory.
    pub fn filled(size: Size, item: T) -> Self {
        let band = |rows: usize| Band::shared(vec![item; rows * size.columns()]);
        let mut bands = vec![band(BAND_ROWS); size.rows() / BAND_ROWS];
        let left_over = size.rows() % BAND_ROWS;
        if left_over > 0 {
            bands.push(band(left_over));
        }
        Self { size, bands }
    }

    pub fn from_fn(size: Size, mut item_at: impl FnMut(Pos) -> T) -> Self {
        let band = |top: usize| {
            let rows = top..(top + BAND_ROWS).min(size.rows());
            let mut items = Vec::with_capacity(rows.len() * size.columns());
            for row in rows {
                items.extend((0..size.columns()).map(|column| item_at(Pos::new(row, column))));
            }
            Band::shared(items)
        };
        Self { size, bands: (0..size.rows()).step_by(BAND_ROWS).map(band).collect() }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.bands[row / BAND_ROWS].items[self.span_in_band(row)]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span_in_band(row);
        let band = Arc::make_mut(&mut self.bands[row / BAND_ROWS]);
        band.extent.take();
        &mut band.items[span]
    }

    #[inline]
    fn span_in_band(&self, row: usize) -> Range<usize> {
        let start = row % BAND_ROWS * self.size.columns();
        start..start + self.size.columns()
    }

    /// Overwrites a part of a row. Comparing first leaves a shared band shared.
    pub fn write(&mut self, first: Pos, items: &[T]) {
        let columns = first.column..first.column + items.len();
        if self.row(first.row)[columns.clone()] != *items {
            self.row_mut(first.row)[columns].copy_from_slice(items);
        }
    }

    /// A copy with `to` wherever there was `from`, or `None` if there was none.
    pub fn replaced(&self, from: T, to: T) -> Option<Self> {
        let swap = |&item: &T| if item == from { to } else { item };
        let mut replaced = None;
        for (index, band) in self.bands.iter().enumerate() {
            // With no early exit, the search is vectorised.
            if band.items.iter().fold(false, |any, &item| any | (item == from)) {
                let copy = replaced.get_or_insert_with(|| self.clone());
                copy.bands[index] = Band::shared(band.items.iter().map(swap).collect());
            }
        }
        replaced
    }

    /// Each row that differs from a plane of the same size, with the columns that hold the changes.
    /// Shared bands are not read, so the cost follows the edit and not the plane.
    pub fn changed_rows(&self, other: &Self) -> impl Iterator<Item = (usize, Range<usize>)> {
        debug_assert_eq!(self.size, other.size);
        (self.bands.iter().zip(&other.bands).enumerate())
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
            .flat_map(|(band, _)| band * BAND_ROWS..((band + 1) * BAND_ROWS).min(self.size.rows()))
            .filter_map(|row| Some((row, differing_span(self.row(row), other.row(row))?)))
    }

    /// The smallest region that holds every difference from a plane of the same size.
    pub fn changed_region(&self, other: &Self) -> Option<Region> {
        self.changed_rows(other)
            .filter_map(|(row, columns)| Region::of(row..row + 1, columns))
            .reduce(Region::union)
    }
}

impl Plane<Cell> {
    /// The largest damage or healing, without its sign.
    pub fn extent(&self) -> i32 {
        let measure = |band: &Band<Cell>| {
            band.items.iter().map(|cell| cell.value().unwrap_or(0).abs()).max().unwrap_or(0)
        };
        self.bands.iter().map(|band| *band.extent.get_or_init(|| measure(band))).max().unwrap_or(0)
    }
}

impl<T: Copy + PartialEq> Index<Pos> for Plane<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.row(pos.row)[pos.column]
    }
}

impl<T: Copy + PartialEq> PartialEq for Plane<T> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.changed_rows(other).next().is_none()
    }
}

/// The smallest range outside which two slices of one length agree.
pub(crate) fn differing_span<T: PartialEq>(a: &[T], b: &[T]) -> Option<Range<usize>> {
    const BLOCK: usize = 64;
    // With no early exit inside a block, the comparison is vectorised.
    let differ = |(a, b): (&[T], &[T])| a.iter().zip(b).fold(false, |any, (x, y)| any | (x != y));
    let blocks = || a.chunks(BLOCK).zip(b.chunks(BLOCK));
    let from = blocks().position(differ)? * BLOCK;
    let to = a.len().min((blocks().rposition(differ)? + 1) * BLOCK);
    let differs = |&index: &usize| a[index] != b[index];
    Some((from..to).find(differs)?..(from..to).rfind(differs)? + 1)
}

/// Collects rows as a reader finds them, and refuses the first that breaks a limit.
#[derive(Default)]
pub(crate) struct GridBuilder {
    size: Option<Size>,
    bands: Vec<Vec<Cell>>,
}

impl GridBuilder {
    pub fn rows(&self) -> usize {
        self.size.map_or(0, Size::rows)
    }

    pub fn push_row(&mut self, cells: &[Cell]) -> Result<(), Invalid> {
        let row = self.rows();
        let found = cells.len();
        let expected = self.size.map_or(found, Size::columns);
        if found != expected {
            return Err(Invalid::Ragged { row, found, expected });
        }
        self.size = Some(Size::new(row + 1, found)?);
        if row.is_multiple_of(BAND_ROWS) {
            self.bands.push(Vec::with_capacity(BAND_ROWS * found));
        }
        self.bands[row / BAND_ROWS].extend_from_slice(cells);
        Ok(())
    }

    pub fn finish(mut self) -> Result<super::Grid, Invalid> {
        let size = self.size.ok_or(Invalid::Empty)?;
        for band in &mut self.bands {
            band.shrink_to_fit();
        }
        let values = Plane { size, bands: self.bands.into_iter().map(Band::shared).collect() };
        Ok(super::Grid::from_planes(values, None))
    }
}
