//! The modal dialogs. The editor holds what each asks, and this draws it.

mod about;
mod choices;
mod compare;
mod curve;
mod fit;
mod forecast;
mod form;
mod gallery;
mod generate;
mod grades;
mod kind;
mod maximum;
mod number;
mod overview;
mod position;
mod preview;
mod puzzle;
mod questions;
mod replace;
mod reshape;
mod results;
mod search;
mod shortcuts;
mod tiles;
mod tour;

use std::mem::{Discriminant, discriminant};

use egui::{Align2, Color32, Context, Frame, Id, Key, Modal, Stroke, Ui};

use super::scene::Scene;
use crate::editor::{Action, Dialog, DialogAction, Workspace};
use form::{Form, FormState};
use position::DialogPosition;

/// The sort of a dialog, and for a question its title too, which tell it from the one before.
type Identity = (Discriminant<Dialog>, Option<String>);

/// What the window keeps about the dialog that is showing.
#[derive(Default)]
pub struct DialogWindow {
    showing: Option<Identity>,
    state: FormState,
    position: DialogPosition,
    /// The editor's dialog when the last frame ended.
    asked: Option<Identity>,
}

fn identity(dialog: &Dialog) -> Identity {
    let title = if let Dialog::Question(it) = dialog { Some(it.title.clone()) } else { None };
    (discriminant(dialog), title)
}

impl DialogWindow {
    /// Whether a dialog has opened or closed since this was last called.
    pub fn have_changed(&mut self, workspace: &Workspace) -> bool {
        let before = self.asked.take();
        self.asked = workspace.dialog().map(identity);
        self.asked != before
    }

    pub fn ui(&mut self, ctx: &Context, scene: &mut Scene<'_>) {
        let (workspace, colors) = (scene.workspace, scene.colors);
        let wait = workspace.wait().filter(|wait| !wait.is_brief());
        let dialog = if wait.is_none() { workspace.dialog() } else { None };
        let kind = dialog.map(identity);
        if kind != self.showing {
            self.showing.clone_from(&kind);
            self.state = FormState::default();
            self.position = DialogPosition::default();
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
        let top = match dialog {
            Some(Dialog::Search(_)) => Some(ctx.content_rect().height() / 8.0),
            _ => self.position.top(),
        };
        if let Some(top) = top {
            modal = modal.area(Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, top]));
        }
        let shown = modal.show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            let mut form = Form { scene, state: &mut self.state, is_valid: true };
            match (dialog, &wait) {
                (Some(dialog), _) => dialog_ui(ui, &mut form, dialog),
                (None, Some(wait)) => {
                    draw(ui, NARROW, |ui| questions::wait_ui(ui, &mut form, wait))
                }
                (None, None) => {}
            }
            form.is_valid
        });
        self.position = self.position.next(ctx, shown.response.rect);
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            scene.send(if wait.is_some() {
                Action::StopWaiting
            } else {
                DialogAction::Dismiss.into()
            });
        } else if enter_accepts
            && shown.inner
            && dialog.is_some()
            && ctx.input(|input| input.key_pressed(Key::Enter))
        {
            scene.send(DialogAction::Accept);
        }
    }
}

const NARROW: f32 = 440.0;
const MEDIUM: f32 = 560.0;
const WIDE: f32 = 760.0;

/// Draws a dialog at its width, or as wide as the window allows.
fn draw(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.set_width(width.min(ui.ctx().content_rect().width() - 60.0));
    contents(ui);
}

fn dialog_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &Dialog) {
    match dialog {
        Dialog::About(_) => draw(ui, MEDIUM, |ui| about::about_ui(ui, form)),
        Dialog::Adjust(it) => draw(ui, NARROW, |ui| reshape::adjust_ui(ui, form, it)),
        Dialog::Compare(it) => draw(ui, 1100.0, |ui| compare::ui(ui, form, it)),
        Dialog::Fit(it) => draw(ui, 900.0, |ui| fit::ui(ui, form, it)),
        Dialog::Gallery(_) => draw(ui, WIDE, |ui| gallery::ui(ui, form)),
        Dialog::Generate(it) => draw(ui, MEDIUM, |ui| generate::generate_ui(ui, form, it)),
        Dialog::GoTo(it) => draw(ui, NARROW, |ui| reshape::go_to_ui(ui, form, it.pos)),
        Dialog::Grades(_) => draw(ui, WIDE, |ui| grades::ui(ui, form)),
        Dialog::Kind(it) => draw(ui, 480.0, |ui| kind::ui(ui, form, it)),
        Dialog::Maximum(it) => draw(ui, 480.0, |ui| maximum::ui(ui, form, it)),
        Dialog::New(it) => draw(ui, NARROW, |ui| reshape::new_ui(ui, form, it)),
        Dialog::Overhang(it) => draw(ui, NARROW, |ui| reshape::overhang_ui(ui, form, &it.block)),
        Dialog::Overview(_) => draw(ui, 860.0, |ui| overview::ui(ui, form)),
        Dialog::Path(it) => draw(ui, NARROW, |ui| questions::path_ui(ui, form, it)),
        Dialog::Puzzle(it) => draw(ui, NARROW, |ui| puzzle::export_puzzle_ui(ui, form, it)),
        Dialog::Question(it) => draw(ui, NARROW, |ui| questions::question_ui(ui, form, it)),
        Dialog::Readings(it) => {
            draw(ui, MEDIUM, |ui| choices::readings_ui(ui, form, &it.loaded.readings, it.chosen))
        }
        Dialog::Recover(it) => draw(ui, NARROW, |ui| choices::recover_ui(ui, form, &it.work)),
        Dialog::Rename(it) => draw(ui, NARROW, |ui| overview::rename_ui(ui, form, it)),
        Dialog::Replace(it) => draw(ui, MEDIUM, |ui| replace::ui(ui, form, it)),
        Dialog::Resize(it) => draw(ui, NARROW, |ui| reshape::resize_ui(ui, form, it)),
        Dialog::Results(it) => draw(ui, NARROW, |ui| results::ui(ui, form, it)),
        Dialog::Search(it) => draw(ui, NARROW, |ui| search::ui(ui, form, it)),
        Dialog::Shortcuts(it) => draw(ui, 1040.0, |ui| shortcuts::ui(ui, form, it)),
        Dialog::Tables(it) => {
            draw(ui, MEDIUM, |ui| choices::tables_ui(ui, form, &it.sheets, it.chosen))
        }
        Dialog::Tiles(it) => draw(ui, MEDIUM, |ui| tiles::ui(ui, form, it)),
        Dialog::Tour(it) => tour::ui(ui, form, it),
        Dialog::Unsaved(it) => draw(ui, NARROW, |ui| questions::unsaved_ui(ui, form, it)),
    }
}
