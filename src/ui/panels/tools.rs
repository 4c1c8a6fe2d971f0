//! The tools and the brush.

use egui::{Button, Color32, DragValue, RichText, Slider, Stroke, Ui, vec2};
use lucide_icons::Icon;

use crate::dungeon::Cell;
use crate::editor::{Action, Command, Tool, ToolAction, Toolbox};
use crate::phrasing::signed;
use crate::storage::settings::Setting;
use crate::ui::scene::Scene;
use crate::ui::{keymap, theme, widgets};

const SWATCHES_ACROSS: usize = 4;

fn icon(tool: Tool) -> Icon {
    match tool {
        Tool::Brush => Icon::Brush,
        Tool::Eraser => Icon::Eraser,
        Tool::Raise => Icon::Diff,
        Tool::Line => Icon::Slash,
        Tool::Rectangle => Icon::Square,
        Tool::Fill => Icon::PaintBucket,
        Tool::Stamp => Icon::Stamp,
        Tool::Route => Icon::Route,
        Tool::Select => Icon::SquareDashed,
        Tool::Pick => Icon::Pipette,
    }
}

fn name(cell: Cell) -> String {
    cell.value().map_or("Wall".into(), signed)
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    widgets::section(ui, "Tools", |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for tool in Tool::ALL {
            let command = Command::Tool(tool);
            let button = Button::selectable(
                command.is_on(scene.workspace),
                (widgets::icon(icon(tool)), tool.name()),
            );
            let key = RichText::new(keymap::key_of(scene.workspace.keymap(), command)).small();
            scene.control(
                ui,
                command,
                button.shortcut_text(key).gap(9.0).min_size(vec2(ui.available_width(), 26.0)),
            );
        }
    });
    ui.add_space(-12.0);
    if scene.workspace.tools().tool() == Tool::Stamp {
        return super::stamps::ui(ui, scene);
    }
    widgets::section(ui, "Brush value", |ui| {
        value_ui(ui, scene);
        super::kinds::ui(ui, scene);
        swatches_ui(ui, scene);
        size_ui(ui, scene);
        scatter_ui(ui, scene);
    });
}

fn value_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let brush = scene.workspace.tools().brush();
    let before = i64::from(brush.value().unwrap_or(0));
    let (mut value, tone) = (before, scene.colors.of_cell(brush));
    let field = vec2(ui.available_width() - 2.0 * (32.0 + 3.0), 32.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let nudge = |ui: &mut Ui, icon, name: &str| {
            ui.add(widgets::centered(widgets::icon(icon)).min_size(vec2(32.0, 32.0)))
                .accessible_name(name)
                .clicked()
        };
        ui.spacing_mut().button_padding.x = 4.0;
        value -= i64::from(nudge(ui, Icon::Minus, "Lower the brush value"));
        ui.scope(|ui| {
            ui.style_mut().override_font_id = Some(theme::bold(16.0));
            ui.visuals_mut().override_text_color = Some(tone.ink);
            let shown = DragValue::new(&mut value).speed(0.2);
            let shown = shown.custom_formatter(|value, _| {
                if brush.is_wall() { name(brush) } else { signed(value as i64) }
            });
            ui.add_sized(field, shown)
                .accessible_name("Brush value")
                .on_hover_text("Click to type, or drag. From −100,000 to 100,000");
        });
        value = value.saturating_add(nudge(ui, Icon::Plus, "Raise the brush value").into());
    });
    if value != before {
        scene.send(ToolAction::SetBrushValue(value));
    }
}

fn swatches_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let swatches = scene.workspace.settings().swatches.map(|value| Cell::clamped(value.into()));
    let cells: Vec<_> = swatches.into_iter().chain([Cell::WALL]).enumerate().collect();
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let size = vec2(widgets::share_of_width(ui, SWATCHES_ACROSS), 32.0);
    for row in cells.chunks(SWATCHES_ACROSS) {
        ui.horizontal(|ui| {
            for &(index, cell) in row {
                swatch_ui(ui, scene, index, cell, size);
            }
        });
    }
}

fn swatch_ui(ui: &mut Ui, scene: &mut Scene<'_>, index: usize, cell: Cell, size: egui::Vec2) {
    let (brush, tone, text) =
        (scene.workspace.tools().brush(), scene.colors.of_cell(cell), name(cell));
    ui.spacing_mut().button_padding.x = 0.0;
    let font = theme::regular(crate::render::Face::fitted_size(&text, size.x - 4.0, 12.5).floor());
    let button = widgets::centered(RichText::new(&text).font(font).color(tone.ink))
        .fill(tone.fill)
        .min_size(size);
    let response = ui.add(button.selected(cell == brush)).accessible_name(format!("Swatch {text}"));
    let edge = if cell == brush {
        scene.colors.accent.ink
    } else if response.hovered() {
        tone.ink
    } else {
        Color32::TRANSPARENT
    };
    ui.painter().rect_stroke(
        response.rect,
        theme::RADIUS,
        Stroke::new(1.5, edge),
        egui::StrokeKind::Inside,
    );
    let can_store = !cell.is_wall() && !brush.is_wall();
    if can_store
        && (response.secondary_clicked()
            || response.clicked() && ui.input(|input| input.modifiers.shift))
    {
        scene.send(Setting::Swatch { index, value: brush.value().unwrap_or_default() });
    } else if response.double_clicked() && !cell.is_wall() {
        scene.send(Action::EditKind(cell));
    } else if response.clicked() {
        scene.send(ToolAction::SetBrush(cell));
    }
    if can_store {
        response.on_hover_text(format!(
            "Double-click to name it. Right-click, or press with Shift, to keep {} here",
            name(brush)
        ));
    }
}

fn size_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let mut size = scene.workspace.tools().size();
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let label = ui.label("Size");
        ui.add_space(4.0);
        ui.spacing_mut().button_padding.x = 4.0;
        let slider = Slider::new(&mut size, 1..=Toolbox::LARGEST_SIZE).logarithmic(true);
        let mut slider =
            widgets::slider(ui, slider, ui.available_width() - 50.0).labelled_by(label.id);
        let by_keys = [Command::BrushSmaller, Command::BrushLarger];
        if let Some(hint) = keymap::hint(scene.workspace.keymap(), "{} and {} change it", &by_keys)
        {
            slider = slider.on_hover_text(hint);
        }
        let exact = DragValue::new(&mut size).range(1..=Toolbox::LARGEST_SIZE).speed(0.1);
        if ui.add(exact).accessible_name("Brush size").changed() || slider.changed() {
            scene.send(ToolAction::SetSize(size));
        }
    });
}

fn scatter_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    ui.horizontal(|ui| {
        scene.switch(ui, Command::ToggleScatter);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let name = Button::new((widgets::icon(Icon::Tag), "Name…"));
            scene
                .control(ui, Command::NameValue, name.frame(false))
                .on_hover_text("Give a value a name and an icon");
        });
    });
    let mut scatter = scene.workspace.tools().scatter();
    if !scatter.is_on {
        return;
    }
    ui.spacing_mut().button_padding.x = 4.0;
    let has_kinds = !scene.workspace.file().kinds().is_empty();
    if has_kinds {
        ui.checkbox(&mut scatter.uses_kinds, "From the kinds");
    }
    ui.horizontal(|ui| {
        if has_kinds && scatter.uses_kinds {
            ui.disable();
        }
        let words = [("From", "Scatter from"), ("to", "Scatter to")];
        for ((word, name), end) in words.into_iter().zip(&mut scatter.range) {
            ui.weak(word);
            ui.add(DragValue::new(end).range(-Cell::LIMIT..=Cell::LIMIT).speed(0.2))
                .accessible_name(name);
        }
    });
    ui.horizontal(|ui| {
        let label = ui.weak("Walls");
        ui.add(DragValue::new(&mut scatter.wall_percent).range(0..=100).suffix("%"))
            .labelled_by(label.id);
    });
    if scatter != scene.workspace.tools().scatter() {
        scene.send(ToolAction::SetScatter(scatter));
    }
}
