//! Hearing that the console is closed, or that the user signs out.
//!
//! Windows ends the process as soon as its callback returns, so the callback itself has to wait.
//! Neither winit nor the standard library offers one, hence the `unsafe`.

#![allow(unsafe_code)]

use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW,
    WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::core::BOOL;

use super::Rescue;

static RESCUE: OnceLock<Rescue> = OnceLock::new();

pub(super) fn listen(rescue: Rescue) {
    if RESCUE.set(rescue).is_ok() {
        // SAFETY: The handler is a function, so it lives as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
        std::thread::spawn(watch_session);
    }
}

fn save_work() {
    if let Some(rescue) = RESCUE.get() {
        rescue.save_work();
    }
}

/// Saves the work, and leaves the event to the next handler, which ends the process.
extern "system" fn on_console_event(_event: u32) -> BOOL {
    save_work();
    FALSE
}

/// Runs a hidden window, since a program that has windows is told of a sign-out only through them.
fn watch_session() {
    let name = windows_sys::w!("DungeonLabSession");
    let class =
        WNDCLASSW { lpfnWndProc: Some(on_message), lpszClassName: name, ..WNDCLASSW::default() };
    let mut message = MSG::default();
    // SAFETY: `name` is static and ends in a nul, `class` and `message` outlive the calls that
    // borrow them, and every other pointer may be null.
    unsafe {
        RegisterClassW(&class);
        CreateWindowExW(0, name, null(), 0, 0, 0, 0, 0, null_mut(), null_mut(), null_mut(), null());
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
) -> LRESULT {
    // The first parameter is 0 if the sign-out has been called off.
    if message == WM_ENDSESSION && first != 0 {
        save_work();
    }
    // SAFETY: The arguments are those that the system gave.
    unsafe { DefWindowProcW(window, message, first, second) }
}
