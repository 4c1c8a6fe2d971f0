//! Opening the window, and saying what is missing when it can't be opened.

use std::any::Any;
use std::panic;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{IconData, ViewportBuilder};
use egui_system_font_provider::SystemFontProvider;

use super::window::SMALLEST_SIZE;
use super::{App, picker};
use crate::editor::{Host, Opening};
use crate::render::rasterise;
use crate::storage::Folders;
use crate::storage::own::Stored;
use crate::storage::recovery::RecoveryWriter;
use crate::storage::settings::{Settings, WindowGeometry};

const USUAL_WINDOW: WindowGeometry = WindowGeometry { size: [1280, 800], maximized: false };

const DRIVERS: &str =
    if cfg!(feature = "vulkan") { "mesa-vulkan-drivers" } else { "libgl1 libegl1" };

/// What is loaded at run time on X11, and its package in Debian and Ubuntu.
const LIBRARIES: [(&str, &str); 7] = [
    ("libxkbcommon-x11", "libxkbcommon-x11-0"),
    ("libxkbcommon", "libxkbcommon0"),
    ("libXcursor", "libxcursor1"),
    ("libXi", "libxi6"),
    ("libX11-xcb", "libx11-xcb1"),
    ("libX11", "libx11-6"),
    ("libxcb", "libxcb1"),
];

/// Runs the editor until its window is closed.
pub fn open_window(files: Vec<PathBuf>) -> Result<(), String> {
    // winit panics when the keyboard library is missing.
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if library_panic(panic.payload()).is_none() {
            report_bug(panic);
        }
    }));
    match panic::catch_unwind(|| run(files)) {
        Ok(result) => result.map_err(|error| explain(&error)),
        Err(panic) => Err(library_panic(&*panic).unwrap_or_else(|| panic::resume_unwind(panic))),
    }
}

fn run(files: Vec<PathBuf>) -> eframe::Result {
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
        #[cfg(unix)]
        let terminations = Some(super::signals::listen(&recovery, waker.clone()));
        #[cfg(not(unix))]
        let terminations = None;
        let host = Host::new(folders, Some(recovery), Arc::new(picker::pick), waker);
        let opening =
            |path: PathBuf| if path == *"-" { Opening::StandardInput } else { Opening::Path(path) };
        let mut app = App::new(ctx, host, files.into_iter().map(opening).collect());
        app.terminations = terminations;
        app
    };
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Dungeon Lab", options, Box::new(|creation| Ok(Box::new(create(creation)))))
}

fn icon() -> Option<IconData> {
    let image = rasterise(include_str!("../../assets/dungeonlab.svg")).ok()?;
    let rgba =
        image.pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    Some(IconData { rgba, width: image.width as u32, height: image.height as u32 })
}

fn missing_library(message: &str) -> Option<String> {
    let (library, package) =
        LIBRARIES.iter().find(|(library, _)| message.contains(&format!("{library}.so")))?;
    Some(format!(
        "the window needs the library {library}. On Debian or Ubuntu: sudo apt install {package}"
    ))
}

fn library_panic(payload: &(dyn Any + Send)) -> Option<String> {
    missing_library(
        payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| payload.downcast_ref::<&str>().copied())?,
    )
}

fn explain(error: &eframe::Error) -> String {
    let cause = error.to_string();
    #[cfg(all(unix, not(target_os = "macos")))]
    let cause = match error {
        eframe::Error::WinitEventLoop(_) => super::desktop::x11_library_error().unwrap_or(cause),
        _ => cause,
    };
    missing_library(&cause).unwrap_or_else(|| match error {
        eframe::Error::WinitEventLoop(_) => "there is no display to open the window on: check \
                                             DISPLAY or WAYLAND_DISPLAY. The subcommands need \
                                             none; see --help"
            .into(),
        eframe::Error::Winit(_) | eframe::Error::AppCreation(_) => {
            format!("the window could not be opened: {cause}")
        }
        _ => format!(
            "no graphics driver could be used. On Debian or Ubuntu: sudo apt install \
             {DRIVERS}\nThe cause: {cause}"
        ),
    })
}
