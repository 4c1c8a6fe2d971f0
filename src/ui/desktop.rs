//! What winit leaves undone on Linux and the BSDs.

use egui::{Context, Theme};
use zbus::blocking::{Connection, Proxy};
use zbus::zvariant::{OwnedValue, Value};

const COLOR_SCHEME: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");

/// winit reports no theme on X11 or Wayland, so the desktop portal is asked, if there is one.
pub fn follow_theme(ctx: Context) {
    std::thread::spawn(move || {
        watch_color_scheme(|scheme| {
            ctx.options_mut(|options| options.fallback_theme = theme_of(scheme));
            ctx.request_repaint();
        })
    });
}

fn watch_color_scheme(changed: impl Fn(&Value<'_>)) -> zbus::Result<()> {
    let portal = Proxy::new(
        &Connection::session()?,
        "org.freedesktop.portal.Desktop",
        "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Settings",
    )?;
    let changes = portal
        .receive_signal_with_args("SettingChanged", &[(0, COLOR_SCHEME.0), (1, COLOR_SCHEME.1)])?;
    // Older portals, such as Debian 12's, have only `Read`.
    let read = |method: &str| portal.call::<_, _, OwnedValue>(method, &COLOR_SCHEME);
    if let Ok(scheme) = read("ReadOne").or_else(|_| read("Read")) {
        changed(&scheme);
    }
    for change in changes {
        let (_, _, scheme): (String, String, OwnedValue) = change.body().deserialize()?;
        changed(&scheme);
    }
    Ok(())
}

fn theme_of(scheme: &Value<'_>) -> Theme {
    match scheme {
        // `Read` wraps its answer once more.
        Value::Value(inner) => theme_of(inner),
        Value::U32(1) => Theme::Dark,
        // GNOME's light theme shows as no preference.
        _ => Theme::Light,
    }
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
