use std::borrow::Cow;
use std::fmt;
use std::ops::Index;

use super::{Cell, GridBuilder, Invalid, Occupant, Plane, Pos, Region, Size, Tag, TilesId};

/// A rectangle of cells.
///
/// Cloning is cheap at any size: clones share their rows until one of them writes. Two grids are
/// equal if their values are, whichever kinds their cells hold.
#[derive(Clone)]
pub struct Grid {
    values: Plane<Cell>,
    /// The cells' tags. Most grids have only default ones, and so need none.
    tags: Option<Box<Plane<Tag>>>,
}

/// One step of the FNV hash, which unlike the standard library's is the same in every release.
pub(crate) fn fnv_step(hash: u64, word: u32) -> u64 {
    (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01B3)
}

impl Grid {
    /// A grid with `cell` everywhere.
    pub fn filled(size: Size, cell: Cell) -> Self {
        Self::from_planes(Plane::filled(size, cell), None)
    }

    /// A grid made by calling `cell_at` for each place, row by row.
    pub fn from_fn(size: Size, cell_at: impl FnMut(Pos) -> Cell) -> Self {
        Self::from_planes(Plane::from_fn(size, cell_at), None)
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
    #[inline]
    pub fn size(&self) -> Size {
        self.values.size()
    }

    /// The cell at `pos`, or `None` outside the grid. Indexing panics there instead.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Cell> {
        self.size().contains(pos).then(|| self[pos])
    }

    /// Changes one cell. With another value, it holds the first kind of that value.
    ///
    /// # Panics
    /// When `pos` is outside the grid.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        if self[pos] != cell {
            self.put(pos, cell.into());
        }
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// When there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[Cell] {
        self.values.row(row)
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> + ExactSizeIterator {
        (0..self.size().rows()).map(|row| self.row(row))
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.rows().flatten().any(|cell| cell.is_wall())
    }

    /// The values of a row, for a grid that is being made. The cells' ranks stay as they are.
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        self.values.row_mut(row)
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

    /// Gives each cell of `region` the value that `change` makes of it, as [`Grid::set`] would.
    pub(crate) fn map(&mut self, region: Region, mut change: impl FnMut(Cell) -> Cell) {
        self.map_occupants(region, |_, old| old.with_cell(change(old.cell)));
    }

    /// An FNV-1a hash of the width and the cells. Settings store it, so it must never change.
    pub(crate) fn digest(&self) -> u64 {
        let words = [self.size().columns() as i32]
            .into_iter()
            .chain(self.rows().flatten().map(|cell| cell.bits()));
        words.map(i32::cast_unsigned).fold(0xCBF2_9CE4_8422_2325, fnv_step)
    }

    /// The largest damage or healing, without its sign.
    pub(crate) fn extent(&self) -> i32 {
        self.values.extent()
    }

    /// Every cell whose value differs from a grid of the same size, in reading order.
    pub(crate) fn changed_cells(&self, other: &Self) -> impl Iterator<Item = Pos> {
        let rows = self.values.changed_rows(&other.values);
        rows.flat_map(|(row, columns)| columns.map(move |column| Pos::new(row, column)))
            .filter(|&pos| self[pos] != other[pos])
    }
}

/// Which kind each cell holds, and which tiles.
impl Grid {
    pub(crate) fn from_planes(values: Plane<Cell>, tags: Option<Plane<Tag>>) -> Self {
        Self { values, tags: tags.map(Box::new) }
    }

    pub(crate) fn values(&self) -> &Plane<Cell> {
        &self.values
    }

    /// Whether any cell may have a tag other than the default.
    pub(crate) fn has_tags(&self) -> bool {
        self.tags.is_some()
    }

    /// The most memory that its cells take.
    pub(crate) fn bytes(&self) -> usize {
        let tag = if self.has_tags() { size_of::<Tag>() } else { 0 };
        self.size().cells() * (size_of::<Cell>() + tag)
    }

    pub(crate) fn tags(&self) -> Cow<'_, Plane<Tag>> {
        match &self.tags {
            Some(tags) => Cow::Borrowed(tags),
            None => Cow::Owned(Plane::filled(self.size(), Tag::default())),
        }
    }

    pub(crate) fn tags_mut(&mut self) -> &mut Plane<Tag> {
        let size = self.size();
        self.tags.get_or_insert_with(|| Box::new(Plane::filled(size, Tag::default())))
    }

    #[inline]
    fn tag(&self, pos: Pos) -> Tag {
        self.tags.as_ref().map_or(Tag::default(), |tags| tags[pos])
    }

    fn set_tag(&mut self, pos: Pos, tag: Tag) {
        if self.tag(pos) != tag {
            self.tags_mut().write(pos, &[tag]);
        }
    }

    #[inline]
    pub(crate) fn occupant(&self, pos: Pos) -> Occupant {
        Occupant { cell: self[pos], rank: self.tag(pos).rank }
    }

    /// The occupants of `region`, row by row, each with how many times it stands side by side.
    pub(crate) fn runs_in(&self, region: Region) -> impl Iterator<Item = (Occupant, usize)> {
        let (first, width) = (region.first().column, region.columns().len());
        region.rows().flat_map(move |row| {
            let cells = &self.row(row)[region.columns()];
            let tags = self.tags.as_ref().map(|tags| &tags.row(row)[first..first + width]);
            let occupant = move |at: usize| Occupant {
                cell: cells[at],
                rank: tags.map_or(0, |it| it[at].rank),
            };
            let mut end = 0;
            std::iter::from_fn(move || {
                let start = end;
                let held = (start < width).then(|| occupant(start))?;
                end = (start + 1..width).find(|&at| occupant(at) != held).unwrap_or(width);
                Some((held, end - start))
            })
        })
    }

    pub(crate) fn put(&mut self, pos: Pos, occupant: Occupant) {
        self.values.write(pos, &[occupant.cell]);
        self.set_tag(pos, Tag { rank: occupant.rank, ..self.tag(pos) });
    }

    /// Replaces each occupant of `region` with what `change` makes of it.
    pub(crate) fn map_occupants(
        &mut self,
        region: Region,
        mut change: impl FnMut(Pos, Occupant) -> Occupant,
    ) {
        let (mut cells, mut tags) = (Vec::new(), vec![Tag::default(); region.columns().len()]);
        for row in region.rows() {
            self.row(row)[region.columns()].clone_into(&mut cells);
            if let Some(own) = &self.tags {
                tags.copy_from_slice(&own.row(row)[region.columns()]);
            }
            let mut ranks = 0;
            for ((cell, tag), column) in cells.iter_mut().zip(&mut tags).zip(region.columns()) {
                let old = Occupant { cell: *cell, rank: tag.rank };
                Occupant { cell: *cell, rank: tag.rank } = change(Pos::new(row, column), old);
                ranks |= tag.rank;
            }
            let first = Pos::new(row, region.first().column);
            self.values.write(first, &cells);
            if ranks != 0 || self.has_tags() {
                self.tags_mut().write(first, &tags);
            }
        }
    }

    /// Whether any cell holds a kind that is not the first of its value.
    pub(crate) fn has_ranks(&self) -> bool {
        let Some(tags) = &self.tags else { return false };
        (0..self.size().rows()).any(|row| tags.row(row).iter().any(|tag| tag.rank > 0))
    }

    pub(crate) fn tiles(&self, pos: Pos) -> TilesId {
        self.tag(pos).tiles
    }

    pub(crate) fn set_tiles(&mut self, pos: Pos, tiles: TilesId) {
        self.set_tag(pos, Tag { tiles, ..self.tag(pos) });
    }

    /// Gives each cell the tiles that it has in `other`, if that is of the same size.
    pub(crate) fn copy_tiles(&mut self, other: &Self) {
        if self.size() == other.size() {
            for pos in self.size().region().positions() {
                self.set_tiles(pos, other.tiles(pos));
            }
        }
    }

    /// A copy for another file, to which this one's tiles mean nothing.
    pub(crate) fn without_tiles(&self) -> Self {
        let rank = |pos: Pos| Tag { rank: self.tag(pos).rank, ..Tag::default() };
        let tags = self.has_ranks().then(|| Plane::from_fn(self.size(), rank));
        Self::from_planes(self.values.clone(), tags)
    }

    /// Whether the two agree in everything, and not only in their values.
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        self == other && self.changed_tags(other).is_none()
    }

    /// The smallest region that holds every difference from a grid of the same size.
    pub(crate) fn changed_region(&self, other: &Self) -> Option<Region> {
        let of_values = self.values.changed_region(&other.values);
        of_values.into_iter().chain(self.changed_tags(other)).reduce(Region::union)
    }

    fn changed_tags(&self, other: &Self) -> Option<Region> {
        if !self.has_tags() && !other.has_tags() {
            return None;
        }
        self.tags().changed_region(&other.tags())
    }
}

impl Index<Pos> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, pos: Pos) -> &Cell {
        &self.values[pos]
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
