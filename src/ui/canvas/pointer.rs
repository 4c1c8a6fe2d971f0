//! The pointer on the canvas. It works from the raw events, because a `Response` misses the first
//! cell of a drag, and all of a stroke that fits in one frame.

use egui::{Context, CursorIcon, Event, Key, Modifiers, Order, PointerButton, Pos2, Vec2};

use super::{Canvas, rulers};
use crate::dungeon::{Axis, Pos};
use crate::editor::{Action, Command, LevelAction, ModeKind, Press, Spot, Tool, Workspace};

/// How fast the view follows a drag past its edge, in points a second for each point past it.
const EDGE_SCROLL_RATE: f32 = 8.0;
const EDGE_ZONE: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum DragKind {
    Tool,
    Pan,
    /// Selecting along the row or column numbers, from this cell.
    Lines(Axis, Pos),
}

#[derive(Default)]
pub struct Pointer {
    position: Option<Pos2>,
    drag: Option<(PointerButton, DragKind)>,
    /// A tool that isn't freehand starts again at each move, so only a frame's last is sent.
    unsent: Option<Spot>,
}

impl Pointer {
    pub fn position(&self) -> Option<Pos2> {
        self.position
    }
}

fn press(button: PointerButton, modifiers: Modifiers) -> Press {
    match modifiers {
        _ if button == PointerButton::Secondary => Press::Pick,
        Modifiers { alt: true, .. } => Press::Pick,
        Modifiers { command: true, .. } => Press::MoveCursor,
        Modifiers { shift: true, .. } => Press::Extend,
        _ => Press::Use,
    }
}

fn is_space_down(ctx: &Context) -> bool {
    ctx.input(|input| input.key_down(Key::Space))
}

impl Canvas {
    fn ruler_at(&self, point: Pos2) -> Option<Axis> {
        self.rulers.iter().find(|(_, strip)| strip.contains(point)).map(|&(axis, _)| axis)
    }

    pub fn is_under(&self, ctx: &Context, point: Pos2) -> bool {
        self.field.contains(point)
            && self.ruler_at(point).is_none()
            && self.minimap_frame.is_none_or(|frame| !frame.contains(point))
            && ctx.layer_id_at(point).is_none_or(|layer| layer.order == Order::Background)
    }

    /// What `event` does. Nothing starts unless the canvas `is_free` of menus and dialogs.
    pub fn point(
        &mut self,
        ctx: &Context,
        workspace: &Workspace,
        event: &Event,
        is_free: bool,
    ) -> Vec<Action> {
        match (event, self.pointer.drag) {
            (&Event::PointerMoved(point), _) => {
                return self.move_to(workspace, point).into_iter().map(Action::from).collect();
            }
            (&Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                if is_free && self.is_under(ctx, pos) =>
            {
                let kind = match button {
                    PointerButton::Extra1 | PointerButton::Extra2 => return Vec::new(),
                    _ if button == PointerButton::Middle || is_space_down(ctx) => DragKind::Pan,
                    _ => DragKind::Tool,
                };
                self.pointer =
                    Pointer { position: Some(pos), drag: Some((button, kind)), unsent: None };
                ctx.memory_mut(|memory| memory.request_focus(super::id()));
                if kind == DragKind::Tool {
                    return vec![
                        LevelAction::Press(
                            self.lens(workspace).spot(pos),
                            press(button, modifiers),
                        )
                        .into(),
                    ];
                }
            }
            (
                &Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                },
                None,
            ) if is_free
                && workspace.level().mode_kind() == ModeKind::Design
                && let Some(axis) = self.ruler_at(pos) =>
            {
                let (size, to) = (
                    workspace.grid().size(),
                    self.lens(workspace).spot(pos).nearest(workspace.grid().size()),
                );
                let from = if modifiers.shift { workspace.level().cursor() } else { to };
                self.pointer.drag = Some((PointerButton::Primary, DragKind::Lines(axis, from)));
                return vec![LevelAction::Select(rulers::lines(size, axis, from, to)).into()];
            }
            (&Event::PointerButton { button, pressed: false, .. }, Some((held, _)))
                if button == held =>
            {
                return self.end_drag();
            }
            (Event::WindowFocused(false), _) => return self.end_drag(),
            (Event::PointerGone, None) => self.pointer.position = None,
            _ => {}
        }
        Vec::new()
    }

    fn move_to(&mut self, workspace: &Workspace, point: Pos2) -> Option<LevelAction> {
        let before = self.pointer.position.replace(point).unwrap_or(point);
        let [from, to] = [before, point].map(|point| self.lens(workspace).spot(point));
        match self.pointer.drag?.1 {
            DragKind::Pan => self.camera.pan(self.stage(workspace), point - before),
            _ if from == to => {}
            DragKind::Lines(axis, start) => {
                let size = workspace.grid().size();
                return Some(LevelAction::Select(rulers::lines(
                    size,
                    axis,
                    size.clamp(start),
                    to.nearest(size),
                )));
            }
            DragKind::Tool if workspace.tools().tool().is_freehand() => {
                return Some(LevelAction::Drag(to));
            }
            DragKind::Tool => self.pointer.unsent = Some(to),
        }
        None
    }

    fn end_drag(&mut self) -> Vec<Action> {
        let mut actions = Vec::new();
        if let Some(spot) = self.pointer.unsent.take() {
            actions.push(LevelAction::Drag(spot).into());
        }
        if let Some((_, DragKind::Tool)) = self.pointer.drag.take() {
            actions.push(LevelAction::Release.into());
        }
        actions
    }

    /// What follows from where the pointer is, once the frame's events are in.
    pub fn steer(&mut self, ctx: &Context, workspace: &Workspace, is_free: bool) -> Vec<Action> {
        let kind = self.pointer.drag.map(|(_, kind)| kind);
        let is_ours = |&point: &Pos2| {
            kind.is_some() || ctx.dragged_id().is_none() && self.is_under(ctx, point)
        };
        let Some(point) = self.pointer.position.filter(|point| is_free && is_ours(point)) else {
            let is_hovering = workspace.level().display().hover.is_some();
            return if is_hovering { vec![LevelAction::Hover(None).into()] } else { Vec::new() };
        };
        let (stage, before) = (self.stage(workspace), self.camera);
        let (scroll, zoom, seconds) = ctx.input(|input| {
            (input.smooth_scroll_delta, input.zoom_delta(), input.stable_dt.min(0.05))
        });
        self.camera.pan(stage, scroll);
        if zoom != 1.0 {
            self.camera.zoom(stage, zoom, point);
        }
        let is_selecting_lines = matches!(kind, Some(DragKind::Lines(..)));
        if is_selecting_lines || kind == Some(DragKind::Tool) && workspace.level().is_in_gesture() {
            self.scroll_past_edge(ctx, workspace, point, seconds);
        }

        let spot = self.lens(workspace).spot(point);
        let mut actions = Vec::new();
        if self.pointer.unsent.take().is_some()
            || kind == Some(DragKind::Tool) && self.camera != before
        {
            actions.push(LevelAction::Drag(spot).into());
        }
        if self.camera != before
            && let Some(DragKind::Lines(axis, start)) = kind
        {
            let (from, to) = (stage.size.clamp(start), spot.nearest(stage.size));
            actions.push(LevelAction::Select(rulers::lines(stage.size, axis, from, to)).into());
        }
        let is_panning = kind == Some(DragKind::Pan) || is_space_down(ctx);
        let hover = (!is_panning)
            .then(|| (spot, press(PointerButton::Primary, ctx.input(|input| input.modifiers))));
        if hover != workspace.level().display().hover {
            actions.push(LevelAction::Hover(hover).into());
        }

        let is_on_cursor = spot == workspace.level().cursor().into();
        let types = workspace.level().mode_kind() == ModeKind::Inspect
            || workspace.tools().tool() == Tool::Select;
        if types
            && is_on_cursor
            && ctx.input(|input| input.pointer.button_double_clicked(PointerButton::Primary))
        {
            actions.push(Action::Run(Command::EditCell));
        }
        ctx.set_cursor_icon(match (workspace.level().mode_kind(), workspace.tools().tool()) {
            _ if is_panning => CursorIcon::Grabbing,
            (ModeKind::Design, tool)
                if (tool == Tool::Select || workspace.level().is_mid_edit())
                    && workspace.level().document().place().selection_under(spot).is_some()
                    && !workspace.level().is_in_gesture() =>
            {
                CursorIcon::Move
            }
            (ModeKind::Design, _) if spot.inside(stage.size).is_some() => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
        actions
    }

    fn scroll_past_edge(
        &mut self,
        ctx: &Context,
        workspace: &Workspace,
        point: Pos2,
        seconds: f32,
    ) {
        let (stage, before) = (self.stage(workspace), self.camera);
        // It starts just inside, since a maximised window may leave no room past the edge.
        let beyond = (point
            - self.field.shrink(EDGE_ZONE.min(self.field.size().min_elem() / 4.0)).clamp(point))
            * EDGE_SCROLL_RATE
            * seconds;
        let (whole, field) = (self.lens(workspace).whole(), self.field);
        let hidden = |axis: usize| {
            beyond[axis].clamp(
                (whole.min[axis] - field.min[axis]).min(0.0),
                (whole.max[axis] - field.max[axis]).max(0.0),
            )
        };
        self.camera.pan(stage, -Vec2::new(hidden(0), hidden(1)));
        if self.camera != before {
            ctx.request_repaint();
        }
    }
}
