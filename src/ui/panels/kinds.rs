//! The file's kinds, as a palette. With the floor and the wall, they take the swatches' place.

use egui::{Align2, Button, Rect, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::dungeon::{Kind, Occupant};
use crate::editor::{Action, ToolAction};
use crate::phrasing::excerpt;
use crate::render::art::Art;
use crate::ui::canvas::paint_art;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

const ROW: f32 = 27.0;

/// A row for each kind. `in_hand` is what the brush puts down, unless it scatters.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, in_hand: Option<Occupant>) {
    let kinds = scene.workspace.file().kinds();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        for (kind, occupant) in kinds.iter().zip(Kind::occupants(kinds)) {
            // The panel scrolls as a whole. Rows near its view are there for the keyboard to go to.
            let place = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW));
            if ui.is_rect_visible(place.expand(4.0 * ROW)) {
                let row = egui::UiBuilder::new().id_salt(occupant);
                ui.scope_builder(row, |ui| {
                    ui.horizontal(|ui| {
                        kind_ui(ui, scene, kind, occupant, in_hand == Some(occupant))
                    })
                });
            } else {
                ui.allocate_space(place.size());
            }
        }
    });
}

fn kind_ui(ui: &mut Ui, scene: &mut Scene<'_>, kind: &Kind, occupant: Occupant, is_in_hand: bool) {
    let (colors, name) = (scene.colors, excerpt(&kind.name, 60));
    let button = Button::selectable(is_in_hand, "");
    let response = ui.add(button.min_size(vec2(ui.available_width() - 18.0, ROW)));
    let response = response.accessible_name(format!("{name}, {}", kind.cell.label()));
    let (rect, painter) = (response.rect.shrink2(vec2(5.0, 0.0)), ui.painter());
    if let Some(art) = Art::of(kind) {
        let square =
            Rect::from_center_size(rect.left_center() + vec2(10.0, 0.0), Vec2::splat(21.0));
        paint_art(painter, square, &art);
    }
    let ink = colors.of_cell(kind.cell).ink;
    let value = painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        kind.cell.label(),
        theme::bold(12.5),
        ink,
    );
    let width = value.left() - rect.left() - 30.0;
    let text = widgets::one_line(ui, name.clone(), theme::regular(13.0), colors.text, width);
    painter.galley(rect.left_center() + vec2(26.0, -text.size().y / 2.0), text, colors.text);

    let edit = ui.add(Button::new(widgets::icon(Icon::Pencil).size(13.0).weak()).frame(false));
    let edit = edit.accessible_name(format!("Edit {name}")).on_hover_text("Rename or rebalance it");
    if edit.clicked() || response.double_clicked() {
        scene.send(Action::EditKind(occupant));
    } else if response.clicked() {
        scene.send(ToolAction::SetBrush(occupant));
    }
}
