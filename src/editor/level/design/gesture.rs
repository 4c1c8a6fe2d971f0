//! From press to release: what each tool does with the pointer.

use super::route::DrawnRoute;
use crate::dungeon::{Cell, Dungeon, Grid, Pos, Region, Substitution};
use crate::editor::effect::Effect;
use crate::editor::level::stroke::{Shape, Spot, Stroke};
use crate::editor::level::{Context, Document, Edit, Ink, Place, Press};
use crate::editor::{Action, Tool, ToolAction};

/// What the pointer is doing between a press and its release.
pub(super) enum Gesture {
    Draw(Drawing),
    Select { from: Spot },
    Move(Moving),
    Route(DrawnRoute),
    Pick,
}

/// A drag with a tool that paints.
pub(super) struct Drawing {
    tool: Tool,
    /// The grid from before the press.
    base: Grid,
    /// The selection that it was pressed in, or else the whole dungeon.
    bounds: Region,
    seed: u64,
    pressed: Spot,
    last: Spot,
    has_begun: bool,
    /// The strokes that no step has taken yet.
    strokes: Vec<Stroke>,
    /// The cost of the last step, which a tool that isn't freehand has to take back at the next.
    last_cost: usize,
}

/// A drag of the selected cells, or of a copy of them.
pub(super) struct Moving {
    grabbed: Spot,
    /// Where the selection's first cell was at the press.
    first: Pos,
    is_copy: bool,
    /// Whether it has lifted nothing so far, and may yet turn out to be a click.
    may_be_click: bool,
    /// Where the first cell is to go, until a step has taken that.
    to: Option<Spot>,
}

impl Drawing {
    /// A drag that is pressed at `spot`. With Shift, a line goes on from `last_spot`.
    pub fn new(
        spot: Spot,
        press: Press,
        last_spot: Option<Spot>,
        document: &Document,
        context: &Context,
    ) -> Self {
        let (tool, base) = (context.tools.tool(), document.grid().clone());
        let joins = press == Press::Extend && !matches!(tool, Tool::Fill | Tool::Rectangle);
        let pressed = if joins { last_spot.unwrap_or(spot) } else { spot };
        Self {
            tool,
            bounds: document.place().selection_under(spot).unwrap_or(base.size().region()),
            base,
            seed: context.tools.seed(),
            pressed,
            last: pressed,
            has_begun: false,
            strokes: Vec::new(),
            last_cost: 0,
        }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn last_spot(&self) -> Spot {
        self.last
    }

    /// The stroke that moving on to `to` makes.
    pub fn stroke_to(&self, to: Spot, context: &Context) -> Option<Stroke> {
        let (tools, size) = (context.tools, self.base.size());
        let from = if self.tool.is_freehand() { self.last } else { self.pressed };
        let line = Shape::Line { from, to, width: tools.size() };
        let brush = || tools.ink(self.seed, context.kinds);
        let (shape, ink) = match self.tool {
            Tool::Brush | Tool::Line => (line, brush()),
            Tool::Eraser => (line, Ink::Set(Cell::ZERO.into())),
            Tool::Raise => (line, Ink::Add(tools.brush(context.kinds).cell.value()?)),
            Tool::Rectangle => {
                (Shape::Rectangle(Region::spanning(from.inside(size)?, to.nearest(size))), brush())
            }
            Tool::Fill => (Shape::Flood(from.inside(size)?), brush()),
            Tool::Stamp => {
                let Dungeon { mut grid, details } = tools.shelf().stamp()?.clone();
                Substitution::by_name(&details.kinds, context.kinds).apply(&mut grid);
                let (size, cells) = (grid.size(), Box::new(grid.into()));
                let origin = self.pressed.corner_of(size);
                (Shape::Blocks { from, to, origin, size }, Ink::Stamp { cells, origin })
            }
            Tool::Route | Tool::Select | Tool::Pick => return None,
        };
        Some(Stroke { shape, ink, bounds: self.bounds })
    }
}

impl Gesture {
    /// The gesture that a press begins, if any, or why the tool can't be used.
    pub fn begin(
        spot: Spot,
        press: Press,
        is_floating: bool,
        last_spot: Option<Spot>,
        document: &mut Document,
        context: &Context,
    ) -> Result<Option<Self>, &'static str> {
        let (tools, place) = (context.tools, document.place());
        let (inside, selected) = (spot.inside(document.grid().size()), place.selection_under(spot));
        let grab = |region: Region, is_copy| {
            let (first, may_be_click) = (region.first(), !is_floating);
            Self::Move(Moving { grabbed: spot, first, is_copy, may_be_click, to: None })
        };
        Ok(Some(match (press, tools.tool(), selected) {
            (_, _, Some(region)) if is_floating => grab(region, false),
            (Press::MoveCursor, _, Some(region)) => grab(region, true),
            (Press::MoveCursor, _, None) => {
                document.go_to(Place::at(inside.unwrap_or(place.cursor)));
                return Ok(None);
            }
            (Press::Pick, ..) | (_, Tool::Pick, _) => Self::Pick,
            (Press::Extend, Tool::Select, _) => Self::Select { from: place.cursor.into() },
            (_, Tool::Select, Some(region)) => grab(region, false),
            (_, Tool::Select, None) => {
                document.go_to(Place::at(inside.unwrap_or(place.cursor)));
                Self::Select { from: spot }
            }
            (_, Tool::Route, _) => {
                let present = document.verdict().map(|verdict| &verdict.route);
                return Ok(inside.map(|pos| Self::Route(DrawnRoute::up_to(pos, present))));
            }
            (_, Tool::Raise, _) if tools.brush(context.kinds).cell.is_wall() => {
                return Err("raise / lower needs a number as the brush value, not a wall");
            }
            (_, Tool::Stamp, _) if tools.shelf().stamp().is_none() => {
                return Err(
                    "there is no stamp yet: select some cells, and choose Edit > Make Stamp",
                );
            }
            _ => {
                // A press outside the selection ends it.
                document.go_to(Place { selection: selected, ..place });
                Self::Draw(Drawing::new(spot, press, last_spot, document, context))
            }
        }))
    }

    pub fn name(&self) -> &'static str {
        if let Self::Draw(drawing) = self { drawing.tool.name() } else { "Move" }
    }

    /// Follows the pointer. What that does to the cells waits for [`Self::take_step`].
    pub fn drag(&mut self, spot: Spot, document: &mut Document, context: &Context) -> Effect {
        let size = document.grid().size();
        match self {
            Self::Draw(Drawing { tool: Tool::Fill, has_begun: true, .. }) => {}
            Self::Draw(drawing) => {
                if !drawing.tool.is_freehand() {
                    drawing.strokes.clear();
                }
                drawing.strokes.extend(drawing.stroke_to(spot, context));
                drawing.last = spot;
                document.move_cursor(spot.inside(size).unwrap_or(document.place().cursor));
                if !drawing.has_begun {
                    drawing.has_begun = true;
                    return ToolAction::NextSeed.into();
                }
            }
            Self::Select { from } if *from == spot => document.deselect(),
            Self::Select { from } => {
                let cursor = from.nearest(size);
                let selection = Some(Region::spanning(cursor, spot.nearest(size)));
                document.go_to(Place { cursor, selection });
            }
            Self::Move(moving) if moving.may_be_click && spot == moving.grabbed => {}
            Self::Move(moving) => {
                let by = [spot.row - moving.grabbed.row, spot.column - moving.grabbed.column];
                moving.to = Some(Spot::from(moving.first).moved(by));
                moving.may_be_click = false;
            }
            Self::Route(drawn) => {
                document.move_cursor(spot.nearest(size));
                drawn.lead_to(spot.nearest(size));
            }
            Self::Pick => {
                if let Some(pos) = spot.inside(size) {
                    document.move_cursor(pos);
                    return ToolAction::SetBrush(document.grid().occupant(pos)).into();
                }
            }
        }
        Effect::None
    }

    /// The edit that brings the cells up to where the pointer is, with its cost, if they are behind.
    pub fn take_step(&mut self, document: &Document) -> Option<(Edit, usize)> {
        match self {
            Self::Draw(drawing) if !drawing.strokes.is_empty() => {
                let (base, adds) = (drawing.base.clone(), drawing.tool.is_freehand());
                let edit = Edit::Drag { base, strokes: std::mem::take(&mut drawing.strokes), adds };
                let own_cost = edit.cost(document);
                let cost = if adds { own_cost } else { own_cost.max(drawing.last_cost) };
                drawing.last_cost = own_cost;
                Some((edit, cost))
            }
            Self::Move(moving) => {
                let edit = Edit::Move { to: moving.to.take()?, is_copy: moving.is_copy };
                let cost = edit.cost(document);
                Some((edit, cost))
            }
            _ => None,
        }
    }

    /// Does what follows when the user ends the gesture, and not when something else cuts it short.
    pub fn release(&self, document: &mut Document) -> Effect {
        match self {
            // A click that moved nothing just places the cursor.
            Self::Move(Moving { grabbed, may_be_click: true, .. }) => {
                document.go_to(Place::at(grabbed.nearest(document.grid().size())));
                Effect::None
            }
            Self::Route(drawn) => Action::FitRoute(drawn.clone().finish(document.table())).into(),
            _ => Effect::None,
        }
    }
}
