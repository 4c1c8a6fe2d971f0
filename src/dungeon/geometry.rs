use std::fmt;
use std::ops::Range;

use super::Invalid;

/// A place in a grid, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

impl Pos {
    /// The top-left cell, where the knight enters.
    pub const START: Self = Self::new(0, 0);

    /// The place at `(row, column)`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The neighbour that way, which may lie outside the grid.
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::Right => Self::new(self.row, self.column + 1),
            Direction::Down => Self::new(self.row + 1, self.column),
        }
    }

    /// The neighbour from which a move that way leads here, unless that is off the grid.
    pub(crate) fn before(self, direction: Direction) -> Option<Self> {
        Some(match direction {
            Direction::Right => Self::new(self.row, self.column.checked_sub(1)?),
            Direction::Down => Self::new(self.row.checked_sub(1)?, self.column),
        })
    }

    /// How many moves it takes to get here: the number of the anti-diagonal.
    pub(crate) const fn moves(self) -> usize {
        self.row + self.column
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

/// One of the knight's two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the next row.
    Down,
}

impl Direction {
    /// Both moves. Down comes first because it wins ties.
    pub(crate) const BOTH: [Self; 2] = [Self::Down, Self::Right];

    /// The move that leads from a cell to its neighbour `to`.
    pub(crate) fn between(from: Pos, to: Pos) -> Self {
        if to.row > from.row { Self::Down } else { Self::Right }
    }

    /// Its letter, as in `RRDD`.
    pub(crate) const fn letter(self) -> char {
        match self {
            Self::Right => 'R',
            Self::Down => 'D',
        }
    }

    /// Where this move comes from, in words.
    pub(crate) const fn origin(self) -> &'static str {
        match self {
            Self::Right => "from the left",
            Self::Down => "from above",
        }
    }

    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        Self::BOTH.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Right => Self::Down,
            Self::Down => Self::Right,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "right",
            Self::Down => "down",
        })
    }
}

/// The rows and columns of a grid, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 8192;

    /// The size with these sides.
    ///
    /// # Errors
    /// When a side is 0 or past the limit.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Invalid> {
        if rows > Self::MAX_SIDE {
            Err(Invalid::TooManyRows)
        } else if columns > Self::MAX_SIDE {
            Err(Invalid::TooManyColumns)
        } else if rows == 0 || columns == 0 {
            Err(Invalid::Empty)
        } else {
            Ok(Self { rows, columns })
        }
    }

    /// The valid size nearest to the one given.
    pub(crate) fn clamped(rows: usize, columns: usize) -> Self {
        Self { rows: rows.clamp(1, Self::MAX_SIDE), columns: columns.clamp(1, Self::MAX_SIDE) }
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub const fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub const fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The bottom-right cell, where the princess waits.
    pub const fn goal(self) -> Pos {
        Pos::new(self.rows - 1, self.columns - 1)
    }

    /// Whether `pos` is inside a grid of this size.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.column < self.columns
    }

    /// Every cell.
    pub fn region(self) -> Region {
        Region::spanning(Pos::START, self.goal())
    }

    /// The number of cells on any route.
    pub(crate) const fn route_length(self) -> usize {
        self.rows + self.columns - 1
    }

    /// Where `pos` falls when the rows are laid end to end.
    pub(crate) const fn index(self, pos: Pos) -> usize {
        pos.row * self.columns + pos.column
    }

    /// The cell that has this [`index`](Self::index).
    pub(crate) const fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.columns, index % self.columns)
    }

    /// The cell nearest to a place that may lie outside on any side.
    pub(crate) fn nearest(self, row: isize, column: isize) -> Pos {
        let within = |index: isize, count: usize| (index.max(0) as usize).min(count - 1);
        Pos::new(within(row, self.rows), within(column, self.columns))
    }

    /// The cell nearest to `pos`.
    pub(crate) fn clamp(self, pos: Pos) -> Pos {
        Pos::new(pos.row.min(self.rows - 1), pos.column.min(self.columns - 1))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.rows, self.columns)
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    first: Pos,
    last: Pos,
}

impl Region {
    /// The smallest region that holds both cells.
    pub fn spanning(a: Pos, b: Pos) -> Self {
        Self {
            first: Pos::new(a.row.min(b.row), a.column.min(b.column)),
            last: Pos::new(a.row.max(b.row), a.column.max(b.column)),
        }
    }

    /// The top-left cell.
    pub const fn first(self) -> Pos {
        self.first
    }

    /// The bottom-right cell.
    pub const fn last(self) -> Pos {
        self.last
    }

    /// Whether `pos` is inside.
    pub fn contains(self, pos: Pos) -> bool {
        self.rows().contains(&pos.row) && self.columns().contains(&pos.column)
    }

    /// Every cell, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        self.rows().flat_map(move |row| self.columns().map(move |column| Pos::new(row, column)))
    }

    /// The region of these rows and columns, or `None` when either range is empty.
    pub(crate) fn of(rows: Range<usize>, columns: Range<usize>) -> Option<Self> {
        (!rows.is_empty() && !columns.is_empty()).then(|| Self {
            first: Pos::new(rows.start, columns.start),
            last: Pos::new(rows.end - 1, columns.end - 1),
        })
    }

    pub(crate) fn at(first: Pos, size: Size) -> Self {
        Self { first, last: Pos::new(first.row + size.rows - 1, first.column + size.columns - 1) }
    }

    pub(crate) const fn rows(self) -> Range<usize> {
        self.first.row..self.last.row + 1
    }

    pub(crate) const fn columns(self) -> Range<usize> {
        self.first.column..self.last.column + 1
    }

    pub(crate) fn size(self) -> Size {
        Size::clamped(self.rows().len(), self.columns().len())
    }

    /// The smallest region that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            first: Self::spanning(self.first, other.first).first,
            last: Self::spanning(self.last, other.last).last,
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let first = Self::spanning(self.first, other.first).last;
        let last = Self::spanning(self.last, other.last).first;
        Self::of(first.row..last.row + 1, first.column..last.column + 1)
    }
}

impl From<Pos> for Region {
    fn from(pos: Pos) -> Self {
        Self { first: pos, last: pos }
    }
}
