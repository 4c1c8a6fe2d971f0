//! What winit leaves undone on Linux and the BSDs.

use egui::{Context, Theme};

/// winit reports no theme on X11 or Wayland, so the desktop portal is asked.
pub fn follow_theme(ctx: Context) {
    std::thread::spawn(move || {
        let changes = dark_light::subscribe();
        for mode in dark_light::detect()
            .into_iter()
            .chain(changes.iter().flat_map(|changes| changes.iter()))
        {
            // GNOME's light theme shows as no preference.
            ctx.options_mut(|options| {
                options.fallback_theme = Theme::from_dark_mode(mode == dark_light::Mode::Dark)
            });
            ctx.request_repaint();
        }
    });
}

/// winit gives the same error for a missing library as for a missing display.
pub fn x11_library_error() -> Option<String> {
    std::env::var_os("DISPLAY").filter(|display| !display.is_empty())?;
    let errors = [
        x11_dl::xlib::Xlib::open().err(),
        x11_dl::xlib_xcb::Xlib_xcb::open().err(),
        x11_dl::xcursor::Xcursor::open().err(),
        x11_dl::xinput2::XInput2::open().err(),
    ];
    errors.into_iter().flatten().next().map(|error| error.to_string())
}
