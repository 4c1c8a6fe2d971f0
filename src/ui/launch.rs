//! Opening the window.

use std::panic;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::Renderer;
use egui::{IconData, ViewportBuilder};
use egui_system_font_provider::SystemFontProvider;

use super::failure::{self, missing_library, panic_message};
use super::window::SMALLEST_SIZE;
use super::{App, ending, picker};
use crate::editor::{Host, Opening};
use crate::render::rasterise;
use crate::storage::Folders;
use crate::storage::own::Stored;
use crate::storage::recovery::RecoveryWriter;
use crate::storage::settings::{Settings, WindowGeometry};

const USUAL_WINDOW: WindowGeometry = WindowGeometry { size: [1280, 800], maximized: false };

/// Runs the editor until its window is closed. Someone who started it by a click is shown a failure.
pub fn open_window(files: Vec<PathBuf>) -> Result<(), String> {
    // Asked first, since opening a window clears the launcher's variables.
    let needs_message_box = failure::needs_message_box();
    let show = |message: &str| {
        if needs_message_box {
            failure::show_message_box(message);
        }
    };
    // winit panics when the keyboard library is missing.
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if missing_library(panic_message(panic.payload())).is_none() {
            report_bug(panic);
        }
    }));
    let message = match panic::catch_unwind(|| run_with_any_renderer(&files)) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => failure::explain(&error),
        Err(panic) => missing_library(panic_message(&*panic)).unwrap_or_else(|| {
            show(&format!(
                "it has stopped on an error of its own. If you had unsaved work, start it again to \
                 recover that.\nThe cause: {}",
                panic_message(&*panic)
            ));
            panic::resume_unwind(panic)
        }),
    };
    show(&message);
    Err(message)
}

/// Draws with wgpu where this build has it, and with OpenGL if that can't start.
fn run_with_any_renderer(files: &[PathBuf]) -> eframe::Result {
    match run(files, Renderer::default()) {
        #[cfg(any(windows, target_os = "macos", feature = "vulkan"))]
        Err(eframe::Error::Wgpu(_)) => run(files, Renderer::Glow),
        result => result,
    }
}

fn run(files: &[PathBuf], renderer: Renderer) -> eframe::Result {
    let folders = Folders::of_user();
    if let Some(folders) = &folders {
        folders.make_private();
    }
    let window = folders
        .as_ref()
        .and_then(|folders| Settings::read(&folders.load(Settings::FILE).ok()?).ok()?.window)
        .unwrap_or(USUAL_WINDOW);
    let viewport = ViewportBuilder::default()
        .with_app_id("dungeonlab")
        .with_icon(icon().unwrap_or_default())
        .with_inner_size(egui::Vec2::from(window.size.map(f32::from)).max(SMALLEST_SIZE))
        .with_min_inner_size(SMALLEST_SIZE)
        .with_maximized(window.maximized);
    let create = |creation: &eframe::CreationContext<'_>| {
        let ctx = &creation.egui_ctx;
        ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
        #[cfg(all(unix, not(target_os = "macos")))]
        super::desktop::follow_theme(ctx.clone());
        let waker = App::waker(ctx);
        let recovery_folder = folders.as_ref().map(|folders| folders.recovery.clone());
        let recovery = Arc::new(RecoveryWriter::new(recovery_folder, waker.clone()));
        let terminations = Some(ending::listen(&recovery, waker.clone()));
        let host = Host::new(folders, Some(recovery), Arc::new(picker::pick), waker);
        let opening =
            |path: PathBuf| if path == *"-" { Opening::StandardInput } else { Opening::Path(path) };
        let mut app = App::new(ctx, host, files.iter().cloned().map(opening).collect());
        app.terminations = terminations;
        app
    };
    let options = eframe::NativeOptions {
        viewport,
        renderer,
        // The Quit of the default menu would take Cmd+Q, and end the program without a question.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    eframe::run_native("Dungeon Lab", options, Box::new(|creation| Ok(Box::new(create(creation)))))
}

fn icon() -> Option<IconData> {
    let image = rasterise(include_str!("../../assets/dungeonlab.svg")).ok()?;
    let rgba =
        image.pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    Some(IconData { rgba, width: image.width as u32, height: image.height as u32 })
}
