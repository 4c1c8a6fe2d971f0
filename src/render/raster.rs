//! A region of a layer as pixels, at a cost that follows the pixels and not the cells.

use std::ops::Range;

use super::{Layer, Rgb};
use crate::dungeon::Region;
use crate::format::png::Image;

/// Every `stride`th cell of every `stride`th row. The samples are counted from the grid's corner
/// and not from the view's, so panning never changes which cells are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sampling {
    pub stride: usize,
    /// The rows, counted in samples, as are the columns.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Sampling {
    /// The samples that stand for the cells of `region`.
    pub fn covering(region: Region, stride: usize) -> Self {
        let samples = |cells: Range<usize>| cells.start / stride..cells.end.div_ceil(stride);
        Self { stride, rows: samples(region.rows()), columns: samples(region.columns()) }
    }

    /// Those of the samples that are taken from within `region`.
    pub fn within(&self, region: Region) -> Option<Self> {
        let clip = |samples: &Range<usize>, cells: Range<usize>| {
            let clipped = samples.start.max(cells.start.div_ceil(self.stride))
                ..samples.end.min(cells.end.div_ceil(self.stride));
            Some(clipped).filter(|range| !range.is_empty())
        };
        let (rows, columns) =
            (clip(&self.rows, region.rows())?, clip(&self.columns, region.columns())?);
        Some(Self { stride: self.stride, rows, columns })
    }

    /// Hands the colours to `take`, a row at a time.
    pub fn for_each_row(&self, layer: &dyn Layer, mut take: impl FnMut(&[Rgb])) {
        let mut line = vec![Rgb::default(); self.columns.len()];
        let columns = self.columns.start * self.stride..layer.grid().size().columns();
        for row in self.rows.clone() {
            layer.fill_row(row * self.stride, columns.clone().step_by(self.stride), &mut line);
            take(&line);
        }
    }

    pub fn image(&self, layer: &dyn Layer) -> Image {
        let mut pixels = Vec::with_capacity(self.rows.len() * self.columns.len());
        self.for_each_row(layer, |line| pixels.extend_from_slice(line));
        Image { width: self.columns.len(), height: self.rows.len(), pixels }
    }
}
