//! The row and column numbers. They keep to the grid's edge, or to the view's once that is past.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use super::camera::Lens;
use crate::dungeon::{Axis, Pos, Region, Size};
use crate::editor::{Command, LevelAction, LineEdit, ModeKind};
use crate::ui::scene::Scene;
use crate::ui::theme::{self, color};

pub const WIDTH: f32 = 36.0;
pub const HEIGHT: f32 = 24.0;

/// The first of 1, 2, 5, 10, 20… that is at least `least`.
fn round_step(least: usize) -> usize {
    (0..8)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
        .find(|&step| step >= least)
        .unwrap_or(least)
}

/// Draws the numbers of the rows or of the columns. Returns the room that they take.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lens: Lens, axis: Axis) -> Rect {
    let (workspace, shown) = (scene.workspace, lens.whole().intersect(lens.field));
    let (strip, room) = match axis {
        Axis::Rows => (
            Rect::from_x_y_ranges(shown.left() - WIDTH..=shown.left() - 1.0, shown.y_range()),
            20.0,
        ),
        Axis::Columns => (
            Rect::from_x_y_ranges(shown.x_range(), shown.top() - HEIGHT..=shown.top() - 1.0),
            8.0 * lens.size.goal().column.to_string().len() as f32 + 8.0,
        ),
    };
    let is_playing = workspace.level().mode_kind() == ModeKind::Play;
    let marked =
        axis.of(workspace.level().selection().unwrap_or(workspace.level().examined().into()));
    let step = round_step(lens.stride(room));
    let visible = axis.of(lens.visible());
    for index in (visible.start.next_multiple_of(step)..visible.end).step_by(step) {
        let center = lens.center(Pos::new(index, index));
        let (at, align) = match axis {
            Axis::Rows => (pos2(strip.right() - 7.0, center.y), Align2::RIGHT_CENTER),
            Axis::Columns => (pos2(center.x, strip.center().y), Align2::CENTER_CENTER),
        };
        if strip.expand(0.5).contains(at) {
            let ink = if marked.contains(&index) && !is_playing {
                scene.colors.accent.ink
            } else {
                color(scene.colors.palette.faint_text)
            };
            ui.painter().text(at, align, index, theme::regular(11.0), ink);
        }
    }
    if workspace.level().mode_kind() == ModeKind::Design {
        menu_ui(ui, scene, lens, axis, strip);
    }
    strip
}

/// The whole rows or columns from one cell to another.
pub fn lines(size: Size, axis: Axis, from: Pos, to: Pos) -> Region {
    match axis {
        Axis::Rows => {
            Region::spanning(Pos { column: 0, ..from }, Pos { row: to.row, ..size.goal() })
        }
        Axis::Columns => {
            Region::spanning(Pos { row: 0, ..from }, Pos { column: to.column, ..size.goal() })
        }
    }
}

/// A right-click offers to insert or delete. Selecting is done from the raw pointer events.
fn menu_ui(ui: &mut Ui, scene: &mut Scene<'_>, lens: Lens, axis: Axis, strip: Rect) {
    let response = ui.interact(strip, super::id().with(axis.noun()), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("The {} numbers", axis.noun()))
    });
    if response.secondary_clicked()
        && let Some(point) = response.interact_pointer_pos()
    {
        let pos = lens.spot(point).nearest(lens.size);
        let line = lines(lens.size, axis, pos, pos);
        if scene
            .workspace
            .level()
            .selection()
            .is_none_or(|selection| selection.union(line) != selection)
        {
            scene.send(LevelAction::Select(line));
        }
    }
    let command = if axis == Axis::Rows { Command::Rows } else { Command::Columns };
    response.context_menu(|ui| scene.menu_items(ui, LineEdit::ALL.map(command)));
    response.on_hover_text_at_pointer(format!(
        "Click to select the {}; right-click to insert or delete",
        axis.noun()
    ));
}
