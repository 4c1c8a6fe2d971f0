//! A child process that is listened to line by line, and never outlives its handle.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::messages::printable;
use crate::progress::{Cancelled, Progress};

/// The most bytes that a program may print for one case. It leaves room to print the whole table
/// after every row.
const MOST_OUTPUT: usize = 256 << 20;
/// About how many of the last bytes of each stream are kept.
const KEPT: usize = 1 << 19;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A line that the child printed.
enum Piece {
    Out(String),
    Err(String),
}

/// What ends a spell of listening.
pub enum Event {
    /// The rest of a line of standard output that starts with the mark.
    Marked(String),
    Ended(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Process {
    child: Child,
    watchdog: Option<Child>,
    pieces: Receiver<Piece>,
    /// The end of what it has printed since it was last listened to.
    pub out: String,
    pub err: String,
}

impl Process {
    /// Starts `command` in a process group of its own.
    pub fn start(command: &mut Command, input: Stdio) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(windows)]
        without_new_console(command);
        let mut child =
            command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let watchdog = watchdog(&child);
        let (sender, pieces) = mpsc::sync_channel(1024);
        if let Some(pipe) = child.stdout.take() {
            relay(pipe, Piece::Out, sender.clone());
        }
        if let Some(pipe) = child.stderr.take() {
            relay(pipe, Piece::Err, sender);
        }
        Ok(Self { child, watchdog, pieces, out: String::new(), err: String::new() })
    }

    /// Waits for a line that starts with `mark`, or for the end, for at most `limit`.
    pub fn listen(
        &mut self,
        mark: Option<&str>,
        limit: Duration,
        progress: &Progress,
    ) -> Result<Event, Cancelled> {
        let started = Instant::now();
        let mut printed = 0;
        self.out.clear();
        while started.elapsed() < limit {
            progress.check()?;
            let (kept, text) = match self.pieces.recv_timeout(POLL_INTERVAL) {
                Ok(Piece::Out(line)) => match mark.and_then(|mark| line.strip_prefix(mark)) {
                    Some(rest) => return Ok(Event::Marked(rest.trim().into())),
                    None => (&mut self.out, line),
                },
                Ok(Piece::Err(line)) => (&mut self.err, line),
                Err(silence) => {
                    match (self.child.try_wait(), silence) {
                        (Ok(Some(status)), RecvTimeoutError::Disconnected) => {
                            return Ok(Event::Ended(status));
                        }
                        // A child of its own is holding the pipes open.
                        (Ok(Some(_)), _) => self.kill(),
                        _ => std::thread::sleep(Duration::from_micros(200)),
                    }
                    continue;
                }
            };
            printed += text.len();
            if printed > MOST_OUTPUT {
                return Ok(Event::Flooded);
            }
            kept.push_str(&text);
            if kept.len() > 2 * KEPT {
                kept.drain(..kept.floor_char_boundary(KEPT));
            }
        }
        Ok(Event::TimedOut)
    }

    /// Ends the child and all that it has started. Errors only mean that they have ended already.
    fn kill(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        #[cfg(windows)]
        without_new_console(&mut Command::new("taskkill"))
            .args(["/T", "/F", "/PID", &self.child.id().to_string()])
            .output()
            .ok();
        self.child.kill().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.kill().ok();
            watchdog.wait().ok();
        }
        self.child.wait().ok();
    }
}

/// Keeps a console window from flashing up for `command`. If we have a console it shares that, so
/// that Ctrl+C reaches it.
#[cfg(windows)]
fn without_new_console(command: &mut Command) -> &mut Command {
    use std::os::windows::process::CommandExt;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let has_console = std::fs::File::open("CONOUT$").is_ok();
    if has_console { command } else { command.creation_flags(CREATE_NO_WINDOW) }
}

/// Starts a shell that kills the group of `child` when our end of its pipe closes. The system
/// closes that however we end, even by SIGKILL.
#[cfg(unix)]
fn watchdog(child: &Child) -> Option<Child> {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(format!("read line; kill -s KILL -- -{}", child.id()));
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn watchdog(_: &Child) -> Option<Child> {
    None
}

fn relay(pipe: impl Read + Send + 'static, wrap: fn(String) -> Piece, sender: SyncSender<Piece>) {
    std::thread::spawn(move || {
        let mut reader = BufReader::new(pipe);
        let mut line = Vec::new();
        while reader.by_ref().take(1 << 16).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
            && sender.send(wrap(printable(&String::from_utf8_lossy(&line)))).is_ok()
        {
            line.clear();
        }
    });
}
