//! The modal dialogs. The editor holds what each asks, and this draws it.

mod about;
mod choices;
mod compare;
mod form;
mod gallery;
mod generate;
mod kinds;
mod number;
mod overview;
mod preview;
mod puzzle;
mod questions;
mod reshape;
mod search;
mod tiles;
mod tune;

use std::mem::{Discriminant, discriminant};

use egui::{Color32, Context, Frame, Id, Key, Modal, Stroke};

use super::scene::Scene;
use crate::editor::{Action, Dialog, Workspace};
use form::{Form, FormState};

#[derive(Default)]
pub struct Dialogs {
    showing: Option<Discriminant<Dialog>>,
    state: FormState,
    /// The editor's dialog when the last frame ended.
    asked: Option<Discriminant<Dialog>>,
}

fn width(dialog: Option<&Dialog>) -> f32 {
    match dialog {
        Some(Dialog::Compare(_)) => 1100.0,
        Some(Dialog::Kind(_) | Dialog::ReplaceValue(_)) => 480.0,
        Some(Dialog::Overview | Dialog::Gallery | Dialog::Shortcuts | Dialog::Tune(_)) => 760.0,
        Some(
            Dialog::Generate(_)
            | Dialog::About
            | Dialog::Tiles(_)
            | Dialog::Readings { .. }
            | Dialog::Tables { .. },
        ) => 560.0,
        _ => 440.0,
    }
}

impl Dialogs {
    /// Whether a dialog has opened or closed since this was last called.
    pub fn have_changed(&mut self, workspace: &Workspace) -> bool {
        let asked = workspace.dialogs.last().map(discriminant);
        std::mem::replace(&mut self.asked, asked) != asked
    }

    pub fn ui(&mut self, ctx: &Context, scene: &mut Scene<'_>) {
        let (workspace, colors) = (scene.workspace, scene.colors);
        let wait = workspace.wait().filter(|wait| !wait.is_brief());
        let dialog = workspace.dialogs.last().filter(|_| wait.is_none());
        let kind = dialog.map(discriminant);
        if kind != self.showing {
            self.showing = kind;
            self.state = FormState::default();
        }
        if wait.is_none() && dialog.is_none() {
            return;
        }
        // On a button, Enter presses that button.
        let enter_accepts =
            ctx.text_edit_focused() || ctx.memory(|memory| memory.focused().is_none());
        let frame = Frame::new()
            .fill(colors.panel)
            .stroke(Stroke::new(1.0, colors.control_hovered))
            .corner_radius(10)
            .inner_margin(20);
        let id = Id::unique(("dialog", kind));
        let mut modal = Modal::new(id).frame(frame).backdrop_color(Color32::from_black_alpha(130));
        if matches!(dialog, Some(Dialog::Search { .. })) {
            // It stays put while the list under it shrinks.
            modal = modal.area(
                Modal::default_area(id)
                    .anchor(egui::Align2::CENTER_TOP, [0.0, ctx.content_rect().height() / 8.0]),
            );
        }
        let shown = modal.show(ctx, |ui| {
            ui.set_width(width(dialog).min(ctx.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            let mut form = Form { scene, state: &mut self.state, is_valid: true };
            match (dialog, &wait) {
                (Some(dialog), _) => dialog_ui(ui, &mut form, dialog),
                (None, Some(wait)) => questions::wait_ui(ui, &mut form, wait),
                (None, None) => {}
            }
            form.is_valid
        });
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            scene.send(if wait.is_some() { Action::StopWaiting } else { Action::Dismiss });
        } else if enter_accepts
            && shown.inner
            && dialog.is_some()
            && ctx.input(|input| input.key_pressed(Key::Enter))
        {
            scene.send(Action::Accept);
        }
    }
}

fn dialog_ui(ui: &mut egui::Ui, form: &mut Form<'_, '_>, dialog: &Dialog) {
    match dialog {
        &Dialog::New(size) => reshape::new_ui(ui, form, size),
        &Dialog::Resize(size, anchor) => reshape::resize_ui(ui, form, size, anchor),
        &Dialog::Adjust(how, amount) => reshape::adjust_ui(ui, form, how, amount),
        Dialog::Overhang(overhang) => reshape::overhang_ui(ui, form, overhang),
        Dialog::Tune(tuning) => tune::ui(ui, form, tuning.clone()),
        &Dialog::GoTo(pos) => reshape::go_to_ui(ui, form, pos),
        Dialog::Generate(asked) => generate::generate_ui(ui, form, asked.clone()),
        Dialog::ExportPuzzle(puzzle) => puzzle::export_puzzle_ui(ui, form, puzzle.clone()),
        Dialog::Readings { readings, chosen, .. } => {
            choices::readings_ui(ui, form, readings, *chosen)
        }
        Dialog::Tables { sheets, chosen } => choices::tables_ui(ui, form, sheets, *chosen),
        Dialog::Tiles(asked) => tiles::ui(ui, form, asked.clone()),
        Dialog::WouldLose { path, losses, .. } => questions::would_lose_ui(ui, form, path, losses),
        Dialog::PastedDungeon(_) => questions::pasted_dungeon_ui(ui, form),
        Dialog::Recover => choices::recover_ui(ui, form),
        Dialog::Overview => overview::ui(ui, form),
        Dialog::RenameLevel(title) => overview::rename_ui(ui, form, title.clone()),
        &Dialog::Compare(sides) => compare::ui(ui, form, sides),
        Dialog::Kind(asked) => kinds::kind_ui(ui, form, asked.clone()),
        &Dialog::ReplaceValue(asked) => kinds::replace_ui(ui, form, asked),
        Dialog::Merge(merge) => kinds::merge_ui(ui, form, merge),
        Dialog::Gallery => gallery::ui(ui, form),
        Dialog::Search { query, chosen } => search::ui(ui, form, query, *chosen),
        Dialog::Shortcuts => about::shortcuts_ui(ui, form),
        Dialog::About => about::about_ui(ui, form),
        &Dialog::Spoiler(mode) => questions::spoiler_ui(ui, form, mode),
        &Dialog::Unsaved(closing) => questions::unsaved_ui(ui, form, closing),
        Dialog::Path { pick, text } => questions::path_ui(ui, form, pick, text),
        Dialog::Replace(path, _) => questions::replace_ui(ui, form, path),
        Dialog::Newer(path, _) => questions::newer_ui(ui, form, path),
        Dialog::WriteFailed { message, .. } => questions::write_failed_ui(ui, form, message),
        Dialog::Problem { title, message } => questions::problem_ui(ui, form, title, message),
    }
}
