//! Handing each action and command to the part of the editor that carries it out.

use std::mem::discriminant;

use super::gesture::MOVE;
use super::stroke::Ink;
use super::{
    Action, Adjustment, Command, Dialog, Editor, Field, Intent, Mode, ModeKind, Pick, Purpose,
    PuzzleForm, Travel, WindowRequest, Write,
};
use crate::authoring::Recipe;
use crate::built_in;
use crate::dungeon::{Anchor, Cell, Hp, Size};
use crate::export::Look;
use crate::format::Format;
use crate::render::Scale;

impl Editor {
    pub fn apply(&mut self, action: Action) {
        if matches!(
            action,
            Action::Run(_)
                | Action::Press(..)
                | Action::Type(_)
                | Action::Arrow(..)
                | Action::Cancel
                | Action::Accept
        ) {
            self.notice = None;
        }
        match action {
            Action::Run(command) => self.run(command),
            Action::Press(spot, press) => {
                self.finish_input();
                match &mut self.mode {
                    Mode::Design => self.press(spot, press),
                    Mode::Inspect(_) => {
                        self.cursor = spot.inside(self.grid().size()).unwrap_or(self.cursor)
                    }
                    Mode::Play(game) => game.click(spot, &self.document),
                }
            }
            Action::Drag(spot) => self.drag(spot),
            Action::Release => self.release_pointer(),
            Action::Hover(hover) => self.hover = hover,
            Action::Cancel => self.cancel(),
            Action::Arrow(by, travel) => {
                self.commit_typing();
                match &mut self.mode {
                    Mode::Play(game) => game.arrow(by, &self.document),
                    _ if self.typing.is_some() => {}
                    _ => self.arrow(by, travel),
                }
            }
            Action::Select(region) => {
                self.finish_input();
                self.cursor = region.first();
                self.selection = Some(region).filter(|_| self.mode_kind() == ModeKind::Design);
            }

            Action::Type(c) => self.type_char(c),
            Action::Backspace => {
                if let Some(text) = &mut self.typing {
                    text.pop();
                }
            }
            Action::Commit(by) => {
                self.commit_typing();
                if self.typing.is_none()
                    && !self.is_quizzing()
                    && self.mode_kind() != ModeKind::Play
                {
                    self.arrow(by, Travel::Cursor);
                }
            }
            Action::Paste(text) => {
                self.finish_input();
                match self.mode {
                    Mode::Design => self.read_text(text, Purpose::Paste),
                    Mode::Inspect(_) => {
                        self.read_table("the clipboard".into(), || Ok(text.into_bytes()))
                    }
                    Mode::Play(_) => {}
                }
            }
            Action::PasteAsNew(text) => self.begin(Intent::FromText(text)),
            Action::ClipboardEmpty => self.warn("there is no text on the clipboard"),

            Action::SetBrush(cell) => self.tools.brush = cell,
            Action::SetBrushValue(value) => {
                self.tools.brush = Cell::clamped(value);
                if let Err(cause) = Cell::new(value) {
                    self.warn(format_args!("{value} is {cause}"));
                }
            }
            Action::SetBrushSize(size) => self.tools.set_size(size),
            Action::SetSwatch(index) => {
                if let Some(value) = self.tools.brush.value() {
                    self.change_settings(|settings| settings.swatches[index] = value);
                }
            }
            Action::SetSurvivalHp(hp) => self.survival_hp = hp,
            Action::SetDetails(field, details) => {
                self.finish_input();
                let label = match field {
                    Field::Title => "Title",
                    Field::Author => "Author",
                    Field::Notes => "Notes",
                    Field::Puzzle => "Puzzle",
                    Field::StartHp => "Start HP",
                };
                self.document.edit_details(label, *details);
            }
            Action::LeaveField => {
                self.document.checkpoint();
            }
            Action::SetWindow(window) => self.settings.window = Some(window),

            Action::Seek(step) => self.with_lesson(|lesson| lesson.go_to(step)),
            Action::SetSpeed(speed) => self.with_lesson(|lesson| lesson.speed = speed),
            Action::Elapse(seconds) => self.with_lesson(|lesson| lesson.elapse(seconds)),

            Action::Begin(intent) => self.begin(intent),
            Action::EditDialog(edited) => {
                if let Some(dialog) = self
                    .dialogs
                    .last_mut()
                    .filter(|dialog| discriminant(*dialog) == discriminant(&*edited))
                {
                    *dialog = *edited;
                }
            }
            Action::Choose(index) => {
                if let Some(
                    Dialog::Readings { chosen, .. }
                    | Dialog::Tables { chosen, .. }
                    | Dialog::Search { chosen, .. },
                ) = self.dialogs.last_mut()
                {
                    *chosen = index;
                }
            }
            Action::Accept => self.accept(),
            Action::Alternative => self.take_alternative(),
            Action::Dismiss => {
                self.dialogs.pop();
            }
            Action::DiscardRecovery(path) => self.discard_recovery(&path),
            Action::StopWaiting => self.files.stop_waiting(),
            Action::TypePathInstead => self.type_path_instead(),
            Action::Reload => self.reload(),
            Action::KeepMine => self.files.conflict = None,
        }
        self.poll_files();
        self.note_win();
    }

    fn cancel(&mut self) {
        if self.gesture.is_some() {
            self.cancel_gesture();
        } else if self.typing.take().is_none() && self.selection.take().is_none() {
            self.run(Command::CloseCheck);
            self.run(Command::EndPlaytest);
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        if !self.can_run(command) {
            return;
        }
        // These leave a stroke open, or end it in their own way.
        match command {
            Command::Undo if self.gesture.is_some() => return self.cancel_gesture(),
            Command::Undo if self.typing.take().is_some() => return,
            Command::UseTool | Command::BrushSmaller | Command::BrushLarger | Command::Zoom(_) => {}
            _ => self.finish_input(),
        }
        let (size, answer) = (self.grid().size(), self.document.answer().hp());
        match command {
            Command::New => self.begin(Intent::New),
            Command::NewFromClipboard => self.requests.push(WindowRequest::PasteAsNew),
            Command::Open => self.begin(Intent::Browse),
            Command::Example(index) => self.begin(Intent::BuiltIn(&built_in::EXAMPLES[index])),
            Command::Gallery => self.dialogs.push(Dialog::Gallery),
            Command::Recover => {
                if !self.offer_recovery() {
                    self.inform("There is no unsaved work to recover");
                }
            }
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_where_to(Write::Save { then: None }),
            Command::Export(format) => self.export(format),
            Command::ExportPuzzle => {
                let granted = self.document.dungeon().details.start_hp.zip(answer);
                let spare_hp =
                    granted.map_or(0, |(start, minimum)| (start.get() - minimum.get()).max(0));
                self.dialogs
                    .push(Dialog::ExportPuzzle(PuzzleForm { spare_hp, format: Format::Json }));
            }
            Command::Quit => self.begin(Intent::Quit),

            Command::Undo if self.mode_kind() == ModeKind::Play => self.run(Command::MoveBack),
            Command::Undo => {
                // The cells go back, and others would be left selected in their place.
                self.selection.take_if(|_| self.document.history().undo_label() == Some(MOVE));
                self.document.undo();
            }
            Command::Redo => self.document.redo(),
            Command::Cut => {
                self.copy();
                self.apply_ink("Cut", self.selection_or_cursor(), Ink::Set(Cell::ZERO));
            }
            Command::Copy => self.copy(),
            Command::Paste | Command::CheckPasted => self.requests.push(WindowRequest::Paste),
            Command::CopyDungeon(language) => {
                self.copy_text(language.dungeon(self.grid()), command)
            }
            Command::CopyTable(language) => {
                self.copy_text(language.table(self.document.table()), command)
            }
            Command::SelectAll => self.selection = Some(size.region()),
            Command::EditCell => self.typing = Some(self.grid()[self.cursor].to_string()),
            Command::ToggleWall => self.toggle_wall(),
            Command::Clear => {
                self.apply_ink("Clear", self.selection_or_cursor(), Ink::Set(Cell::ZERO))
            }
            Command::FillSelection => {
                self.apply_ink("Fill", self.selection_or_cursor(), Ink::Set(self.tools.brush))
            }
            Command::Adjust(how) => self
                .dialogs
                .push(Dialog::Adjust(how, if how == Adjustment::Add { -1 } else { 150 })),
            Command::Flip(axis) => self.flip(axis),
            Command::Transpose => self.transpose(),
            Command::Crop => self.crop(),

            Command::Tool(tool) => self.tools.tool = tool,
            Command::UseTool => self.use_tool_at_cursor(),
            Command::BrushSmaller => self.tools.set_size(self.tools.size - self.tools.size_step()),
            Command::BrushLarger => self.tools.set_size(self.tools.size + self.tools.size_step()),

            Command::Resize => self.dialogs.push(Dialog::Resize(size, Anchor::default())),
            Command::Insert(axis, side) => self.insert_lines(axis, side),
            Command::Remove(axis) => self.remove_lines(axis),
            Command::Tune => self.dialogs.push(Dialog::Tune(answer.unwrap_or(Hp::MIN))),
            Command::Generate => self.dialogs.push(Dialog::Generate(first_recipe(size))),
            Command::Playtest => self.enter(ModeKind::Play),
            Command::NextPuzzle => {
                if let Some(puzzle) = self.next_puzzle() {
                    self.begin(Intent::BuiltIn(puzzle));
                }
            }
            Command::EndPlaytest => self.enter(ModeKind::Design),

            Command::Mode(mode) if mode == self.mode_kind() => {}
            Command::Mode(mode) if self.files.source.is_sealed => {
                self.dialogs.push(Dialog::Spoiler(mode))
            }
            Command::Mode(mode) => self.enter(mode),
            Command::View(view) => self.change_settings(|settings| settings.view = view),
            Command::ToggleRoute => self.change_settings(|settings| settings.shows_route ^= true),
            Command::ToggleLogScale => self.change_settings(|settings| {
                settings.scale =
                    if settings.scale == Scale::Log { Scale::Linear } else { Scale::Log };
            }),
            Command::Zoom(zoom) => self.requests.push(WindowRequest::Zoom(zoom)),
            Command::Theme(theme) => self.change_settings(|settings| settings.theme = theme),
            Command::InterfaceScale(percent) => {
                self.change_settings(|settings| settings.interface_percent = percent)
            }
            Command::SwitchFocus => self.requests.push(WindowRequest::SwitchFocus),

            Command::CheckFile => self.pick(Pick::Table),
            Command::Method(_)
            | Command::FirstStep
            | Command::StepBack
            | Command::PlayPause
            | Command::StepForward
            | Command::LastStep
            | Command::ToggleQuiz
            | Command::CloseCheck => self.run_in_lesson(command),
            Command::MoveBack
            | Command::Restart
            | Command::Hint
            | Command::ShowFatalMove
            | Command::GiveUp => {
                if let Mode::Play(game) = &mut self.mode {
                    game.run_command(command, &self.document);
                }
            }

            Command::Search => {
                self.dialogs.push(Dialog::Search { query: String::new(), chosen: 0 })
            }
            Command::Shortcuts => self.dialogs.push(Dialog::Shortcuts),
            Command::About => self.dialogs.push(Dialog::About),
        }
    }

    fn copy_text(&mut self, text: String, command: Command) {
        self.requests.push(WindowRequest::Copy(text));
        self.inform(format!("Copied as {}", command.label()));
    }

    /// A picture shows what the canvas does.
    fn export(&mut self, format: Format) {
        let settings = &self.settings;
        let look = Look {
            view: settings.view,
            scale: settings.scale,
            shows_route: settings.shows_route,
            hp: self.survival_hp,
        };
        let dungeon = self.document.dungeon();
        let look = if dungeon.details.puzzle { Look::usual_for(dungeon) } else { look };
        self.ask_where_to(Write::Export { dungeon: Box::new(dungeon.clone()), format, look });
    }
}

fn first_recipe(size: Size) -> Recipe {
    let has_room = size.rows().min(size.columns()) >= 3;
    Recipe {
        size,
        hp: Hp::clamped(15),
        wall_percent: if has_room { 10 } else { 0 },
        seed: 1,
        unique: has_room,
        tricky: has_room,
    }
}
