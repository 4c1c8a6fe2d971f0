//! Dialogs that offer a list: readings of an input, and work to recover.

use std::time::SystemTime;

use egui::{Align, Atom, Button, Key, Layout, Ui, vec2};

use super::form::{Buttons, Form};
use crate::editor::dialogs::Field;
use crate::editor::{Action, DialogAction, Opening};
use crate::format::Reading;
use crate::format::text::Sheet;
use crate::phrasing::{count, excerpt};
use crate::render::{Scale, ValuesLayer};
use crate::storage::recovery::Abandoned;
use crate::ui::canvas::paint_thumbnail;
use crate::ui::widgets;

/// A list that up and down move through. Each summary comes with its index among the readings.
fn list_ui(ui: &mut Ui, form: &mut Form<'_, '_>, summaries: &[(usize, String)], chosen: usize) {
    let place = summaries.iter().position(|&(index, _)| index == chosen).unwrap_or(0);
    let moved = summaries[super::search::move_choice(ui, place, summaries.len())].0;
    if moved != chosen {
        form.scene.send(DialogAction::Set(Field::Choice(moved)));
    }
    egui::ScrollArea::vertical().id_salt("list").max_height(170.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (number, &(index, ref summary)) in (1..).zip(summaries) {
            let button = Button::selectable(
                index == chosen,
                (format!("Reading {number}: {summary}"), Atom::grow()),
            );
            let response = ui.add(button.wrap().min_size(vec2(ui.available_width(), 28.0)));
            if index == moved && moved != chosen {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                form.scene.send(DialogAction::Set(Field::Choice(index)));
                if response.double_clicked() || ui.input(|input| input.key_pressed(Key::Enter)) {
                    form.scene.send(DialogAction::Accept);
                }
            }
        }
    });
}

pub fn readings_ui(ui: &mut Ui, form: &mut Form<'_, '_>, readings: &[Reading], chosen: usize) {
    form.show(
        ui,
        "This can be read in more than one way",
        Buttons::Accept("Use This Reading"),
        |ui, form| {
            let mut summaries: Vec<_> =
                readings.iter().map(|it| it.summary.clone()).enumerate().collect();
            summaries.sort_by_key(|&(index, _)| !readings[index].is_likeliest);
            list_ui(ui, form, &summaries, chosen);
            let colors = form.scene.colors;
            let frame = super::preview::frame(ui, colors, 220.0);
            paint_thumbnail(
                ui,
                frame.shrink(10.0),
                &ValuesLayer::new(&readings[chosen].dungeon.grid, colors.palette, Scale::Linear),
                None,
                colors,
            );
        },
    );
}

pub fn tables_ui(ui: &mut Ui, form: &mut Form<'_, '_>, sheets: &[Sheet], chosen: usize) {
    form.show(ui, "Which table is yours?", Buttons::Accept("Check This Table"), |ui, form| {
        list_ui(
            ui,
            form,
            &sheets.iter().map(Sheet::summary).enumerate().collect::<Vec<_>>(),
            chosen,
        );
        widgets::well(ui, |ui| {
            ui.add(
                egui::Label::new(egui::RichText::new(sheets[chosen].corner()).monospace())
                    .truncate(),
            );
        });
    });
}

fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "less than a minute ago".into(),
        minutes @ ..120 => format!("{} ago", count(minutes, "minute")),
        minutes @ ..2880 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}

pub fn recover_ui(ui: &mut Ui, form: &mut Form<'_, '_>, abandoned: &[Abandoned]) {
    form.body(ui, "Recover unsaved work", |ui, form| {
        ui.weak(
            "Dungeon Lab ended before these were saved. Each is kept until you save or discard it.",
        );
        for work in abandoned {
            let name = excerpt(&work.note.name, 60);
            widgets::well(ui, |ui| {
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 38.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        if abandoned.len() > 1
                            && ui
                                .button("Recover")
                                .accessible_name(format!("Recover {name}"))
                                .clicked()
                        {
                            form.scene.send(Opening::Abandoned(Box::new(work.clone())));
                        }
                        if ui.button("Discard").accessible_name(format!("Discard {name}")).clicked()
                        {
                            form.scene.send(Action::DiscardRecovery(work.path.clone()));
                        }
                        ui.with_layout(Layout::top_down(Align::Min), |ui| {
                            ui.spacing_mut().item_spacing.y = 2.0;
                            ui.add(egui::Label::new(&name).truncate());
                            ui.label(
                                egui::RichText::new(format!("Edited {}", ago(work.written)))
                                    .small()
                                    .weak(),
                            );
                        });
                    },
                );
            });
        }
    });
    let all = if abandoned.len() > 1 { "Recover All" } else { "Recover" };
    form.buttons(ui, [(all, DialogAction::Accept.into()), ("Later", DialogAction::Dismiss.into())]);
}
