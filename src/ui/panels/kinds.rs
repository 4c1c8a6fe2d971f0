//! The kinds, as a palette. It appears with the first.

use egui::{Align2, Button, Rect, ScrollArea, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::dungeon::Kind;
use crate::editor::{Action, ToolAction};
use crate::phrasing::excerpt;
use crate::render::art::Figure;
use crate::ui::canvas::paint_figure;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

const ROW: f32 = 28.0;
const MOST_SHOWN: f32 = 7.5;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let kinds = scene.workspace.file().kinds();
    if kinds.is_empty() {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let height = MOST_SHOWN * (ROW + 2.0);
        let area =
            ScrollArea::vertical().id_salt("kinds").max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW, kinds.len(), |ui, rows| {
            for kind in &kinds[rows] {
                ui.horizontal(|ui| kind_ui(ui, scene, kind));
            }
        });
    });
}

fn kind_ui(ui: &mut Ui, scene: &mut Scene<'_>, kind: &Kind) {
    let (colors, name) = (scene.colors, excerpt(&kind.name, 60));
    let button = Button::selectable(scene.workspace.tools().brush() == kind.cell, "");
    let response = ui.add(button.min_size(vec2(ui.available_width() - 22.0, ROW)));
    let response = response.accessible_name(format!("{name}, {}", kind.cell.label()));
    let (rect, painter) = (response.rect.shrink2(vec2(5.0, 0.0)), ui.painter());
    if let Some(icon) = Figure::icon(&kind.icon) {
        paint_figure(
            painter,
            Rect::from_center_size(rect.left_center() + vec2(10.0, 0.0), Vec2::splat(20.0)),
            icon,
        );
    }
    let ink = colors.of_cell(kind.cell).ink;
    let value = painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        kind.cell.label(),
        theme::bold(12.5),
        ink,
    );
    let text = widgets::one_line(
        ui,
        name.clone(),
        theme::regular(13.0),
        colors.text,
        value.left() - rect.left() - 30.0,
    );
    painter.galley(rect.left_center() + vec2(26.0, -text.size().y / 2.0), text, colors.text);

    let edit = ui.add(Button::new(widgets::icon(Icon::Pencil).size(13.0).weak()).frame(false));
    let edit = edit.accessible_name(format!("Edit {name}")).on_hover_text("Rename or rebalance it");
    if edit.clicked() || response.double_clicked() {
        scene.send(Action::EditKind(kind.cell));
    } else if response.clicked() {
        scene.send(ToolAction::SetBrush(kind.cell));
    }
}
