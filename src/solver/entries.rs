//! Where a table's numbers are kept.

use std::ops::Range;
use std::sync::Arc;

use super::prefetch::NUMBERS_PER_CACHE_LINE;
use crate::dungeon::BAND_ROWS;

/// The fewest columns at which rows are padded. Narrower rows all fit in the cache together,
/// wherever they lie.
const NARROWEST_PADDED: usize = 256;

/// The distance between rows: an odd number of cache lines. At a power of two, the rows of a band
/// would compete for one set.
fn row_stride(columns: usize) -> usize {
    match columns {
        ..NARROWEST_PADDED => columns,
        _ => (columns.div_ceil(NUMBERS_PER_CACHE_LINE) | 1) * NUMBERS_PER_CACHE_LINE,
    }
}

/// Rows in bands, as a grid's are: clones share a band until one of them writes to it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Entries {
    columns: usize,
    stride: usize,
    bands: Vec<Arc<Vec<i32>>>,
}

impl Entries {
    pub fn zeroed(rows: usize, columns: usize) -> Self {
        let stride = row_stride(columns);
        let band = |top: usize| Arc::new(vec![0; (rows - top).min(BAND_ROWS) * stride]);
        Self { columns, stride, bands: (0..rows).step_by(BAND_ROWS).map(band).collect() }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[i32] {
        &self.bands[row / BAND_ROWS][row % BAND_ROWS * self.stride..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [i32] {
        let band = Arc::make_mut(&mut self.bands[row / BAND_ROWS]);
        &mut band[row % BAND_ROWS * self.stride..][..self.columns]
    }

    pub fn rows_mut(&mut self, rows: Range<usize>) -> impl Iterator<Item = &mut [i32]> {
        let columns = self.columns;
        let stride = self.stride;
        self.bands[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)]
            .iter_mut()
            .flat_map(move |band| Arc::make_mut(band).chunks_exact_mut(stride))
            .map(move |row| &mut row[..columns])
            .skip(rows.start % BAND_ROWS)
            .take(rows.len())
    }
}
