use std::fmt;
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

use super::{Cell, Invalid, Pos, Region, Size};

/// The rows in a band, which is the unit that clones share. With this many, both copying a band and
/// cloning a grid are quick.
pub(crate) const BAND_ROWS: usize = 8;

/// A rectangle of cells.
///
/// Cloning is cheap at any size: clones share their rows until one of them writes.
#[derive(Clone)]
pub struct Grid {
    size: Size,
    bands: Vec<Arc<Band>>,
}

#[derive(Clone)]
struct Band {
    cells: Vec<Cell>,
    /// Its part of [`Grid::extent`], once that has been asked for.
    extent: OnceLock<i32>,
}

impl Band {
    fn shared(cells: Vec<Cell>) -> Arc<Self> {
        Arc::new(Self { cells, extent: OnceLock::new() })
    }
}

impl Grid {
    /// A grid with `cell` everywhere.
    pub fn filled(size: Size, cell: Cell) -> Self {
        let band = |rows: usize| Band::shared(vec![cell; rows * size.columns()]);
        let mut bands = vec![band(BAND_ROWS); size.rows() / BAND_ROWS];
        let left_over = size.rows() % BAND_ROWS;
        if left_over > 0 {
            bands.push(band(left_over));
        }
        Self { size, bands }
    }

    /// A grid made by calling `cell_at` for each place, row by row.
    pub fn from_fn(size: Size, mut cell_at: impl FnMut(Pos) -> Cell) -> Self {
        let band = |top: usize| {
            let rows = top..(top + BAND_ROWS).min(size.rows());
            let mut cells = Vec::with_capacity(rows.len() * size.columns());
            for row in rows {
                cells.extend((0..size.columns()).map(|column| cell_at(Pos::new(row, column))));
            }
            Band::shared(cells)
        };
        Self { size, bands: (0..size.rows()).step_by(BAND_ROWS).map(band).collect() }
    }

    /// A grid from its rows, from the top.
    ///
    /// # Errors
    /// When the rows differ in length, or the size is not within the limits.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[Cell]>>) -> Result<Self, Invalid> {
        let mut builder = GridBuilder::default();
        rows.into_iter().try_for_each(|row| builder.push_row(row.as_ref()))?;
        builder.finish()
    }

    /// A grid from rows of `i32`, or of `Option<i32>` with `None` for a wall.
    ///
    /// # Errors
    /// As [`Grid::from_rows`], and when a value is past [`Cell::LIMIT`].
    pub fn from_values<T: Copy + Into<Option<i32>>>(
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<Self, Invalid> {
        let mut builder = GridBuilder::default();
        for (row, values) in rows.into_iter().enumerate() {
            let cell = |(column, &value): (usize, &T)| {
                let cell = value.into().map_or(Ok(Cell::WALL), |value| Cell::new(value.into()));
                cell.map_err(|_| Invalid::ValueAt(Pos::new(row, column)))
            };
            let cells: Result<Vec<_>, _> = values.as_ref().iter().enumerate().map(cell).collect();
            builder.push_row(&cells?)?;
        }
        builder.finish()
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `pos`, or `None` outside the grid. Indexing panics there instead.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        self.size.contains(pos).then(|| self[pos])
    }

    /// Changes one cell.
    ///
    /// # Panics
    /// When `pos` is outside the grid.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        // Checking first leaves a shared band shared.
        if self[pos] != cell {
            self.row_mut(pos.row)[pos.column] = cell;
        }
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// When there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[Cell] {
        &self.bands[row / BAND_ROWS].cells[self.span_in_band(row)]
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> + ExactSizeIterator {
        (0..self.size.rows()).map(|row| self.row(row))
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        let span = self.span_in_band(row);
        let band = Arc::make_mut(&mut self.bands[row / BAND_ROWS]);
        band.extent.take();
        &mut band.cells[span]
    }

    #[inline]
    fn span_in_band(&self, row: usize) -> Range<usize> {
        let start = row % BAND_ROWS * self.size.columns();
        start..start + self.size.columns()
    }

    /// The value of a cell that can be entered: `None` on a wall and outside the grid.
    #[inline]
    pub(crate) fn value(&self, pos: Pos) -> Option<i32> {
        self.get(pos)?.value()
    }

    /// The cells of `region`, row by row.
    pub(crate) fn cells_in(&self, region: Region) -> impl Iterator<Item = Cell> {
        region.rows().flat_map(move |row| &self.row(row)[region.columns()]).copied()
    }

    /// Replaces each cell of `region` with what `change` makes of it.
    pub(crate) fn map(&mut self, region: Region, mut change: impl FnMut(Cell) -> Cell) {
        for row in region.rows() {
            for cell in &mut self.row_mut(row)[region.columns()] {
                *cell = change(*cell);
            }
        }
    }

    /// A copy with `to` wherever there was `from`, or `None` if that changes nothing.
    pub(crate) fn replaced(&self, from: Cell, to: Cell) -> Option<Self> {
        if from == to {
            return None;
        }
        let swap = |&cell: &Cell| if cell == from { to } else { cell };
        let mut replaced = None;
        for (index, band) in self.bands.iter().enumerate() {
            // With no early exit, the search is vectorised.
            if band.cells.iter().fold(false, |any, &cell| any | (cell == from)) {
                let copy = replaced.get_or_insert_with(|| self.clone());
                copy.bands[index] = Band::shared(band.cells.iter().map(swap).collect());
            }
        }
        replaced
    }

    /// An FNV-1a hash of the width and the cells. Settings store it, so it must never change.
    pub(crate) fn digest(&self) -> u64 {
        let words = [self.size.columns() as i32]
            .into_iter()
            .chain(self.rows().flatten().map(|cell| cell.bits()));
        words.fold(0xCBF2_9CE4_8422_2325, |hash, word| {
            (hash ^ u64::from(word.cast_unsigned())).wrapping_mul(0x100_0000_01B3)
        })
    }

    /// The largest damage or healing, without its sign.
    pub(crate) fn extent(&self) -> i32 {
        let measure = |band: &Band| {
            band.cells.iter().map(|cell| cell.value().unwrap_or(0).abs()).max().unwrap_or(0)
        };
        self.bands.iter().map(|band| *band.extent.get_or_init(|| measure(band))).max().unwrap_or(0)
    }

    /// Each row that differs from a grid of the same size, with the columns that hold the changes.
    /// Shared bands are not read, so the cost follows the edit and not the grid.
    pub(crate) fn changed_rows(&self, other: &Self) -> impl Iterator<Item = (usize, Range<usize>)> {
        debug_assert_eq!(self.size, other.size);
        (self.bands.iter().zip(&other.bands).enumerate())
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs))
            .flat_map(|(band, _)| band * BAND_ROWS..((band + 1) * BAND_ROWS).min(self.size.rows()))
            .filter_map(|row| Some((row, differing_span(self.row(row), other.row(row))?)))
    }

    /// Every cell that differs from a grid of the same size, in reading order.
    pub(crate) fn changed_cells(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let in_row = |(row, columns): (usize, Range<usize>)| {
            columns.map(move |column| Pos::new(row, column))
        };
        self.changed_rows(other).flat_map(in_row).filter(|&pos| self[pos] != other[pos])
    }

    /// The smallest region that holds every difference from a grid of the same size.
    pub(crate) fn changed_region(&self, other: &Self) -> Option<Region> {
        self.changed_rows(other)
            .filter_map(|(row, columns)| Region::of(row..row + 1, columns))
            .reduce(Region::union)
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

impl Index<Pos> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, pos: Pos) -> &Cell {
        &self.row(pos.row)[pos.column]
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.changed_rows(other).next().is_none()
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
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

    pub fn finish(mut self) -> Result<Grid, Invalid> {
        let size = self.size.ok_or(Invalid::Empty)?;
        for band in &mut self.bands {
            band.shrink_to_fit();
        }
        Ok(Grid { size, bands: self.bands.into_iter().map(Band::shared).collect() })
    }
}
