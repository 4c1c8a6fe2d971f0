//! The order of a frame: take the input, bring the editor up to date, draw, apply what was clicked.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, FocusDirection, Id, Popup, Ui};

use super::backlog::{self, Backlog};
use super::canvas::{self, Canvas};
use super::dialogs::Dialogs;
use super::keyboard::Keyboard;
use super::scene::Scene;
use super::theme::{self, Colors};
use super::window::NativeWindow;
use super::{keyboard, menus, panels, widgets};
use crate::editor::{Action, Editor, Host, Mode, Picked, WindowRequest};
use crate::job::Waker;

/// How often a progress bar moves. The end of the work wakes the window by itself.
const PROGRESS_TICK: Duration = Duration::from_millis(50);

/// The editor in its window.
pub struct App {
    pub(super) editor: Editor,
    pub(super) canvas: Canvas,
    window: NativeWindow,
    dialogs: Dialogs,
    backlog: Backlog,
    keyboard: Keyboard,
    /// The control to which F6 takes the keyboard.
    first_control: Option<Id>,
}

impl App {
    pub(super) fn new(ctx: &Context, host: Host, file: Option<PathBuf>) -> Self {
        theme::install(ctx);
        let repainted = ctx.clone();
        let editor = Editor::new(host, Waker::new(move || repainted.request_repaint()), file);
        let mut window = NativeWindow::default();
        window.follow(ctx, &editor);
        Self {
            editor,
            window,
            canvas: Canvas::default(),
            dialogs: Dialogs::default(),
            backlog: Backlog::default(),
            keyboard: Keyboard::Canvas,
            first_control: None,
        }
    }

    /// An editor on `dungeon` that stores nothing and shows no file dialog.
    pub fn detached(ctx: &Context, dungeon: crate::Dungeon) -> Self {
        let mut app = Self::new(
            ctx,
            Host { folders: None, picker: Arc::new(|_, _, _| Picked::Unavailable) },
            None,
        );
        app.editor.open_untitled(dungeon);
        app
    }

    /// The dungeon as it stands.
    pub fn dungeon(&self) -> &crate::Dungeon {
        self.editor.document.dungeon()
    }

    /// Where the middle of a cell is drawn.
    pub fn screen_from_cell(&self, pos: crate::Pos) -> egui::Pos2 {
        self.canvas.lens(&self.editor).center(pos)
    }

    fn apply(&mut self, ctx: &Context, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.editor.apply(action);
            self.serve_requests(ctx);
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        self.canvas.follow_mode(&self.editor);
        for request in self.editor.take_requests() {
            match request {
                WindowRequest::Copy(text) => ctx.copy_text(text),
                WindowRequest::Paste => self.window.ask_for_paste(ctx, Action::Paste),
                WindowRequest::PasteAsNew => self.window.ask_for_paste(ctx, Action::PasteAsNew),
                WindowRequest::Zoom(zoom) => self.canvas.zoom(&self.editor, zoom),
                WindowRequest::Reveal(pos) => self.canvas.reveal(&self.editor, pos),
                WindowRequest::ResetView => self.canvas.reset_view(),
                WindowRequest::Close => self.window.close(ctx),
                WindowRequest::SwitchFocus => {
                    let control = self.first_control.filter(|_| self.keyboard == Keyboard::Canvas);
                    self.keyboard = control.map_or(Keyboard::Canvas, |_| Keyboard::Panels);
                    ctx.memory_mut(|memory| memory.request_focus(control.unwrap_or(canvas::id())));
                }
            }
        }
    }

    /// Applies the raw events one by one, since each can change what the next means. Returns the
    /// commands that have to wait until a field has taken in this frame's text.
    fn take_input(&mut self, ctx: &Context) -> Vec<Action> {
        let is_in_menu = Popup::is_any_open(ctx);
        let (mut later, mut unused) = (Vec::new(), Vec::new());
        for event in ctx.input_mut(|input| std::mem::take(&mut input.events)) {
            let is_free = !is_in_menu && !self.editor.is_held();
            let pointed = self.canvas.point(ctx, &self.editor, &event, is_free);
            if matches!(pointed[..], [Action::Press(..) | Action::Select(_)]) {
                self.keyboard = Keyboard::Canvas;
            }
            self.apply(ctx, pointed);
            match self.keyboard {
                Keyboard::Canvas if is_free && keyboard::is_keystroke(&event) => {
                    ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                    self.apply(ctx, keyboard::on_canvas(&self.editor, &event));
                }
                Keyboard::Panels
                    if is_free
                        && let Some(action) =
                            keyboard::in_panels(&self.editor, &event, ctx.text_edit_focused()) =>
                {
                    later.push(action)
                }
                _ => unused.push(event),
            }
        }
        ctx.input_mut(|input| input.events = unused);
        let steered = self.canvas.steer(ctx, &self.editor, !is_in_menu && !self.editor.is_held());
        self.apply(ctx, steered);
        later
    }

    fn draw(&mut self, ui: &mut Ui) -> Vec<Action> {
        let mut scene = Scene {
            editor: &self.editor,
            colors: Colors::of(ui.ctx().theme()),
            actions: Vec::new(),
        };
        self.dialogs.ui(ui.ctx(), &mut scene);
        self.first_control = Some(menus::top_bar_ui(ui, &mut scene));
        panels::ui(ui, &mut scene, &mut self.canvas);
        self.canvas.ui(ui, &mut scene);
        widgets::focus_ring(ui.ctx(), scene.colors, canvas::id());
        scene.actions
    }

    /// The canvas gets the keyboard whenever nothing else wants it.
    fn settle_keyboard(&mut self, ctx: &Context) {
        let focused = ctx.memory(|memory| memory.focused());
        self.keyboard = if focused.is_none_or(|id| id == canvas::id()) {
            Keyboard::Canvas
        } else {
            Keyboard::Panels
        };
        if focused.is_none() && !self.editor.is_held() && !Popup::is_any_open(ctx) {
            ctx.memory_mut(|memory| memory.request_focus(canvas::id()));
        }
    }

    fn play_lesson(&mut self, ctx: &Context) {
        let Mode::Inspect(lesson) = &self.editor.mode else { return };
        if lesson.is_seeking() {
            ctx.request_repaint();
        } else if lesson.is_playing() && !self.editor.is_held() {
            ctx.request_repaint();
            self.editor.apply(Action::Elapse(ctx.input(|input| input.stable_dt.min(0.25)).into()));
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        let is_covered = self.editor.is_held() || Popup::is_any_open(ctx);
        let keyboard = if is_covered { Keyboard::Panels } else { self.keyboard };
        let is_on_canvas = |point| self.canvas.is_under(ctx, point);
        self.backlog
            .admit(&mut input.events, |event| backlog::ends_frame(event, keyboard, is_on_canvas));
    }

    // Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.apply(ctx, self.window.intercept_close(ctx));
        self.editor.poll_files();
        self.serve_requests(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        if self.backlog.is_holding() {
            self.window.keep_waiting(ctx);
        }
        let happened = self.window.actions(ctx, &self.editor);
        self.apply(ctx, happened);
        let later = self.take_input(ctx);
        self.play_lesson(ctx);
        self.editor.refresh();
        self.serve_requests(ctx);

        let mut actions = self.draw(ui);
        self.settle_keyboard(ctx);
        actions.extend(later);
        if !actions.is_empty() {
            ctx.request_repaint();
        }
        self.apply(ctx, actions);
        self.window.follow(ctx, &self.editor);

        if self.dialogs.have_changed(&self.editor)
            || self.editor.files.wait().is_some_and(|wait| wait.is_brief())
        {
            self.backlog.pause();
        }
        if self.backlog.needs_frame() {
            ctx.request_repaint();
        } else if self.editor.is_busy() {
            ctx.request_repaint_after(PROGRESS_TICK);
        }
    }

    fn on_exit(&mut self) {
        self.editor.shut_down();
    }
}
