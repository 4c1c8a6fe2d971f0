//! Design mode: the gesture in hand, a floating block, and the analysis that is on show.

mod analysis;
mod gesture;
mod route;
mod what_if;

use super::stroke::Stroke;
use super::{
    ArrowMoves, Block, Context, Document, Edit, LevelAction, Motion, Place, Press, Spot, UndoJoin,
};
use crate::dungeon::{Kind, Pos, Region};
use crate::editor::effect::Effect;
use crate::editor::jobs::Job;
use crate::editor::{FileAction, Host, Tool, Wait};
use analysis::Analysis;
pub use analysis::ViewKey;
use gesture::{Drawing, Gesture};
pub use what_if::WhatIf;

/// The state of Design mode.
#[derive(Default)]
pub struct Design {
    gesture: Option<Gesture>,
    /// The job that works out the gesture's latest step. While it runs, the next one gathers.
    step: Option<Job<Effect>>,
    /// Whether the gesture has been released, and ends once its last step is on show.
    is_released: bool,
    /// The floating block, and the place that Escape goes back to.
    floating: Option<(Block, Place)>,
    /// Where the last stroke ended, for Shift+click to go on from.
    last_spot: Option<Spot>,
    analysis: Analysis,
}

impl Design {
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn floating(&self) -> Option<&Block> {
        self.floating.as_ref().map(|(block, _)| block)
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether the cells on show have yet to catch up with the pointer.
    pub fn is_drag_behind(&self) -> bool {
        self.step.is_some()
    }

    pub fn drawn_route(&self) -> Option<&[Pos]> {
        if let Some(Gesture::Route(drawn)) = &self.gesture { Some(drawn.cells()) } else { None }
    }

    pub(super) fn is_working(&self) -> bool {
        self.step.is_some() || self.analysis.is_pending()
    }

    pub(super) fn wait(&self, host: &Host) -> Option<Wait> {
        let (gesture, step) = self.gesture.as_ref().zip(self.step.as_ref())?;
        let title = format!("{}…", gesture.name());
        self.is_released.then(|| Wait::Working { title, fraction: step.fraction_to_show(host) })
    }

    pub(super) fn act(
        &mut self,
        action: LevelAction,
        document: &mut Document,
        context: &Context,
    ) -> Effect {
        match action {
            LevelAction::Press(spot, press) => return self.press(spot, press, document, context),
            LevelAction::Drag(spot) => return self.drag(spot, document, context),
            LevelAction::Release => self.is_released = self.is_in_gesture(),
            LevelAction::UseTool => return self.use_tool(document, context),
            LevelAction::Arrow(motion, moved) => {
                return self.arrow(motion, moved, document, context);
            }
            LevelAction::CancelInput => self.cancel(document),
            LevelAction::CancelReleased if self.is_released => self.cancel(document),
            LevelAction::CatchUp => return self.catch_up(document, context),
            LevelAction::Refresh { can_click } => {
                let stroke = if can_click { self.hovered_stroke(document, context) } else { None };
                self.analysis.refresh(document, stroke, self.gesture.is_some(), context);
            }
            _ => {}
        }
        Effect::None
    }

    fn press(
        &mut self,
        spot: Spot,
        press: Press,
        document: &mut Document,
        context: &Context,
    ) -> Effect {
        if let (Press::Use | Press::Extend, None) = (press, &self.floating)
            && let Some(adding) = add_kinds_of_stamp(context)
        {
            return adding.and(LevelAction::Press(spot, press));
        }
        match Gesture::begin(
            spot,
            press,
            self.floating.is_some(),
            self.last_spot,
            document,
            context,
        ) {
            Ok(gesture) => self.gesture = gesture,
            Err(refusal) => return Effect::warning(refusal),
        }
        self.drag(spot, document, context)
    }

    fn drag(&mut self, spot: Spot, document: &mut Document, context: &Context) -> Effect {
        match &mut self.gesture {
            Some(gesture) if !self.is_released => gesture.drag(spot, document, context),
            _ => Effect::None,
        }
    }

    /// Returns the gesture's next step once that is worked out, and ends a released gesture after
    /// its last. A quick step is worked out within this call.
    fn catch_up(&mut self, document: &mut Document, context: &Context) -> Effect {
        if self.step.is_none()
            && let Some((edit, cost)) = self.gesture.as_mut().and_then(|it| it.take_step(document))
        {
            self.step = Some(edit.start(cost, document, self.floating(), context, Effect::None));
        }
        if let Some(step) = &self.step {
            let Some(result) = step.poll_patiently(context.host) else { return Effect::None };
            self.step = None;
            return result;
        }
        if self.is_released
            && let Some(gesture) = &self.gesture
        {
            let effect = gesture.release(document);
            self.end_gesture(document);
            return effect;
        }
        Effect::None
    }

    /// Ends the gesture, and keeps as much as it has painted on the screen.
    pub(super) fn end_gesture(&mut self, document: &mut Document) {
        if let Some(Gesture::Draw(drawing)) = self.take_gesture() {
            self.last_spot = Some(drawing.last_spot());
            document.commit(drawing.tool().name());
        }
    }

    fn take_gesture(&mut self) -> Option<Gesture> {
        self.step = None;
        self.is_released = false;
        self.gesture.take()
    }

    /// Gives up the gesture, and puts a floating block back.
    fn cancel(&mut self, document: &mut Document) {
        if let Some(Gesture::Select { .. }) = self.take_gesture() {
            document.deselect();
        }
        document.cancel();
        if let Some((_, home)) = self.floating.take() {
            document.go_to(home);
        }
    }

    /// Notes which block is floating now. A first one came from `home`.
    pub(super) fn set_floating(&mut self, block: Option<Block>, home: Place) {
        let home = self.floating.take().map_or(home, |(_, first_home)| first_home);
        self.floating = block.map(|block| (block, home));
    }

    pub(super) fn drop_block(&mut self, document: &mut Document) {
        if let Some((block, _)) = self.floating.take() {
            document.commit(block.label);
            if block.cells.size().cells() == 1 {
                document.deselect();
            }
        }
    }

    pub(super) fn hide(&mut self) {
        self.analysis = Analysis::default();
    }

    /// Uses the tool at the cursor. A line, a rectangle or a route stays open, for the arrows to
    /// shape and the next use to end.
    fn use_tool(&mut self, document: &mut Document, context: &Context) -> Effect {
        let (place, tool) = (document.place(), context.tools.tool());
        if self.is_in_gesture() {
            self.is_released = true;
        } else if self.floating.is_some() {
            self.drop_block(document);
        } else if tool == Tool::Select {
            document.go_to(Place { selection: Some(place.region()), ..place });
        } else {
            if let Some(adding) = add_kinds_of_stamp(context) {
                return adding.and(LevelAction::UseTool);
            }
            let effect = self.press(place.cursor.into(), Press::Use, document, context);
            let stays_open = matches!(tool, Tool::Line | Tool::Rectangle | Tool::Route);
            self.is_released = self.is_in_gesture() && !stays_open;
            return effect;
        }
        Effect::None
    }

    fn arrow(
        &mut self,
        motion: Motion,
        moved: ArrowMoves,
        document: &mut Document,
        context: &Context,
    ) -> Effect {
        if self.is_in_gesture() {
            let cursor = motion.destination(document.place().cursor, document.grid());
            document.move_cursor(cursor);
            let effect = self.drag(cursor.into(), document, context);
            return effect.and(Effect::reveal(document.place().cursor));
        }
        if moved != ArrowMoves::SelectedCells {
            self.drop_block(document);
        }
        let place = document.place();
        match moved {
            ArrowMoves::Cursor => {
                let to = motion.destination(place.cursor, document.grid());
                document.go_to(Place::at(to));
                Effect::reveal(to)
            }
            ArrowMoves::SelectionEdge => {
                let [cursor, corner] = place.corners();
                let corner = motion.destination(corner, document.grid());
                document.go_to(Place { cursor, selection: Some(Region::spanning(cursor, corner)) });
                Effect::reveal(corner)
            }
            ArrowMoves::SelectedCells => {
                let to = motion.destination(place.region().first(), document.grid());
                Effect::from(Edit::Move { to: to.into(), is_copy: false }).and(Effect::reveal(to))
            }
        }
    }

    /// The stroke that a click would make now.
    fn hovered_stroke(&self, document: &Document, context: &Context) -> Option<Stroke> {
        let (spot, press @ (Press::Use | Press::Extend)) = context.display.hover? else {
            return None;
        };
        if self.is_in_gesture() || self.floating.is_some() {
            return None;
        }
        spot.inside(document.grid().size())?;
        Drawing::new(spot, press, self.last_spot, document, context).stroke_to(spot, context)
    }
}

/// Gives the file the kinds that it lacks of the stamp in hand, if there are any.
fn add_kinds_of_stamp(context: &Context) -> Option<Effect> {
    let stamp = context.tools.shelf().stamp()?;
    let lacking = stamp.details.kinds.iter().filter(|it| it.namesake_in(context.kinds).is_none());
    let lacking: Vec<_> = lacking.take(Kind::LIMIT - context.kinds.len()).cloned().collect();
    (context.tools.tool() == Tool::Stamp && !lacking.is_empty())
        .then(|| FileAction::AddKinds(lacking, UndoJoin::Alone).into())
}
