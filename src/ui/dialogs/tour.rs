//! The guided lesson: a picture on the left, and its words on the right.

use egui::{Align, Button, Key, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::form::Form;
use crate::dungeon::{Direction, Pos};
use crate::editor::dialogs::{Field, TourDialog};
use crate::editor::{Command, DialogAction};
use crate::lesson::tour::{CHOICES, Scene, Task, Tour, TourAction};
use crate::ui::{canvas, theme, widgets};

/// The room around the dialog's contents, within the window.
const MARGIN: f32 = 42.0;
const FOOTER: f32 = 40.0;
const LARGEST: egui::Vec2 = vec2(1240.0, 680.0);
/// The width below which the footer has only what is needed to go on.
const ROOM_FOR_EXTRAS: f32 = 720.0;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &TourDialog) {
    let window = ui.ctx().content_rect().size() - vec2(MARGIN, MARGIN);
    let size = if dialog.is_presenting { window } else { (window - vec2(24.0, 24.0)).min(LARGEST) };
    let (whole, _) = ui.allocate_exact_size(size.max(vec2(200.0, 120.0)), Sense::hover());
    let (body, footer) = whole.split_top_bottom_at_y(whole.bottom() - FOOTER);
    let (picture, words) = body.split_left_right_at_fraction(0.52);
    let scene = dialog.tour.scene();
    let text_size = (words.width() / 26.0).min(body.height() / 27.0).max(12.5);

    let clicked = canvas::figure_ui(
        ui,
        picture.shrink2(vec2(12.0, 4.0)),
        &scene.figure,
        text_size,
        form.scene.colors,
    );
    let mut column = ui.new_child(UiBuilder::new().max_rect(words.shrink2(vec2(14.0, 8.0))));
    let area = ScrollArea::vertical().id_salt(dialog.tour.index()).auto_shrink(false);
    area.show(&mut column, |ui| words_ui(ui, form, &scene, text_size));
    footer_ui(ui, footer, form, dialog);

    if let Some(pos) = clicked {
        lead_to(form, &scene, pos);
    }
    take_keys(ui, form, dialog, scene.task);
}

fn send(form: &mut Form<'_, '_>, action: TourAction) {
    form.scene.send(DialogAction::Set(Field::Tour(action)));
}

/// Moves the knight onto a cell that is next to him, or back to the one that he came from.
fn lead_to(form: &mut Form<'_, '_>, scene: &Scene, pos: Pos) {
    let (Task::Walk(_), Some(&knight)) = (scene.task, scene.figure.entries.keys().next_back())
    else {
        return;
    };
    if let Some(way) = Direction::BOTH.into_iter().find(|&way| knight.step(way) == pos) {
        send(form, TourAction::Move(way));
    } else if scene.figure.entries.contains_key(&pos) {
        for _ in pos.moves()..knight.moves() {
            send(form, TourAction::TakeBack);
        }
    }
}

fn take_keys(ui: &Ui, form: &mut Form<'_, '_>, dialog: &TourDialog, task: Task) {
    let index = dialog.tour.index();
    let pressed = ui.input(|input| {
        let key = |event: &egui::Event| match *event {
            egui::Event::Key { key, pressed: true, .. } => Some(key),
            _ => None,
        };
        input.events.iter().filter_map(key).collect::<Vec<_>>()
    });
    for key in pressed {
        let action = match (key, task) {
            (Key::F11, _) => {
                form.scene.send(DialogAction::Set(Field::Presenting(!dialog.is_presenting)));
                continue;
            }
            (Key::ArrowRight, Task::Walk(_)) => TourAction::Move(Direction::Right),
            (Key::ArrowDown, Task::Walk(_)) => TourAction::Move(Direction::Down),
            (Key::ArrowLeft | Key::ArrowUp | Key::Backspace, Task::Walk(_)) => TourAction::TakeBack,
            (Key::Minus, Task::Walk(hp)) => TourAction::StartWith(hp - 1),
            (Key::Plus | Key::Equals, Task::Walk(hp)) => TourAction::StartWith(hp + 1),
            (Key::ArrowRight | Key::PageDown, _) => TourAction::GoTo(index + 1),
            (Key::ArrowLeft | Key::PageUp, _) => TourAction::GoTo(index.saturating_sub(1)),
            (Key::Home, _) => TourAction::GoTo(0),
            (Key::End, _) => TourAction::GoTo(Tour::LENGTH),
            _ => continue,
        };
        // An arrow would otherwise also move the keyboard to another button.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        send(form, action);
    }
}

fn words_ui(ui: &mut Ui, form: &mut Form<'_, '_>, scene: &Scene, size: f32) {
    let colors = form.scene.colors;
    ui.spacing_mut().item_spacing.y = size * 0.85;
    ui.label(RichText::new(scene.title).font(theme::bold(size * 1.55)));
    for paragraph in &scene.paragraphs {
        ui.label(RichText::new(paragraph).size(size).line_height(Some(size * 1.35)));
    }
    if let Some(code) = &scene.code {
        let code = RichText::new(code).monospace().size(size * 0.95).color(colors.warning.ink);
        widgets::well(ui, |ui| drop(ui.label(code)));
    }
    let button = |text: &str, width: f32| {
        widgets::centered(RichText::new(text).size(size * 0.9)).min_size(vec2(width, size * 2.0))
    };
    if let Task::Walk(hp) = scene.task {
        ui.horizontal_wrapped(|ui| {
            for (text, name, hp) in [("−", "Less HP", hp - 1), ("+", "More HP", hp + 1)] {
                if ui.add(button(text, size * 2.0)).accessible_name(name).clicked() {
                    send(form, TourAction::StartWith(hp));
                }
            }
            ui.label(RichText::new(format!(" He starts with {hp} HP ")).size(size));
            if ui.add(button("Start Again", 0.0)).clicked() {
                send(form, TourAction::StartWith(hp));
            }
        });
    }
    ui.label(RichText::new(&scene.point).font(theme::bold(size * 1.15)).color(colors.accent.ink));
    if scene.task == Task::Choose {
        ui.horizontal_wrapped(|ui| {
            for (choice, label) in CHOICES {
                if ui.add(button(label, 0.0)).clicked() {
                    send(form, TourAction::Choose(choice));
                }
            }
        });
    }
}

fn footer_ui(ui: &mut Ui, rect: Rect, form: &mut Form<'_, '_>, dialog: &TourDialog) {
    let (index, colors) = (dialog.tour.index(), form.scene.colors);
    let row = |ui: &mut Ui, layout| ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    let mut right = row(ui, Layout::right_to_left(Align::Max));
    let next = widgets::primary(if dialog.tour.is_at_end() { "Done" } else { "Next" }, colors);
    if right.add(next.min_size(vec2(88.0, 30.0))).clicked() {
        form.scene.send(DialogAction::Accept);
    }
    if right.add_enabled(index > 0, widgets::centered("Back").min_size(vec2(88.0, 30.0))).clicked()
    {
        send(form, TourAction::GoTo(index - 1));
    }
    let place = RichText::new(format!("{} of {}", index + 1, Tour::LENGTH)).weak();
    right.add_sized([64.0, 30.0], egui::Label::new(place));

    let mut left = row(ui, Layout::left_to_right(Align::Max));
    left.spacing_mut().interact_size.y = 30.0;
    if dialog.is_presenting {
        if left.button("Leave Full Screen").clicked() {
            form.scene.send(DialogAction::Dismiss);
        }
        return;
    }
    if left.button("Close").clicked() {
        form.scene.send(DialogAction::Dismiss);
    }
    if rect.width() >= ROOM_FOR_EXTRAS {
        let present = Button::new((widgets::icon(Icon::Presentation), "Present"));
        if left.add(present).accessible_name("Present").clicked() {
            form.scene.send(DialogAction::Set(Field::Presenting(true)));
        }
        form.scene.control(&mut left, Command::ExportTour, Button::new("Export as Slides…"));
    }
}
