//! Dealings with the system's window: its title, size, theme, clipboard and closing.

use std::time::Duration;

use egui::{Context, Event, ThemePreference, Vec2, ViewportCommand, vec2};

use crate::editor::{Action, Command, Workspace};
use crate::storage::settings::{self, Setting, Theme};

/// How long a paste is waited for. An empty clipboard sends nothing at all.
const PASTE_PATIENCE: Duration = Duration::from_millis(300);

pub(super) const SMALLEST_SIZE: Vec2 = vec2(900.0, 600.0);
/// The room left for the title bar and the desktop's bars, whose size is not known.
const HEIGHT_OF_BARS: f32 = 80.0;

struct AwaitedPaste {
    action: fn(String) -> Action,
    asked_at: f64,
}

/// What has been asked of the system's window, and is known of it.
#[derive(Default)]
pub struct NativeWindow {
    title: String,
    paste: Option<AwaitedPaste>,
    is_closing: bool,
    has_met_screen: bool,
    /// Whether it has been put as it was left, after which its geometry is the user's doing.
    is_restored: bool,
}

impl NativeWindow {
    pub fn follow(&mut self, ctx: &Context, workspace: &Workspace) {
        let title = workspace.window_title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        ctx.set_zoom_factor(f32::from(workspace.settings().interface_percent) / 100.0);
        ctx.set_theme(match workspace.settings().theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }

    /// What has happened to the window as a whole.
    pub fn actions(&mut self, ctx: &Context, workspace: &Workspace) -> Vec<Action> {
        // The first frame's input is from before the interface scale was set.
        if !self.has_met_screen
            && ctx.cumulative_frame_nr() > 0
            && let Some(screen) = ctx.input(|input| input.viewport().monitor_size)
        {
            self.has_met_screen = true;
            fit_to_screen(ctx, screen);
        }
        let geometry = if self.is_restored { geometry(ctx, workspace) } else { None };
        if !self.is_restored && ctx.cumulative_frame_nr() > 0 {
            self.is_restored = true;
            // X11 ignores this wish until the window is on the screen.
            if workspace.settings().window.is_some_and(|window| window.maximized) {
                ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
            }
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        let openings = dropped.iter().map(|file| Action::Drop(file.path().into()));
        let geometry = geometry.map(|it| Setting::Window(it).into());
        let is_focused = ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        let focus = is_focused.then_some(Action::WindowFocused);
        focus.into_iter().chain(geometry).chain(openings).chain(self.take_paste(ctx)).collect()
    }

    pub fn ask_for_paste(&mut self, ctx: &Context, action: fn(String) -> Action) {
        self.paste = Some(AwaitedPaste { action, asked_at: ctx.input(|input| input.time) });
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    /// Waits on for a paste, whose text may be among events that are being held back.
    pub fn keep_waiting(&mut self, ctx: &Context) {
        if let Some(paste) = &mut self.paste {
            paste.asked_at = ctx.input(|input| input.time);
        }
    }

    fn take_paste(&mut self, ctx: &Context) -> Option<Action> {
        let AwaitedPaste { action, asked_at } = *self.paste.as_ref()?;
        let (pasted, now) = ctx.input_mut(|input| {
            (
                input.events.extract_if(.., |event| matches!(event, Event::Paste(_))).next(),
                input.time,
            )
        });
        let action = match pasted {
            Some(Event::Paste(text)) => action(text),
            _ if now - asked_at > PASTE_PATIENCE.as_secs_f64() => Action::ClipboardEmpty,
            _ => {
                ctx.request_repaint_after(PASTE_PATIENCE / 3);
                return None;
            }
        };
        self.paste = None;
        Some(action)
    }

    /// Turns the window's close button into the Quit command, which asks about unsaved work.
    pub fn intercept_close(&self, ctx: &Context) -> Option<Action> {
        if self.is_closing || !ctx.input(|input| input.viewport().close_requested()) {
            return None;
        }
        for command in [
            ViewportCommand::CancelClose,
            ViewportCommand::Minimized(false),
            ViewportCommand::Focus,
        ] {
            ctx.send_viewport_cmd(command);
        }
        Some(Action::Run(Command::Quit))
    }

    pub fn close(&mut self, ctx: &Context) {
        self.is_closing = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}

/// Shrinks a window that is too large for the screen. eframe minds only its inside.
fn fit_to_screen(ctx: &Context, screen: Vec2) {
    let zoom = ctx.zoom_factor();
    let (size, room) = (ctx.viewport_rect().size(), screen - vec2(0.0, HEIGHT_OF_BARS / zoom));
    let is_managed = ctx.input(|input| input.viewport().maximized == Some(true));
    if !is_managed && room.min_elem() > 0.0 && size.min(room) != size {
        ctx.send_viewport_cmd(ViewportCommand::MinInnerSize((SMALLEST_SIZE / zoom).min(room)));
        ctx.send_viewport_cmd(ViewportCommand::InnerSize(size.min(room)));
    }
}

/// The window's geometry, unless it is as remembered. A maximised one keeps the size to go back to.
fn geometry(ctx: &Context, workspace: &Workspace) -> Option<settings::WindowGeometry> {
    let maximized = ctx.input(|input| input.viewport().maximized)?;
    let size = (ctx.viewport_rect().size() * ctx.zoom_factor()).round();
    let known = workspace.settings().window;
    let size = match known {
        Some(window) if maximized => window.size,
        _ => [size.x as u16, size.y as u16],
    };
    Some(settings::WindowGeometry { size, maximized }).filter(|&window| Some(window) != known)
}
