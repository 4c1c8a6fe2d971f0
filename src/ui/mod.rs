//! The window. It is the only part that knows egui.

mod app;
mod backlog;
mod canvas;
#[cfg(all(unix, not(target_os = "macos")))]
mod desktop;
mod dialogs;
mod ending;
mod failure;
mod keyboard;
mod keymap;
mod launch;
mod level_strip;
mod links;
mod menus;
mod panels;
mod picker;
mod probe;
mod scene;
mod tab_bar;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;

pub use app::App;
pub use launch::open_window;
