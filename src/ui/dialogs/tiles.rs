//! The tiles that a map uses, each with its picture and a field for what it stands for.

use egui::{
    Align, Button, ColorImage, Image, Label, Layout, Margin, RichText, ScrollArea, Sense, TextEdit,
    TextureOptions, Ui, Vec2, vec2,
};

use super::form::{Buttons, Form};
use crate::dungeon::Cell;
use crate::editor::dialogs::{Field, TilesDialog};
use crate::format::legend::Meaning;
use crate::phrasing::{count, excerpt, file_name};
use crate::ui::theme::RADIUS;

const ROW: f32 = 40.0;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, asked: &TilesDialog) {
    let title = format!("What do the tiles of {} stand for?", excerpt(&file_name(&asked.path), 32));
    form.show(ui, &title, Buttons::Accept("Use These Values"), |ui, form| {
        let rule = "Give each the HP that it adds or takes. Where layers overlap, the topmost \
                    value counts, and a cell with none is";
        let rest =
            if asked.is_tiled { "a wall. Saving keeps your choice in the map." } else { "floor." };
        ui.weak(format!("{rule} {rest}"));
        let height = (ui.ctx().content_rect().height() - 300.0).clamp(ROW, 9.5 * ROW);
        let list =
            ScrollArea::vertical().id_salt("tiles").max_height(height).min_scrolled_height(height);
        list.auto_shrink([false, true]).show_rows(ui, ROW, asked.legend.len(), |ui, shown| {
            for index in shown {
                let size = vec2(ui.available_width() - 12.0, ROW);
                let layout = Layout::right_to_left(Align::Center);
                ui.push_id(index, |ui| {
                    ui.allocate_ui_with_layout(size, layout, |ui| row_ui(ui, form, asked, index))
                });
            }
        });
        ui.colored_label(form.scene.colors.warning.ink, asked.problem().unwrap_or(" ".into()));
    });
}

fn row_ui(ui: &mut Ui, form: &mut Form<'_, '_>, asked: &TilesDialog, index: usize) {
    let (meaning, mut text) = (asked.meaning(index), asked.text(index));
    let name = match &asked.legend[index] {
        entry if entry.name.is_empty() => format!("Tile {}", entry.number),
        entry => format!("{} ({})", excerpt(&entry.name, 40), entry.number),
    };
    for (label, choice, typed) in
        [("Decoration", Meaning::Decoration, ""), ("Wall", Meaning::Cell(Cell::WALL), "X")]
    {
        // Tab goes from field to field, where both can be typed.
        let button = Button::new(label).selected(meaning == Ok(choice)).sense(Sense::CLICK);
        if ui.add(button).accessible_name(format!("{name}: {label}")).clicked() {
            text = typed.into();
        }
    }
    let field = TextEdit::singleline(&mut text).hint_text("HP").return_key(None);
    let field =
        ui.add(field.margin(Margin::symmetric(8, 5)).desired_width(72.0)).accessible_name(&name);
    form.set(|text| Field::Tile(index, text), &asked.text(index), text);
    if field.gained_focus() {
        ui.scroll_to_rect(field.rect.expand(ROW), None);
    }
    if asked.legend[index].meaning.is_none() {
        form.start_in(&field);
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        picture_ui(ui, form, asked, index);
        ui.add(Label::new(name).truncate());
        ui.add(
            Label::new(
                RichText::new(format!(" ·  {}", count(asked.legend[index].count, "cell"))).weak(),
            )
            .truncate(),
        );
    });
}

fn picture_ui(ui: &mut Ui, form: &mut Form<'_, '_>, asked: &TilesDialog, index: usize) {
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(ROW), Sense::hover());
    ui.painter().rect_filled(frame, RADIUS, form.scene.colors.well);
    let Some(picture) = &asked.legend[index].picture else { return };
    let texture = form.state.pictures.entry(index).or_insert_with(|| {
        let size = [picture.width, picture.pixels.len() / picture.width];
        let image = ColorImage::from_rgba_unmultiplied(size, picture.pixels.as_flattened());
        ui.ctx().load_texture("tile", image, TextureOptions::NEAREST)
    });
    let size = texture.resolution_vec2() * (ROW - 8.0) / texture.resolution_vec2().max_elem();
    Image::new(&*texture).paint_at(ui, egui::Rect::from_center_size(frame.center(), size));
}
