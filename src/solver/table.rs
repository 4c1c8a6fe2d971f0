use std::fmt;
use std::ops::RangeInclusive;

use super::band::Kernel;
use super::block::threads_for;
use super::entries::Entries;
use super::{Bounds, INFINITY, Required, Route, Rules};
use crate::dungeon::{Direction, Dungeon, Grid, Hp, Pos, Size};

/// The HP needed on entering each cell of a grid:
///
/// ```text
/// required(r, c) = max(1, min(required(r, c+1), required(r+1, c)) − value(r, c))
/// ```
///
/// Under a maximum HP, an entry above the maximum is ∞. Whatever is given the table follows its
/// maximum too.
///
/// Cloning is cheap at any size: clones share their rows until one of them writes.
#[derive(Clone)]
pub struct Table {
    size: Size,
    rules: Rules,
    /// The entries, with one more row below the grid that is ∞ but for a 1 under the goal.
    pub(super) entries: Entries,
    pub(super) row_bounds: Vec<Bounds>,
    bounds: Bounds,
    pub(super) kernel: Kernel,
    /// How many threads solve a block of so many rows and columns.
    pub(super) threads_for: fn(usize, usize) -> usize,
}

impl Table {
    /// Solves `grid`, with no limit to healing.
    pub fn new(grid: &Grid) -> Self {
        Self::with_max_hp(grid, None)
    }

    /// Solves `grid` for a knight whose HP never rises above `max_hp`.
    ///
    /// ```
    /// use dungeonlab::{Grid, Hp, Table};
    ///
    /// let grid = Grid::from_values([[9, -6, -1]])?;
    /// assert_eq!(Table::with_max_hp(&grid, Some(Hp::new(8)?)).min_hp(), Some(Hp::MIN));
    /// assert_eq!(Table::with_max_hp(&grid, Some(Hp::new(7)?)).min_hp(), None);
    /// # Ok::<(), dungeonlab::Invalid>(())
    /// ```
    pub fn with_max_hp(grid: &Grid, max_hp: Option<Hp>) -> Self {
        let mut table = Self::unsolved(grid.size(), Rules::new(max_hp), Kernel::detect());
        table.solve(grid);
        table
    }

    /// Solves `dungeon` under its own maximum HP, if it has one.
    pub fn of(dungeon: &Dungeon) -> Self {
        Self::with_max_hp(&dungeon.grid, dungeon.details.max_hp)
    }

    /// Solves `grid` as a processor without AVX-512 would.
    pub(crate) fn held_to_avx2(grid: &Grid, rules: Rules) -> Self {
        let mut table = Self::unsolved(grid.size(), rules, Kernel::at_most_avx2());
        table.solve(grid);
        table
    }

    pub(super) fn unsolved(size: Size, rules: Rules, kernel: Kernel) -> Self {
        let mut entries = Entries::zeroed(size.rows() + 1, size.columns());
        let border = entries.row_mut(size.rows());
        border.fill(INFINITY);
        border[size.columns() - 1] = 1;
        Self {
            size,
            rules,
            entries,
            row_bounds: vec![Bounds::NONE; size.rows()],
            bounds: Bounds::NONE,
            kernel,
            threads_for,
        }
    }

    /// Solves all of `grid` into this table, reusing its memory when the size is the same. The
    /// maximum HP stays.
    pub fn solve(&mut self, grid: &Grid) {
        let size = grid.size();
        if size != self.size {
            *self = Self::unsolved(size, self.rules, self.kernel);
        }
        self.solve_block(grid, 0..size.rows(), size.columns());
        self.gather_bounds();
    }

    /// As [`Table::solve`], and these are its rules from now on.
    pub(crate) fn solve_under(&mut self, grid: &Grid, rules: Rules) {
        self.rules = rules;
        self.solve(grid);
    }

    pub(super) fn gather_bounds(&mut self) {
        self.bounds = self.row_bounds.iter().fold(Bounds::NONE, |all, &row| all.merged(row));
    }

    /// The size of the grid that was solved.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The HP that the knight never rises above, if there is such a limit.
    pub fn max_hp(&self) -> Option<Hp> {
        self.rules.max_hp
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// The entry at `pos`: ∞ outside the grid.
    #[inline]
    pub fn required(&self, pos: Pos) -> Required {
        if self.size.contains(pos) {
            Required(self.entries.row(pos.row)[pos.column])
        } else {
            Required::INFINITE
        }
    }

    /// The least HP that the knight can start with, or `None` when there is no route.
    pub fn min_hp(&self) -> Option<Hp> {
        self.required(Pos::START).hp()
    }

    /// The route that always takes the exit with the smaller entry. A tie goes down.
    pub fn route(&self) -> Option<Route> {
        Route::through(self.size, |pos| self.required(pos))
    }

    /// What the knight must still have on leaving `pos`.
    #[inline]
    pub(crate) fn required_after(&self, pos: Pos) -> Required {
        let down = Required(self.entries.row(pos.row + 1)[pos.column]);
        down.min(self.required(pos.step(Direction::Right)))
    }

    /// The range from the lowest finite entry to the highest.
    pub(crate) fn finite_range(&self) -> Option<RangeInclusive<i32>> {
        Some(self.bounds.low..=self.bounds.high).filter(|range| !range.is_empty())
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Required> {
        self.entries.row(row).iter().map(|&entry| Required(entry))
    }

    pub(crate) fn sample_row(
        &self,
        row: usize,
        columns: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Required> {
        let entries = self.entries.row(row);
        columns.map(|column| Required(entries[column]))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.rules, self.bounds) == (other.size, other.rules, other.bounds)
            && self.entries == other.entries
    }
}

impl Eq for Table {}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries((0..self.size.rows()).map(|row| self.row(row).collect::<Vec<_>>()))
            .finish()
    }
}
