//! Small pieces that several panels and dialogs share.

use egui::emath::Numeric;
use egui::{
    Align, Atom, Button, Context, DragValue, Frame, Id, Label, Layout, Margin, Response, RichText,
    ScrollArea, Slider, Stroke, StrokeKind, Ui, WidgetText, vec2,
};
use lucide_icons::Icon;

use super::theme::{self, Colors, RADIUS, Tone};
use crate::format::text::parse_whole;

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(15.0))
}

pub fn centered<'a>(text: impl Into<WidgetText>) -> Button<'a> {
    Button::new((Atom::grow(), text.into(), Atom::grow())).gap(0.0)
}

pub fn primary<'a>(text: &str, colors: &Colors) -> Button<'a> {
    centered(RichText::new(text).font(theme::bold(13.5)).color(colors.panel))
        .fill(colors.accent.ink)
}

/// The width of each of `count` things side by side.
pub fn share_of_width(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() - ui.spacing().item_spacing.x * (count - 1) as f32) / count as f32)
        .floor()
}

/// A titled part of a side panel.
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    Frame::new().inner_margin(Margin::symmetric(14, 9)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(title.to_uppercase()).font(theme::bold(11.0)).weak());
        contents(ui);
    });
}

pub fn divider(ui: &mut Ui) {
    let y = ui.cursor().top() - ui.spacing().item_spacing.y / 2.0;
    ui.painter().hline(ui.max_rect().x_range(), y, ui.visuals().widgets.noninteractive.bg_stroke);
}

pub fn well(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(RADIUS).inner_margin(9).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        },
    );
}

/// A message across the panel.
pub fn callout(ui: &mut Ui, tone: Tone, text: impl Into<RichText>) {
    Frame::new().fill(tone.fill).corner_radius(RADIUS).inner_margin(9).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(text.into().color(tone.ink)).wrap());
    });
}

/// Choices that belong together, on one background.
pub fn group(ui: &mut Ui, fill: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(fill).corner_radius(RADIUS + 2).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.horizontal_wrapped(contents);
    });
}

/// A row of a form. The field is given the label as its name.
pub fn field(
    ui: &mut Ui,
    label: &str,
    label_width: f32,
    add: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let row = ui.horizontal_top(|ui| {
        let size = vec2(label_width, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(label)
        });
        add(ui).labelled_by(label.inner.id)
    });
    row.inner
}

/// egui sizes a slider's handle by the height of a button, which is too large.
pub fn slider(ui: &mut Ui, slider: Slider<'_>, width: f32) -> Response {
    let usual = ui.style().clone();
    ui.visuals_mut().selection.bg_fill = usual.visuals.selection.stroke.color;
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().slider_width) = (17.0, width);
    let response = ui.add(slider.show_value(false).trailing_fill(true));
    ui.set_style(usual);
    response
}

/// Shows which control has the keyboard. A text field shows that by itself.
pub fn focus_ring(ctx: &Context, colors: &Colors, except: Id) {
    let focused = ctx
        .memory(|memory| memory.focused())
        .filter(|&id| id != except && !ctx.text_edit_focused());
    if let Some(control) = focused
        .and_then(|id| ctx.read_response(id))
        .filter(|control| control.interact_rect.is_positive())
    {
        ctx.layer_painter(control.layer_id).rect_stroke(
            control.interact_rect.expand(1.0),
            RADIUS + 1,
            Stroke::new(1.5, colors.text),
            StrokeKind::Outside,
        );
    }
}

/// A whole number to drag or type, which `add` styles and places. Text that is no whole number
/// brings back the number from before the typing, so `4x` doesn't leave 4.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    add: impl FnOnce(&mut Ui, DragValue<'_>) -> Response,
) -> Response {
    let id = ui.next_auto_id().with("before typing");
    let before = ui.data(|data| data.get_temp(id)).unwrap_or(value.to_f64());
    let parse = |text: &str| {
        let typed = parse_whole(&text.trim().replace('−', "-"));
        Some(typed.map_or(before, |number| number as f64))
    };
    let response = add(ui, DragValue::new(value).custom_parser(parse));
    if !response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, value.to_f64()));
    }
    response
}

/// A list that keeps in view whatever has just been given the keyboard.
pub fn scrolling(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui)) {
    area.show(ui, |ui| {
        contents(ui);
        let focused =
            ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
        let is_inside = |control: &Response| {
            control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center())
        };
        if let Some(control) =
            focused.filter(|control| control.gained_focus() && is_inside(control))
        {
            ui.scroll_to_rect(control.rect.expand(8.0), None);
        }
    });
}

/// Keeps what a view shows `now`, and returns what it showed when it was last drawn. A view that
/// follows the steps scrolls only when the two differ, and is otherwise the user's to scroll.
pub fn followed<T: Clone + Send + Sync + 'static>(ui: &Ui, now: T) -> Option<T> {
    let id = ui.scope_id().with("followed");
    ui.data_mut(|data| data.get_temp_mut_or_default::<Option<T>>(id).replace(now))
}

/// Text from a file can be far longer than can be laid out in a frame.
pub fn manageable(text: &str) -> &str {
    &text[..text.floor_char_boundary(20_000)]
}

/// What is typed into the field next replaces its `text`.
pub fn select_all(ctx: &Context, field: Id, text: &str) {
    let mut state = egui::TextEdit::load_state(ctx, field).unwrap_or_default();
    state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all_str(text)));
    state.store(ctx, field);
}

/// Cut short with an ellipsis where it is wider than `width`.
pub fn one_line(
    ui: &Ui,
    text: String,
    font: egui::FontId,
    ink: egui::Color32,
    width: f32,
) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text, font, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// Three stars, of which so many are filled.
pub fn stars(earned: u8) -> String {
    (0..3).map(|star| if star < earned { '★' } else { '☆' }).collect()
}
