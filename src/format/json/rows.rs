//! Plain cells, read straight into a grid.
//!
//! Plain is strict JSON with nothing but `null` and integers within the limit. Anything else is left
//! to the bracket reader, which reads decimals exactly and explains what is wrong.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::entry::CellText;
use super::syntax::{after, after_spaces};
use crate::dungeon::{Cell, Grid, GridBuilder, Invalid, Size};
use crate::format::Error;
use crate::progress::Progress;

/// The grid in `json`, if that is plain cells and nothing else.
pub fn plain_grid(json: &str, progress: &Progress) -> Result<Option<Grid>, Error> {
    let bytes = json.as_bytes();
    if after(bytes, 0, b'[').and_then(|at| after(bytes, at, b']')) == Some(bytes.len()) {
        return Err(Invalid::Empty.into());
    }
    let found = leading_grid(json, progress)?;
    Ok(found.filter(|&(_, end)| after_spaces(bytes, end) == bytes.len()).map(|it| it.0))
}

/// The plain cells that `json` begins with, and the offset at which they end.
pub fn leading_grid(json: &str, progress: &Progress) -> Result<Option<(Grid, usize)>, Error> {
    let bytes = json.as_bytes();
    let mut builder = GridBuilder::default();
    let mut row = Row::default();
    let Some(mut at) = after(bytes, 0, b'[') else { return Ok(None) };
    let level = Level::new();
    loop {
        let end = dispatch!(level, simd => row.read(simd, bytes, at));
        let Some(end) = end else { return Ok(None) };
        match builder.push_row(&row.cells) {
            Ok(()) => progress.report(end, bytes.len())?,
            Err(limit @ (Invalid::TooManyRows | Invalid::TooManyColumns)) => {
                return Err(limit.into());
            }
            Err(_) => return Ok(None),
        }
        match after(bytes, end, b',') {
            Some(next) => at = next,
            None if bytes.get(end) == Some(&b']') => return Ok(Some((builder.finish()?, end + 1))),
            None => return Ok(None),
        }
    }
}

/// Room for one row, used again for the next.
#[derive(Default)]
struct Row {
    entries: Vec<CellText>,
    cells: Vec<Cell>,
}

impl Row {
    /// Reads the row that starts `at`, and returns where it ends.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, bytes: &[u8], at: usize) -> Option<usize> {
        let start = after(bytes, at, b'[')?;
        if let Some(end) = self.split(simd, bytes, start)
            && self.convert()
        {
            return Some(after_spaces(bytes, end));
        }
        let end = self.split_loosely(bytes, start)?;
        if self.convert() { Some(after_spaces(bytes, end)) } else { None }
    }

    /// Turns the entries into cells, and returns whether every one was a cell.
    #[inline(always)]
    fn convert(&mut self) -> bool {
        let mut is_plain = true;
        self.cells.resize(self.entries.len(), Cell::ZERO);
        // With no early exit, the loop is vectorised.
        for (cell, entry) in self.cells.iter_mut().zip(&self.entries) {
            let read = entry.cell();
            *cell = read.unwrap_or(Cell::ZERO);
            is_plain &= read.is_some();
        }
        is_plain
    }

    fn split_loosely(&mut self, bytes: &[u8], start: usize) -> Option<usize> {
        let length = bytes[start..].iter().position(|&byte| byte == b']')?;
        let texts = bytes[start..start + length].split(|&byte| byte == b',');
        self.entries =
            texts.take(Size::MAX_SIDE + 1).map(CellText::trimmed).collect::<Option<_>>()?;
        Some(start + length + 1)
    }

    /// Finds the entries' ends 64 bytes at a time, so that none waits for the one before it.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, bytes: &[u8], mut start: usize) -> Option<usize> {
        self.entries.clear();
        for first in (start..bytes.len()).step_by(64) {
            let rest = &bytes[first..];
            let padded = || std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
            let chunk = u8x64::load_array(simd, rest.first_chunk().copied().unwrap_or_else(padded));
            let closings = chunk.simd_eq(b']').to_bitmask();
            let up_to_closing = closings ^ closings.wrapping_sub(1);
            let mut ends = (chunk.simd_eq(b',').to_bitmask() | closings) & up_to_closing;
            while ends != 0 {
                let end = first + ends.trailing_zeros() as usize;
                self.entries.push(CellText::ending(&bytes[..end], end - start)?);
                start = end + 1;
                ends &= ends - 1;
            }
            // One cell past the limit is enough for the builder to refuse the row.
            if closings != 0 || self.entries.len() > Size::MAX_SIDE {
                return Some(start);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

    fn ours(json: &str) -> Option<Grid> {
        plain_grid(json, &Progress::default()).ok()?
    }

    fn by_serde(json: &str) -> Option<Grid> {
        Grid::from_values(serde_json::from_str::<Vec<Vec<Option<i32>>>>(json).ok()?).ok()
    }

    #[test]
    fn every_number_in_and_around_the_limits_reads_as_serde_json_reads_it() {
        for number in (-100_100..=100_100).chain([999_999, -999_999, 9_999_999, 10_000_001]) {
            let json = format!("[       [{number}, {number}]]");
            assert_eq!(ours(&json), by_serde(&json), "{json}");
        }
    }

    #[test]
    fn every_short_entry_reads_as_serde_json_reads_it() {
        let pieces = ["", "0", "7", "-", "+", ".", "e", " ", ",", "/", ":", "]", "null", "é"];
        for index in 0..pieces.len().pow(4) {
            let piece = |place: u32| pieces[index / pieces.len().pow(place) % pieces.len()];
            let json = format!("[     [0,{}]]", [0, 1, 2, 3].map(piece).concat());
            assert_eq!(ours(&json), by_serde(&json), "{json}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn spaced_and_damaged_grids_read_as_serde_json_reads_them(
            grid in grids(3, 30),
            edits in prop::collection::vec((any::<usize>(), 0..2usize, "[ \t\r\n]{1,3}|[-0-9,\\[\\]nul.\u{c}\u{b0}]?"), 0..4),
        ) {
            let mut json = format!("{grid:?}").replace('X', "null");
            for (at, removed, added) in edits {
                let at = json.floor_char_boundary(at % json.len());
                json.replace_range(at..json.ceil_char_boundary(at + removed), &added);
            }
            prop_assert_eq!(ours(&json), by_serde(&json), "{}", json);
        }
    }
}
