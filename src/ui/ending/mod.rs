//! Being ended by the system, with the last edits in a recovery file.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::{Arc, Weak, mpsc};
use std::time::Duration;

use crate::storage::recovery::RecoveryWriter;
use crate::waker::Waker;

/// How long the window is waited for. One whose display has gone may never answer, and Windows
/// gives a program five seconds in all.
const PATIENCE: Duration = Duration::from_secs(if cfg!(windows) { 4 } else { 5 });

/// A message that the system is ending the process, which goes ahead once this is dropped.
pub type Termination = mpsc::Sender<()>;

/// What the thread that hears of the end needs to save the work.
struct Rescue {
    tell_window: mpsc::Sender<Termination>,
    recovery: Weak<RecoveryWriter>,
    waker: Waker,
}

impl Rescue {
    /// Returns once the work is on disk: all of it if the window answers in time, and else what the
    /// window had handed over. The writing itself has no time limit, since to give up would lose it.
    fn save_work(&self) {
        let flush = || self.recovery.upgrade().inspect(|recovery| recovery.flush());
        let (termination, finished) = mpsc::channel();
        self.tell_window.send(termination).ok();
        self.waker.wake();
        flush();
        finished.recv_timeout(PATIENCE).ok();
        flush();
    }
}

pub fn listen(recovery: &Arc<RecoveryWriter>, waker: Waker) -> mpsc::Receiver<Termination> {
    let (tell_window, terminations) = mpsc::channel();
    let rescue = Rescue { tell_window, recovery: Arc::downgrade(recovery), waker };
    #[cfg(unix)]
    unix::listen(rescue);
    #[cfg(windows)]
    windows::listen(rescue);
    terminations
}
