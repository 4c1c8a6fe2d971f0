//! The order of a frame: take the input, bring the editor up to date, draw, apply what was clicked.

use std::sync::mpsc;
use std::time::Duration;

use egui::{Context, Event, FocusDirection, Id, Key, Popup, Ui};

use super::backlog::{self, Backlog};
use super::canvas::{self, Canvas};
use super::dialogs::DialogWindow;
use super::ending::Termination;
use super::keyboard::{AltTap, Keyboard};
use super::level_strip::LevelStrip;
use super::scene::Scene;
use super::theme::{self, Colors};
use super::window::NativeWindow;
use super::{keyboard, menus, panels, tab_bar, widgets};
use crate::editor::{
    Action, Command, Host, LessonAction, LevelAction, Opening, Replay, WindowRequest, Workspace,
};
use crate::waker::Waker;

/// How often a progress bar moves. The end of the work wakes the window by itself.
const PROGRESS_TICK: Duration = Duration::from_millis(50);

/// The editor in its window.
pub struct App {
    pub(super) workspace: Workspace,
    pub(super) canvas: Canvas,
    window: NativeWindow,
    dialogs: DialogWindow,
    strip: LevelStrip,
    backlog: Backlog,
    keyboard: Keyboard,
    alt_tap: AltTap,
    was_full_screen: bool,
    /// The first menu's button, which gets the keyboard when that leaves the canvas.
    first_menu: Option<Id>,
    pub(super) terminations: Option<mpsc::Receiver<Termination>>,
}

impl App {
    pub(super) fn waker(ctx: &Context) -> Waker {
        let ctx = ctx.clone();
        Waker::new(move || ctx.request_repaint())
    }

    pub(super) fn new(ctx: &Context, host: Host, to_open: Vec<Opening>) -> Self {
        theme::install(ctx);
        let workspace = Workspace::new(host, to_open);
        let mut window = NativeWindow::default();
        window.follow(ctx, &workspace);
        Self {
            workspace,
            window,
            canvas: Canvas::default(),
            dialogs: DialogWindow::default(),
            strip: LevelStrip::default(),
            backlog: Backlog::default(),
            keyboard: Keyboard::Canvas,
            alt_tap: AltTap::default(),
            first_menu: None,
            was_full_screen: false,
            terminations: None,
        }
    }

    fn apply(&mut self, ctx: &Context, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            if matches!(action, Action::StopWaiting) {
                self.backlog.forget_typed_ahead();
            }
            self.note_viewpoint();
            self.workspace.apply(action);
            self.serve_requests(ctx);
        }
    }

    /// Tells the level on show where the canvas is looking, for when it is on show again.
    fn note_viewpoint(&mut self) {
        if let Some(viewpoint) = self.canvas.moved_viewpoint(self.workspace.level()) {
            self.workspace.apply(LevelAction::SetViewpoint(viewpoint));
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        if self.canvas.follow_level(self.workspace.level()) {
            // A field of the last level must not go on taking text for this one.
            self.keyboard = Keyboard::Canvas;
            if !self.workspace.is_modal() {
                ctx.memory_mut(|memory| memory.request_focus(canvas::id()));
            }
        }
        for request in self.workspace.take_requests() {
            match request {
                WindowRequest::Copy(text) => ctx.copy_text(text),
                WindowRequest::Paste => self.window.ask_for_paste(ctx, Action::Paste),
                WindowRequest::PasteAsNew => {
                    self.window.ask_for_paste(ctx, |text| Action::Open(Opening::Text(text)))
                }
                WindowRequest::Zoom(zoom) => self.canvas.zoom(&self.workspace, zoom),
                WindowRequest::Reveal(pos) => self.canvas.reveal(&self.workspace, pos),
                WindowRequest::CloseIn(pos) => self.canvas.close_in(&self.workspace, pos),
                WindowRequest::ResetView => self.canvas.reset_view(),
                WindowRequest::Close => self.window.close(ctx),
                WindowRequest::SwitchFocus => self.focus(ctx, self.keyboard == Keyboard::Canvas),
                WindowRequest::FocusMenus => {
                    self.focus(ctx, ctx.memory(|memory| memory.focused()) != self.first_menu);
                }
            }
        }
    }

    /// Gives the keyboard to the menus, or else to the canvas.
    fn focus(&mut self, ctx: &Context, is_for_menus: bool) {
        let (keyboard, id) = match self.first_menu {
            Some(menu) if is_for_menus && !self.workspace.is_presenting() => {
                (Keyboard::Panels, menu)
            }
            _ => (Keyboard::Canvas, canvas::id()),
        };
        self.keyboard = keyboard;
        ctx.memory_mut(|memory| memory.request_focus(id));
    }

    /// Applies the raw events one by one, since each can change what the next means. Returns the
    /// commands that have to wait until a field has taken in this frame's text.
    fn take_input(&mut self, ctx: &Context) -> Vec<Action> {
        let is_in_menu = Popup::is_any_open(ctx);
        let (mut later, mut unused) = (Vec::new(), Vec::new());
        let events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        let is_in_use =
            is_in_menu || self.workspace.is_modal() || self.workspace.level().is_in_gesture();
        if self.alt_tap.is_in(&events) && !is_in_use {
            later.push(Command::Menus.into());
        }
        for event in events {
            let is_escape = matches!(event, Event::Key { key: Key::Escape, .. });
            if self.is_finishing_drag() && keyboard::is_keystroke(&event) && !is_escape {
                self.backlog.keep_typed_ahead(event);
                continue;
            }
            let is_free = !is_in_menu && !self.workspace.is_modal();
            let pointed = self.canvas.point(ctx, &self.workspace, &event, is_free);
            if matches!(
                pointed[..],
                [Action::Level(LevelAction::Press(..) | LevelAction::Select(_))]
            ) {
                self.keyboard = Keyboard::Canvas;
            }
            self.apply(ctx, pointed);
            match self.keyboard {
                Keyboard::Canvas if is_free && keyboard::is_keystroke(&event) => {
                    ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                    let page = self.canvas.lens(&self.workspace).visible().rows().len();
                    self.apply(
                        ctx,
                        keyboard::on_canvas(&self.workspace, &event, page.saturating_sub(1).max(1)),
                    );
                }
                Keyboard::Panels
                    if is_free
                        && let Some(action) = keyboard::in_panels(
                            &self.workspace,
                            &event,
                            ctx.text_edit_focused(),
                        ) =>
                {
                    later.push(action)
                }
                _ => unused.push(event),
            }
        }
        ctx.input_mut(|input| input.events = unused);
        let steered =
            self.canvas.steer(ctx, &self.workspace, !is_in_menu && !self.workspace.is_modal());
        self.apply(ctx, steered);
        later
    }

    /// Whether a released drag is still being worked out. To the user it is over, so keys wait for it.
    fn is_finishing_drag(&self) -> bool {
        self.workspace.level().is_in_gesture() && self.workspace.wait().is_some()
    }

    fn draw(&mut self, ui: &mut Ui) -> Vec<Action> {
        let mut scene = Scene {
            workspace: &self.workspace,
            colors: Colors::of(ui.ctx().theme()),
            actions: Vec::new(),
        };
        self.dialogs.ui(ui.ctx(), &mut scene);
        let is_full_screen = self.workspace.is_full_screen();
        if self.was_full_screen != is_full_screen {
            self.was_full_screen = is_full_screen;
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(is_full_screen));
        }
        if self.workspace.is_presenting()
            && let Some(lesson) = self.workspace.level().lesson()
        {
            panels::presenting::ui(ui, &mut scene, lesson);
            self.canvas.ui(ui, &mut scene);
            return scene.actions;
        }
        self.first_menu = Some(menus::top_bar_ui(ui, &mut scene));
        let tab_actions = tab_bar::ui(ui, &scene);
        panels::ui(ui, &mut scene, &mut self.canvas);
        self.strip.ui(ui, &mut scene);
        self.canvas.ui(ui, &mut scene);
        // What the panels have queued is meant for the tab that they were drawn for.
        scene.actions.extend(tab_actions);
        widgets::focus_ring(ui.ctx(), scene.colors, canvas::id());
        scene.actions
    }

    /// Gives the canvas the keyboard whenever nothing else wants it.
    fn settle_keyboard(&mut self, ctx: &Context) {
        let focused = ctx.memory(|memory| memory.focused());
        self.keyboard = if focused.is_none_or(|id| id == canvas::id()) {
            Keyboard::Canvas
        } else {
            Keyboard::Panels
        };
        if focused.is_none() && !self.workspace.is_modal() && !Popup::is_any_open(ctx) {
            ctx.memory_mut(|memory| memory.request_focus(canvas::id()));
        }
    }

    fn schedule_poll(&self, ctx: &Context) {
        if let Some(delay) = self.workspace.next_poll() {
            ctx.request_repaint_after(delay);
        }
    }

    fn play_lesson(&mut self, ctx: &Context) {
        let Some(lesson) = self.workspace.level().lesson() else { return };
        let playback = self.workspace.replay().map_or(lesson.playback(), Replay::playback);
        if lesson.is_seeking() {
            ctx.request_repaint();
        } else if playback.is_playing() && !self.workspace.is_modal() {
            ctx.request_repaint();
            self.workspace
                .apply(LessonAction::Elapse(ctx.input(|input| input.stable_dt.min(0.25)).into()));
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        let is_covered = self.workspace.is_modal() || Popup::is_any_open(ctx);
        let keyboard = if is_covered { Keyboard::Panels } else { self.keyboard };
        let is_on_canvas = |point| self.canvas.is_under(ctx, point);
        self.backlog.admit(&mut input.events, |event| {
            backlog::ends_frame(event, keyboard, self.workspace.keymap(), is_on_canvas)
        });
    }

    // Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Some(Ok(_termination)) = self.terminations.as_ref().map(mpsc::Receiver::try_recv) {
            self.workspace.shut_down();
        }
        self.apply(ctx, self.window.intercept_close(ctx));
        self.workspace.poll();
        self.serve_requests(ctx);
        self.schedule_poll(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        if self.backlog.is_holding() {
            self.window.keep_waiting(ctx);
        }
        let happened = self.window.actions(ctx, &self.workspace);
        self.apply(ctx, happened);
        let later = self.take_input(ctx);
        self.play_lesson(ctx);
        self.workspace.refresh();
        self.serve_requests(ctx);

        let mut actions = self.draw(ui);
        self.settle_keyboard(ctx);
        actions.extend(later);
        if !actions.is_empty() {
            ctx.request_repaint();
        }
        self.apply(ctx, actions);
        self.note_viewpoint();
        self.window.follow(ctx, &self.workspace);
        self.schedule_poll(ctx);

        if self.dialogs.have_changed(&self.workspace)
            || self.workspace.wait().is_some_and(|wait| wait.is_brief())
        {
            self.backlog.pause();
        }
        if !self.is_finishing_drag() {
            self.backlog.replay_typed_ahead();
        }
        if self.backlog.needs_frame() {
            ctx.request_repaint();
        } else if self.workspace.is_busy() {
            ctx.request_repaint_after(PROGRESS_TICK);
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.workspace.shut_down();
    }
}
