//! Saying why the window can't be opened, in the terms of this system.

use std::any::Any;
use std::io::IsTerminal;

use crate::phrasing::capitalised;

const IS_X11_OR_WAYLAND: bool = cfg!(all(unix, not(target_os = "macos")));

const DRIVER_ADVICE: &str = if cfg!(windows) {
    "Install or update the driver of your graphics card. In a virtual machine, turn on 3D acceleration"
} else if cfg!(target_os = "macos") {
    "It needs Metal or OpenGL. In a virtual machine, turn on graphics acceleration"
} else if cfg!(feature = "vulkan") {
    "On Debian or Ubuntu: sudo apt install mesa-vulkan-drivers"
} else {
    "On Debian or Ubuntu: sudo apt install libgl1 libegl1"
};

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

pub fn missing_library(message: &str) -> Option<String> {
    let (library, package) =
        LIBRARIES.iter().find(|(library, _)| message.contains(&format!("{library}.so")))?;
    Some(format!(
        "the window needs the library {library}. On Debian or Ubuntu: sudo apt install {package}"
    ))
}

pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or_default()
}

pub fn explain(error: &eframe::Error) -> String {
    let cause = error.to_string();
    #[cfg(all(unix, not(target_os = "macos")))]
    let cause = match error {
        eframe::Error::WinitEventLoop(_) => super::desktop::x11_library_error().unwrap_or(cause),
        _ => cause,
    };
    missing_library(&cause).unwrap_or_else(|| match error {
        eframe::Error::WinitEventLoop(_) if IS_X11_OR_WAYLAND => {
            "there is no display to open the window on: check DISPLAY or WAYLAND_DISPLAY. The \
             subcommands need none; see --help"
                .into()
        }
        eframe::Error::Winit(_)
        | eframe::Error::WinitEventLoop(_)
        | eframe::Error::AppCreation(_) => {
            format!("the window could not be opened: {cause}")
        }
        _ => format!("no graphics driver could be used. {DRIVER_ADVICE}\nThe cause: {cause}"),
    })
}

/// Whether standard error may go unread. A console that Windows opens for a program closes with it,
/// and on Linux a desktop's launcher leaves one of these variables.
pub fn needs_message_box() -> bool {
    const LAUNCHED: [&str; 3] =
        ["DESKTOP_STARTUP_ID", "GIO_LAUNCHED_DESKTOP_FILE", "XDG_ACTIVATION_TOKEN"];
    let is_launched =
        !IS_X11_OR_WAYLAND || LAUNCHED.iter().any(|name| std::env::var_os(name).is_some());
    cfg!(windows) || is_launched && !std::io::stderr().is_terminal()
}

pub fn show_message_box(message: &str) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("Dungeon Lab can't run").set_description(capitalised(message)).show();
}
