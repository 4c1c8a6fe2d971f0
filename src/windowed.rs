//! The window alone, as a program that Windows starts without a console.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

fn main() -> ExitCode {
    let files = std::env::args_os().skip(1).map(Into::into).collect();
    // A failure has been shown in a message box.
    dungeonlab::internal::open_window(files).map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
