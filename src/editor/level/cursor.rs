//! Moving the cursor, the selection's edge and the selected cells from the keyboard.

use super::{Level, ModeKind, Motion, Spot, Toolbox, Travel};
use crate::dungeon::{Cell, Pos, Region, Size};

impl Level {
    pub fn hovered(&self) -> Option<Pos> {
        self.hover?.0.inside(self.grid().size())
    }

    /// The cell whose recurrence is shown.
    pub fn examined(&self) -> Pos {
        self.hovered().filter(|_| self.mode_kind() == ModeKind::Design).unwrap_or(self.cursor)
    }

    pub(super) fn travel(&mut self, motion: Motion, travel: Travel, tools: &mut Toolbox) {
        self.run = None;
        if travel != Travel::SelectedCells && self.gesture.is_none() {
            self.drop_block();
        }
        let is_free = self.mode_kind() == ModeKind::Design && self.gesture.is_none();
        let in_view = match travel {
            Travel::SelectionEdge if is_free => {
                // The cursor holds one corner, and the opposite one moves.
                let region = self.selection_or_cursor();
                let ends = |cursor: usize, first: usize, last: usize| {
                    if cursor == last { (last, first) } else { (first, last) }
                };
                let rows = ends(self.cursor.row, region.first().row, region.last().row);
                let columns = ends(self.cursor.column, region.first().column, region.last().column);
                let corner = self.destination(Pos::new(rows.1, columns.1), motion);
                self.cursor = Pos::new(rows.0, columns.0);
                self.selection = Some(Region::spanning(self.cursor, corner));
                corner
            }
            Travel::SelectedCells if is_free => {
                let to = self.destination(self.selection_or_cursor().first(), motion);
                return self.take_on(self.move_selection_to(to));
            }
            _ => {
                self.cursor = self.destination(self.cursor, motion);
                self.selection.take_if(|_| is_free);
                self.drag(self.cursor.into(), tools);
                self.cursor
            }
        };
        self.reveal(in_view);
    }

    fn destination(&self, from: Pos, motion: Motion) -> Pos {
        let (grid, size) = (self.grid(), self.grid().size());
        let step = |pos: Pos, by| Spot::from(pos).moved(by).inside(size);
        match motion {
            Motion::By(by) => Spot::from(from).moved(by).nearest(size),
            Motion::ToEdge(by) => {
                Spot::from(from).moved(by.map(|sign| sign * Size::MAX_SIDE as isize)).nearest(size)
            }
            Motion::ToBoundary(by) => {
                let is_filled = |&pos: &Pos| grid[pos] != Cell::ZERO;
                let mut ahead = std::iter::successors(step(from, by), |&pos| step(pos, by));
                let found = if is_filled(&from) && step(from, by).is_some_and(|pos| is_filled(&pos))
                {
                    ahead.take_while(is_filled).last()
                } else {
                    ahead.find(is_filled)
                };
                found.unwrap_or_else(|| self.destination(from, Motion::ToEdge(by)))
            }
        }
    }
}
