//! Setting the maximum HP. Each level's answer follows the number.

use egui::{Label, RichText, Ui};

use super::forecast;
use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::dungeon::Hp;
use crate::editor::dialogs::{Field, MaximumDialog};
use crate::phrasing::count;
use crate::ui::widgets;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &MaximumDialog) {
    let (file, mut maximum) = (form.scene.workspace.file(), dialog.maximum);
    let falls_back = !maximum.is_for_pack && file.pack().is_some_and(|pack| pack.max_hp.is_some());
    let buttons = match dialog.old(file) {
        None => Buttons::Accept("Apply"),
        Some(_) if falls_back => Buttons::Either("Apply", "Use the Pack's"),
        Some(_) => Buttons::Either("Apply", "No Maximum"),
    };
    form.show(ui, "Maximum HP", buttons, |ui, form| {
        ui.label("The knight's HP never rises above it, so a potion can be wasted.");
        let mut hp = maximum.hp.get();
        let span = 1..=dialog.first.get().saturating_mul(2).max(40);
        form.dragged_number(ui, "Maximum", &mut hp, Hp::MIN.get()..=Hp::MAX.get(), span);
        maximum.hp = Hp::clamped(hp.into());
        if file.pack().is_some() {
            widgets::field(ui, "For", LABEL_WIDTH, |ui| {
                let choices_ui = |ui: &mut Ui| {
                    ui.radio_value(&mut maximum.is_for_pack, true, "The whole pack");
                    ui.radio_value(&mut maximum.is_for_pack, false, "This level");
                };
                ui.horizontal(choices_ui).response
            });
        }
        forecast::answers_ui(ui, form, &dialog.forecasts);
        ui.add(Label::new(remark(form, dialog)).truncate());
    });
    form.set(Field::Maximum, &dialog.maximum, maximum);
}

/// The levels that it would break, or else those that it doesn't reach. It always takes a line.
fn remark(form: &Form<'_, '_>, dialog: &MaximumDialog) -> RichText {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let forecasts = dialog.forecasts.ready().into_iter().flatten();
    let broken = forecasts.filter(|it| it.before.hp().is_some() && it.after.hp().is_none()).count();
    let details = file.levels().iter().map(|level| level.document().details());
    let apart = details.filter(|details| details.max_hp.is_some()).count();
    if broken > 0 {
        RichText::new(format!("It leaves {} with no route.", count(broken, "level")))
            .color(colors.warning.ink)
    } else if dialog.maximum.is_for_pack && apart > 0 {
        RichText::new(format!("It leaves out {} with a maximum already.", count(apart, "level")))
            .weak()
    } else {
        RichText::new(" ")
    }
}
