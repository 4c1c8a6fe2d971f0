//! From press to release: what each tool does with the pointer.

use super::route::DrawnRoute;
use super::stroke::{Shape, Spot, Stroke};
use super::{Ink, Level, ModeKind, Press, Report, Tool, Toolbox};
use crate::dungeon::{Cell, Grid, Pos, Region};
use crate::editor::derived::is_slow;

pub(super) enum Gesture {
    /// `base` is the grid from before the press. For a freehand tool, `from` follows the pointer.
    Draw {
        tool: Tool,
        base: Grid,
        ends: Ends,
    },
    Select {
        from: Spot,
    },
    /// Dragging the floating block, whose first cell was at `first`.
    Move {
        grabbed: Spot,
        first: Pos,
        stage: MoveStage,
    },
    Route(DrawnRoute),
    Pick,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveStage {
    /// This press lifted the block, and it may yet turn out to be a click.
    JustLifted,
    Floating,
}

#[derive(Clone, Copy)]
pub(super) struct Ends {
    pressed: Spot,
    from: Spot,
    to: Spot,
    seed: u64,
}

impl Level {
    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn drawn_route(&self) -> Option<&[Pos]> {
        if let Some(Gesture::Route(drawn)) = &self.gesture { Some(drawn.cells()) } else { None }
    }

    /// What the tool does between two places. A selection keeps it in.
    fn stroke(&self, ends: Ends, selection: Option<Region>, tools: &Toolbox) -> Option<Stroke> {
        let (size, Ends { pressed, from, to, seed }) = (self.grid().size(), ends);
        let line = Shape::Line { from, to, width: tools.size };
        let (shape, ink) = match tools.tool {
            Tool::Brush | Tool::Line => (line, tools.ink(seed)),
            Tool::Eraser => (line, Ink::Set(Cell::ZERO)),
            Tool::Raise => (line, Ink::Add(tools.brush.value()?)),
            Tool::Rectangle => (
                Shape::Rectangle(Region::spanning(from.inside(size)?, to.nearest(size))),
                tools.ink(seed),
            ),
            Tool::Fill => (Shape::Flood(from.inside(size)?), tools.ink(seed)),
            Tool::Stamp => {
                let cells = tools.current_stamp()?.clone();
                let origin = pressed.corner_of(cells.size());
                (
                    Shape::Blocks { from, to, origin, size: cells.size() },
                    Ink::Stamp { cells, origin },
                )
            }
            Tool::Route | Tool::Select | Tool::Pick => return None,
        };
        Some(Stroke { shape, ink, bounds: selection.unwrap_or(size.region()) })
    }

    /// Of a stroke that is pressed at `spot`.
    fn ends(&self, spot: Spot, press: Press, tools: &Toolbox) -> Ends {
        let joins = press == Press::Extend && !matches!(tools.tool, Tool::Fill | Tool::Rectangle);
        let from = self.last_spot.filter(|_| joins).unwrap_or(spot);
        Ends { pressed: from, from, to: spot, seed: tools.seed }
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
        let is_free = self.mode_kind() == ModeKind::Design && !self.is_mid_edit();
        self.stroke(self.ends(spot, press, tools), self.selection_under(spot), tools)
            .filter(|_| is_free)
    }

    /// A floating block can be dragged with any tool, and any other press drops it.
    pub(in crate::editor) fn prepare_for_press(&mut self, spot: Spot, press: Press) {
        self.finish_stroke();
        if press != Press::Use || self.selection_under(spot).is_none() {
            self.drop_block();
        }
    }

    pub(super) fn press(&mut self, spot: Spot, press: Press, tools: &mut Toolbox) {
        let (size, selected) = (self.grid().size(), self.selection_under(spot));
        let inside = spot.inside(size);
        let grab = |region: Region, stage| {
            Some(Gesture::Move { grabbed: spot, first: region.first(), stage })
        };
        self.gesture = match (press, tools.tool, selected) {
            (_, _, Some(region)) if self.is_floating() => grab(region, MoveStage::Floating),
            (Press::MoveCursor, _, Some(region)) => {
                self.lift_copy(region);
                grab(region, MoveStage::JustLifted)
            }
            (Press::MoveCursor, ..) => {
                (self.cursor, self.selection) = (inside.unwrap_or(self.cursor), None);
                None
            }
            (Press::Pick, ..) | (_, Tool::Pick, _) => Some(Gesture::Pick),
            (Press::Extend, Tool::Select, _) => Some(Gesture::Select { from: self.cursor.into() }),
            (_, Tool::Select, Some(region)) => {
                self.lift_selection();
                grab(region, MoveStage::JustLifted)
            }
            (_, Tool::Select, None) => {
                (self.cursor, self.selection) = (inside.unwrap_or(self.cursor), None);
                Some(Gesture::Select { from: spot })
            }
            (_, Tool::Route, _) => {
                let present = self.document.verdict().map(|verdict| &verdict.route);
                inside.map(|pos| Gesture::Route(DrawnRoute::up_to(pos, present)))
            }
            (_, Tool::Raise, _) if tools.brush.is_wall() => {
                self.warn("raise / lower needs a number as the brush value, not a wall");
                None
            }
            (_, Tool::Stamp, _) if tools.current_stamp().is_none() => {
                self.warn("there is no stamp yet: select some cells, and choose Edit > Make Stamp");
                None
            }
            (_, tool, _) => {
                self.selection = selected;
                let ends = self.ends(spot, press, tools);
                tools.seed += 1;
                let stroke = self.stroke(ends, selected, tools).filter(|_| tool == Tool::Fill);
                if let Some(flood) = stroke.filter(|stroke| is_slow(stroke.most_cells())) {
                    self.cursor = inside.unwrap_or(self.cursor);
                    return self.take_on(self.edit(tool.name(), flood.most_cells(), move |base| {
                        let mut grid = base.clone();
                        flood.apply(base, &mut grid);
                        grid
                    }));
                }
                Some(Gesture::Draw { tool, base: self.grid().clone(), ends })
            }
        };
        self.drag(spot, tools);
    }

    pub(in crate::editor) fn drag(&mut self, spot: Spot, tools: &mut Toolbox) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let size = self.grid().size();
        match &mut gesture {
            Gesture::Draw { tool: Tool::Fill, ends, .. } if spot != ends.from => {}
            Gesture::Draw { tool, base, ends } => {
                ends.to = spot;
                if let Some(stroke) = self.stroke(*ends, self.selection, tools) {
                    let mut grid = if tool.is_freehand() { self.grid() } else { &*base }.clone();
                    if stroke.apply(base, &mut grid) {
                        self.warn_of_clamping();
                    }
                    self.document.preview(grid);
                }
                if tool.is_freehand() {
                    ends.from = spot;
                }
                self.cursor = spot.inside(size).unwrap_or(self.cursor);
            }
            Gesture::Select { from } if *from == spot => self.selection = None,
            Gesture::Select { from } => {
                self.cursor = from.nearest(size);
                self.selection = Some(Region::spanning(self.cursor, spot.nearest(size)));
            }
            Gesture::Move { grabbed, first, stage } => {
                *stage = if spot == *grabbed { *stage } else { MoveStage::Floating };
                let by = [spot.row - grabbed.row, spot.column - grabbed.column];
                self.move_block_to(Spot::from(*first).moved(by));
            }
            Gesture::Route(drawn) => {
                self.cursor = spot.nearest(size);
                drawn.lead_to(self.cursor);
            }
            Gesture::Pick => {
                if let Some(pos) = spot.inside(size) {
                    self.cursor = pos;
                    tools.set_brush(self.grid()[pos]);
                }
            }
        }
        self.gesture = Some(gesture);
    }

    /// Keeps what has been painted. A route that is cut short by something else is given up.
    pub(super) fn release(&mut self) {
        if let Some(Gesture::Draw { tool, ends, .. }) = self.gesture.take() {
            self.last_spot = Some(ends.to);
            self.document.commit(tool.name());
        }
    }

    /// The user has ended the gesture. A click that moved nothing just places the cursor.
    pub(in crate::editor) fn release_pointer(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Move { grabbed, stage: MoveStage::JustLifted, .. }) => {
                self.put_block_back();
                (self.cursor, self.selection) = (grabbed.nearest(self.grid().size()), None);
            }
            Some(Gesture::Route(drawn)) => {
                self.reports.push(Report::RouteDrawn(drawn.finish(self.document.table())));
            }
            gesture => {
                self.gesture = gesture;
                self.release();
            }
        }
    }

    pub(super) fn cancel_gesture(&mut self) {
        if let Some(Gesture::Select { .. }) = self.gesture.take() {
            self.selection = None;
        }
        self.document.cancel();
    }

    /// Enter. A line, a rectangle or a route stays open, for the arrows to shape and Enter to end.
    pub(in crate::editor) fn use_tool_at_cursor(&mut self, tools: &mut Toolbox) {
        match tools.tool {
            _ if self.gesture.is_some() => self.release_pointer(),
            _ if self.is_floating() => self.drop_block(),
            Tool::Select => self.selection = Some(self.selection_or_cursor()),
            Tool::Line | Tool::Rectangle | Tool::Route => {
                self.press(self.cursor.into(), Press::Use, tools)
            }
            _ => {
                self.press(self.cursor.into(), Press::Use, tools);
                self.release();
            }
        }
    }

    pub(super) fn warn_of_clamping(&mut self) {
        self.warn("some results were clamped to the limit of ±100,000");
    }
}
