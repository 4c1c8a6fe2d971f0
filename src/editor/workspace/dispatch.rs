//! Handing each action to the part that carries it out.

use std::path::PathBuf;

use super::{Closing, Dialog, Opening, Workspace};
use crate::dungeon::{Cell, Hp, Pos, Region};
use crate::editor::{
    Advance, Command, Detail, FileId, Level, Motion, OpenFile, Press, Scatter, Spot, Tool, Travel,
    Viewpoint,
};
use crate::storage::settings::WindowGeometry;

/// Something that the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Command),

    Press(Spot, Press),
    Drag(Spot),
    Release,
    Hover(Option<(Spot, Press)>),
    /// Escape: gives up the stroke, the typing or the selection.
    Cancel,
    Arrow(Motion, Travel),
    GoTo(Pos),
    Select(Region),

    Type(char),
    Backspace,
    /// Takes what was typed, and moves on.
    Commit(Advance),
    Paste(String),
    /// A paste was asked for and nothing came.
    ClipboardEmpty,

    SetBrush(Cell),
    /// As typed, so it may be past the limit.
    SetBrushValue(i64),
    SetBrushSize(usize),
    SetScatter(Scatter),
    SetStamp(usize),
    /// Puts the brush's value into a swatch.
    SetSwatch(usize),
    SetSurvivalHp(Option<Hp>),
    SetDetail(Detail),
    /// What is typed next is a new undo step.
    LeaveField,
    SetPackDetail(Detail),
    /// Edits the kind of this value, or gives it one.
    EditKind(Cell),
    ShowLevel(usize),
    MoveLevel {
        from: usize,
        to: usize,
    },
    SetViewpoint(Option<Viewpoint>),
    SetWindow(WindowGeometry),

    Seek(u64),
    SetSpeed(f64),
    /// Seconds have gone by while the lesson was playing.
    Elapse(f64),

    Open(Opening),
    ShowTab(FileId),
    CloseTab(FileId),
    /// To this place among the tabs.
    MoveTab(FileId, usize),

    /// The showing dialog's fields have changed.
    EditDialog(Box<Dialog>),
    /// One of the items that it lists.
    Choose(usize),
    /// Its main button.
    Accept,
    /// Its second button, such as "Don't Save".
    Alternative,
    Dismiss,
    DiscardRecovery(PathBuf),
    StopWaiting,
    TypePathInstead,
    Reload,
    KeepMine,
}

impl Workspace {
    pub fn apply(&mut self, action: Action) {
        use Action::*;
        if self.has_quit() {
            return;
        }
        self.follow_run();
        if matches!(
            action,
            Run(_) | Press(..) | Type(_) | Arrow(..) | Cancel | Accept | ShowTab(_) | ShowLevel(_)
        ) {
            self.notice = None;
        }
        if matches!(action, EditKind(_) | GoTo(_) | Select(_) | Paste(_) | SetDetail(_) | Reload) {
            self.with_level(Level::finish_input);
        }
        match action {
            Run(command) => self.run(command),
            Press(spot, press) => {
                self.with_level(|level| level.prepare_for_press(spot, press));
                self.with_tools(|level, tools| level.click(spot, press, tools));
            }
            Drag(spot) => self.with_tools(|level, tools| level.drag(spot, tools)),
            Release => self.with_level(Level::release_pointer),
            Hover(hover) => self.with_level(|level| level.hover = hover),
            Cancel => {
                if !self.with_level(Level::cancel) {
                    self.wants_to_present = false;
                    self.run(Command::CloseCheck);
                    self.run(Command::EndPlaytest);
                }
            }
            Arrow(motion, travel) => {
                self.with_tools(|level, tools| level.arrow(motion, travel, tools))
            }
            GoTo(pos) => self.with_level(|level| level.go_to_cell(pos)),
            Select(region) => self.with_level(|level| level.select(region)),

            Type(c) => self.with_level(|level| level.type_char(c)),
            Backspace => self.with_level(Level::backspace),
            Commit(advance) => self.with_level(|level| level.commit_and_advance(advance)),
            Paste(text) => self.paste(text),
            ClipboardEmpty => self.warn("there is no text on the clipboard"),

            SetBrush(cell) => self.tools.set_brush(cell),
            SetBrushValue(value) => {
                self.tools.set_brush(Cell::clamped(value));
                if let Err(cause) = Cell::new(value) {
                    self.warn(format_args!("{value} is {cause}"));
                }
            }
            SetBrushSize(size) => self.tools.set_size(size),
            SetScatter(scatter) => self.tools.scatter = scatter,
            SetStamp(index) => (self.tools.stamp, self.tools.tool) = (index, Tool::Stamp),
            SetSwatch(index) => {
                if let Some(value) = self.tools.brush.value() {
                    self.change_settings(|settings| settings.swatches[index] = value);
                }
            }
            SetSurvivalHp(hp) => self.with_level(|level| level.survival_hp = hp),
            SetDetail(detail) => self.with_level(|level| level.set_detail(detail)),
            SetPackDetail(detail) => self.with_file(|file| file.set_pack_detail(detail)),
            EditKind(cell) => self.ask_about_kind(cell),
            ShowLevel(index) => {
                self.dialogs.pop_if(|dialog| *dialog == Dialog::Overview);
                self.with_file(|file| file.show_level(index));
            }
            MoveLevel { from, to } => self.with_file(|file| file.move_level(from, to)),
            LeaveField => self.with_file(OpenFile::leave_field),
            SetViewpoint(viewpoint) => self.with_level(|level| level.viewpoint = viewpoint),
            SetWindow(window) => self.settings.window = Some(window),

            Seek(step) => self.with_lesson(|lesson| lesson.go_to(step)),
            SetSpeed(speed) => self.with_lesson(|lesson| lesson.speed = speed),
            Elapse(seconds) => self.with_lesson(|lesson| lesson.elapse(seconds)),

            Open(opening) => self.open(opening),
            ShowTab(file) => self.tabs.show(file),
            CloseTab(file) => self.close(Closing::Tab(file)),
            MoveTab(file, index) => self.tabs.reorder(file, index),

            EditDialog(edited) => self.edit_dialog(*edited),
            Choose(index) => self.choose(index),
            Accept => self.accept(),
            Alternative => self.take_alternative(),
            Dismiss => self.dismiss(),
            DiscardRecovery(path) => self.discard_recovery(&path),
            StopWaiting => self.stop_waiting(),
            TypePathInstead => self.type_path_instead(),
            Reload => self.tabs.reload(&self.host),
            KeepMine => self.with_file(OpenFile::keep_mine),
        }
        self.poll();
    }
}
