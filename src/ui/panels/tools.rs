//! The tools and the brush.

use egui::{Button, Color32, Frame, Label, RichText, Slider, Stroke, Ui, vec2};
use lucide_icons::Icon;

use crate::dungeon::{Cell, Kind, Occupant};
use crate::editor::{Action, Command, Tool, ToolAction, Toolbox};
use crate::phrasing::signed;
use crate::storage::settings::Setting;
use crate::ui::scene::Scene;
use crate::ui::{keymap, theme, widgets};

const TOOLS_ACROSS: usize = 5;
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
    let (tools, kinds) = (scene.workspace.tools(), scene.workspace.file().kinds());
    widgets::section(ui, tools.tool().name(), |ui| tools_ui(ui, scene));
    ui.add_space(-12.0);
    if tools.tool() == Tool::Stamp {
        return super::stamps::ui(ui, scene);
    }
    // Raise / lower adds the brush value, whether scatter is on or not.
    let scatters = tools.scatter().is_on && tools.tool() != Tool::Raise;
    let in_hand = (!scatters).then(|| tools.brush(kinds));
    widgets::section(ui, "Brush value", |ui| {
        match in_hand {
            Some(brush) => value_ui(ui, scene, brush.cell),
            None => scattering_ui(ui, scene),
        }
        size_ui(ui, scene);
        scatter_ui(ui, scene);
    });
    ui.add_space(-12.0);
    widgets::section(ui, if kinds.is_empty() { "Swatches" } else { "Kinds" }, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        swatches_ui(ui, scene, in_hand);
        super::kinds::ui(ui, scene, in_hand);
        let add = Button::new((widgets::icon(Icon::Plus), Command::NameValue.label())).frame(false);
        scene
            .control(ui, Command::NameValue, add)
            .on_hover_text("Give a value a name and a picture");
    });
}

fn tools_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding.x = 0.0;
    let size = vec2(widgets::share_of_width(ui, TOOLS_ACROSS), 32.0);
    for row in Tool::ALL.chunks(TOOLS_ACROSS) {
        ui.horizontal(|ui| {
            for &tool in row {
                let command = Command::Tool(tool);
                let button = widgets::centered(widgets::icon(icon(tool)).size(17.0));
                let button = button.selected(command.is_on(scene.workspace)).min_size(size);
                scene.control(ui, command, button);
            }
        });
    }
}

/// What takes the place of the brush value while scatter is on.
fn scattering_ui(ui: &mut Ui, scene: &Scene<'_>) {
    let (scatter, tone) = (scene.workspace.tools().scatter(), scene.colors.accent);
    let [low, high] = scatter.range.map(signed);
    let text = if scatter.uses_kinds && !scene.workspace.file().kinds().is_empty() {
        "Random kinds".into()
    } else {
        format!("Random, {low} to {high}")
    };
    let label = Label::new(RichText::new(text).font(theme::bold(13.5)).color(tone.ink)).truncate();
    let size = vec2(ui.available_width(), 32.0);
    Frame::new()
        .fill(tone.fill)
        .corner_radius(theme::RADIUS)
        .show(ui, |ui| ui.add_sized(size, label));
}

fn value_ui(ui: &mut Ui, scene: &mut Scene<'_>, brush: Cell) {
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
            let spelled = move |value: f64, _| {
                if brush.is_wall() { name(brush) } else { signed(value as i64) }
            };
            let shown = widgets::number(ui, &mut value, |ui, number| {
                ui.add_sized(field, number.speed(0.2).custom_formatter(spelled))
            });
            shown
                .accessible_name("Brush value")
                .on_hover_text("Click to type, or drag. From −100,000 to 100,000");
        });
        value = value.saturating_add(nudge(ui, Icon::Plus, "Raise the brush value").into());
    });
    if value != before {
        scene.send(ToolAction::SetBrushValue(value));
    }
}

/// The swatches. Beside kinds there are just two, the floor and the wall.
fn swatches_ui(ui: &mut Ui, scene: &mut Scene<'_>, in_hand: Option<Occupant>) {
    let kinds = scene.workspace.file().kinds();
    let mut swatches = Vec::new();
    if kinds.is_empty() {
        let values = scene.workspace.settings().swatches.into_iter().enumerate();
        swatches.extend(values.map(|(index, value)| (Some(index), Cell::clamped(value.into()))));
    } else if Kind::of(kinds, Cell::ZERO.into()).is_none() {
        swatches.push((None, Cell::ZERO));
    }
    swatches.push((None, Cell::WALL));
    let size = vec2(widgets::share_of_width(ui, swatches.len().min(SWATCHES_ACROSS)), 30.0);
    for row in swatches.chunks(SWATCHES_ACROSS) {
        ui.horizontal(|ui| {
            for &(slot, cell) in row {
                swatch_ui(ui, scene, slot, cell, in_hand.map(|it| it.cell), size);
            }
        });
    }
}

/// One swatch. `slot` is its place in the settings, if the user can keep another value in it.
fn swatch_ui(
    ui: &mut Ui,
    scene: &mut Scene<'_>,
    slot: Option<usize>,
    cell: Cell,
    brush: Option<Cell>,
    size: egui::Vec2,
) {
    let (tone, is_in_hand) = (scene.colors.of_cell(cell), brush == Some(cell));
    let text = if slot.is_none() && cell == Cell::ZERO { "Floor".into() } else { name(cell) };
    ui.spacing_mut().button_padding.x = 0.0;
    let font = theme::regular(crate::render::Face::fitted_size(&text, size.x - 4.0, 12.5).floor());
    let button = widgets::centered(RichText::new(&text).font(font).color(tone.ink))
        .fill(tone.fill)
        .min_size(size);
    let response = ui.add(button.selected(is_in_hand)).accessible_name(format!("Swatch {text}"));
    let edge = if is_in_hand {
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
    let storable = slot.zip(brush.and_then(Cell::value));
    let is_shifted = response.clicked() && ui.input(|input| input.modifiers.shift);
    if let Some((index, value)) = storable
        && (response.secondary_clicked() || is_shifted)
    {
        scene.send(Setting::Swatch { index, value });
    } else if response.double_clicked() && !cell.is_wall() {
        scene.send(Action::EditKind(cell.into()));
    } else if response.clicked() {
        scene.send(ToolAction::SetBrush(cell.into()));
    }
    if let Some((_, value)) = storable {
        response.on_hover_text(format!(
            "Double-click to name it. Right-click, or press with Shift, to keep {} here",
            signed(value)
        ));
    }
}

fn size_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let mut size = scene.workspace.tools().size();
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
        let exact = widgets::number(ui, &mut size, |ui, number| {
            ui.add(number.range(1..=Toolbox::LARGEST_SIZE).speed(0.1))
        });
        if exact.accessible_name("Brush size").changed() || slider.changed() {
            scene.send(ToolAction::SetSize(size));
        }
    });
}

fn scatter_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    scene.switch(ui, Command::ToggleScatter);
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
            let range = -Cell::LIMIT..=Cell::LIMIT;
            widgets::number(ui, end, |ui, number| ui.add(number.range(range).speed(0.2)))
                .accessible_name(name);
        }
    });
    ui.horizontal(|ui| {
        let label = ui.weak("Walls");
        let percent = &mut scatter.wall_percent;
        widgets::number(ui, percent, |ui, number| ui.add(number.range(0..=100).suffix("%")))
            .labelled_by(label.id);
    });
    if scatter != scene.workspace.tools().scatter() {
        scene.send(ToolAction::SetScatter(scatter));
    }
}
