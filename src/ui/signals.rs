//! Ending on SIGTERM, SIGHUP or SIGINT, with the last edits in a recovery file.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::app::Termination;
use crate::storage::recovery::RecoveryWriter;
use crate::waker::Waker;

/// A window whose display has gone may never answer.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn listen(recovery: &Arc<RecoveryWriter>, waker: Waker) -> mpsc::Receiver<Termination> {
    let (tell_window, terminations) = mpsc::channel();
    let wanted = [SIGTERM, SIGHUP, SIGINT].into_iter().filter(|&signal| !is_ignored(signal));
    let (Ok(mut signals), recovery) = (Signals::new(wanted), Arc::downgrade(recovery)) else {
        return terminations;
    };
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let flush = || recovery.upgrade().inspect(|recovery| recovery.flush());
        let (termination, finished) = mpsc::channel();
        tell_window.send(termination).ok();
        waker.wake();
        flush();
        finished.recv_timeout(PATIENCE).ok();
        flush();
        emulate_default_handler(signal).ok();
    });
    terminations
}

/// `nohup` asks for that, and a handler would undo it. Only Linux tells without `unsafe`.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
