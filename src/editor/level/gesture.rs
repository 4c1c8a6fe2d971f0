//! From press to release: what each tool does with the pointer.

use super::stroke::{Ink, Shape, Spot, Stroke};
use super::{Level, ModeKind, Press, Tool, Toolbox};
use crate::dungeon::{Cell, Grid, Region, Size};

pub(super) enum Gesture {
    /// `base` is the grid from before the press. For a freehand tool, `from` follows the pointer.
    Draw {
        tool: Tool,
        base: Grid,
        from: Spot,
        to: Spot,
    },
    Select {
        from: Spot,
    },
    /// `base` already has the hole that the cells leave.
    Move {
        base: Grid,
        cells: Grid,
        source: Region,
        grabbed: Spot,
    },
    Pick,
}

impl Level {
    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// What the tool does between two places. A selection keeps it in.
    fn stroke(
        &self,
        from: Spot,
        to: Spot,
        selection: Option<Region>,
        tools: &Toolbox,
    ) -> Option<Stroke> {
        let (size, brush) = (self.grid().size(), tools.brush);
        let line = Shape::Line { from, to, width: tools.size };
        let (shape, ink) = match tools.tool {
            Tool::Brush | Tool::Line => (line, Ink::Set(brush)),
            Tool::Eraser => (line, Ink::Set(Cell::ZERO)),
            Tool::Raise => (line, Ink::Add(brush.value()?)),
            Tool::Rectangle => (
                Shape::Rectangle(Region::spanning(from.inside(size)?, to.nearest(size))),
                Ink::Set(brush),
            ),
            Tool::Fill => (Shape::Flood(from.inside(size)?), Ink::Set(brush)),
            Tool::Select | Tool::Pick => return None,
        };
        Some(Stroke { shape, ink, bounds: selection.unwrap_or(size.region()) })
    }

    /// Where a stroke that is pressed at `spot` begins.
    fn stroke_start(&self, spot: Spot, press: Press, tools: &Toolbox) -> Spot {
        let joins = press == Press::Extend && !matches!(tools.tool, Tool::Fill | Tool::Rectangle);
        self.last_spot.filter(|_| joins).unwrap_or(spot)
    }

    /// A press outside the selection ends it.
    pub fn selection_under(&self, spot: Spot) -> Option<Region> {
        self.selection.filter(|region| {
            spot.inside(self.grid().size()).is_some_and(|pos| region.contains(pos))
        })
    }

    /// What a click would do now.
    pub(super) fn hovered_stroke(&self, tools: &Toolbox) -> Option<Stroke> {
        let (spot, press @ (Press::Use | Press::Extend)) = self.hover? else { return None };
        spot.inside(self.grid().size())?;
        let is_free = self.mode_kind() == ModeKind::Design && self.gesture.is_none();
        self.stroke(self.stroke_start(spot, press, tools), spot, self.selection_under(spot), tools)
            .filter(|_| is_free)
    }

    pub(super) fn press(&mut self, spot: Spot, press: Press, tools: &mut Toolbox) {
        let size = self.grid().size();
        let inside = spot.inside(size);
        self.gesture = match (press, tools.tool) {
            (Press::MoveCursor, _) => {
                (self.cursor, self.selection) = (inside.unwrap_or(self.cursor), None);
                None
            }
            (Press::Pick, _) | (_, Tool::Pick) => Some(Gesture::Pick),
            (Press::Extend, Tool::Select) => Some(Gesture::Select { from: self.cursor.into() }),
            (_, Tool::Select) => {
                self.selection = self.selection_under(spot);
                self.cursor = self.selection.map_or(inside.unwrap_or(self.cursor), Region::first);
                Some(
                    self.selection
                        .map_or(Gesture::Select { from: spot }, |source| self.lift(source, spot)),
                )
            }
            (_, Tool::Raise) if tools.brush.is_wall() => {
                self.warn("raise / lower needs a number as the brush value, not a wall");
                None
            }
            _ => {
                self.selection = self.selection_under(spot);
                Some(Gesture::Draw {
                    tool: tools.tool,
                    base: self.grid().clone(),
                    from: self.stroke_start(spot, press, tools),
                    to: spot,
                })
            }
        };
        self.drag(spot, tools);
    }

    pub(super) fn lift(&self, source: Region, grabbed: Spot) -> Gesture {
        let mut base = self.grid().clone();
        base.map(source, |_| Cell::ZERO);
        Gesture::Move { base, cells: self.grid().cropped(source), source, grabbed }
    }

    pub(in crate::editor) fn drag(&mut self, spot: Spot, tools: &mut Toolbox) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let size = self.grid().size();
        match &mut gesture {
            Gesture::Draw { from, .. } if tools.tool == Tool::Fill && spot != *from => {}
            Gesture::Draw { base, from, to, .. } => {
                *to = spot;
                let is_freehand = tools.tool.is_freehand();
                if let Some(stroke) = self.stroke(*from, spot, self.selection, tools) {
                    let mut grid = if is_freehand { self.grid() } else { &*base }.clone();
                    if stroke.apply(base, &mut grid) {
                        self.warn_of_clamping();
                    }
                    self.document.preview(grid);
                }
                if is_freehand {
                    *from = spot;
                }
                self.cursor = spot.inside(size).unwrap_or(self.cursor);
            }
            Gesture::Select { from } if *from == spot => self.selection = None,
            Gesture::Select { from } => {
                self.cursor = from.nearest(size);
                self.selection = Some(Region::spanning(self.cursor, spot.nearest(size)));
            }
            Gesture::Move { base, cells, source, grabbed } => {
                // The cells stop at the edge, so none are lost over it.
                let wanted = Spot::from(source.first())
                    .moved([spot.row - grabbed.row, spot.column - grabbed.column]);
                let slack = Size::clamped(
                    size.rows() + 1 - cells.size().rows(),
                    size.columns() + 1 - cells.size().columns(),
                );
                let (first, mut grid) = (wanted.nearest(slack), base.clone());
                grid.paste(cells, first);
                self.document.preview(grid);
                (self.cursor, self.selection) = (first, Some(Region::at(first, cells.size())));
            }
            Gesture::Pick => {
                if let Some(pos) = spot.inside(size) {
                    (self.cursor, tools.brush) = (pos, self.grid()[pos]);
                }
            }
        }
        self.gesture = Some(gesture);
    }

    pub(in crate::editor) fn release(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Draw { tool, to, .. }) => {
                self.last_spot = Some(to);
                self.document.commit(tool.name());
            }
            Some(Gesture::Move { .. }) => self.document.commit("Move"),
            _ => {}
        }
    }

    /// The end of a drag by the pointer. A click that moved nothing just places the cursor.
    pub(in crate::editor) fn release_pointer(&mut self) {
        if let Some(Gesture::Move { source, grabbed, .. }) = self.gesture
            && self.selection == Some(source)
        {
            (self.cursor, self.selection) = (grabbed.nearest(self.grid().size()), None);
        }
        self.release();
    }

    pub(in crate::editor) fn cancel_gesture(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Move { source, .. }) => {
                (self.cursor, self.selection) = (source.first(), Some(source))
            }
            Some(Gesture::Select { .. }) => self.selection = None,
            _ => {}
        }
        self.document.cancel();
    }

    /// Enter. A line or a rectangle stays open, for the arrows to shape and a second Enter to end.
    pub(in crate::editor) fn use_tool_at_cursor(&mut self, tools: &mut Toolbox) {
        match tools.tool {
            _ if self.gesture.is_some() => self.release(),
            Tool::Select => self.selection = Some(self.selection_or_cursor()),
            Tool::Line | Tool::Rectangle => self.press(self.cursor.into(), Press::Use, tools),
            _ => {
                self.press(self.cursor.into(), Press::Use, tools);
                self.release();
            }
        }
    }

    pub(in crate::editor) fn warn_of_clamping(&mut self) {
        self.warn("some results were clamped to the limit of ±100,000");
    }
}
