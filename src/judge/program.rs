//! Running a solution on cases.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::ControlFlow;
use std::process::Command;
use std::time::Duration;

use super::process::{Event, Process};
use super::{Built, Error, Profile, Reply, Source, Subject, cases};
use crate::dungeon::Grid;
use crate::format::text::parse_whole;
use crate::phrasing::{excerpt, io_cause};
use crate::progress::Progress;

/// What a harness prints at the start of a line that is meant for the judge.
pub const MARK: &str = "@dungeonlab:";
/// The time, beyond the limit, that an interpreter or a virtual machine gets to start.
const START_UP: Duration = Duration::from_secs(5);

/// A solution that is ready to run.
pub(super) struct Program<'a> {
    command: Vec<OsString>,
    /// Where it has been built with a harness, which takes many cases in one process.
    built: Option<Built>,
    limit: Duration,
    pub progress: &'a Progress,
    /// Whether `progress` measures this program's cases, and not some larger work.
    pub reports_progress: bool,
}

/// A function that is given each case's index, its reply, and what was printed for it.
type Listener<'a> = &'a mut dyn FnMut(usize, Reply, &str) -> ControlFlow<()>;

impl<'a> Program<'a> {
    pub fn new(subject: &Subject, limit: Duration, progress: &'a Progress) -> Result<Self, Error> {
        let build = |source: &Source| {
            Built::new(source, Profile::Judging, progress).map(|it| (it.words.clone(), Some(it)))
        };
        let (command, built) = match subject {
            Subject::Command(command) => (command.clone(), None),
            Subject::Source(path) => build(&Source::read(path)?)?,
            Subject::Text(source) => build(source)?,
        };
        Ok(Self { command, built, limit, progress, reports_progress: true })
    }

    fn start(&self, grids: &[Grid]) -> Result<Process, Error> {
        let (name, arguments) =
            self.command.split_first().ok_or(Error::Unusable("there is no command".into()))?;
        let mut command = Command::new(name);
        if let Some(built) = &self.built {
            command.current_dir(built.folder());
        }
        Process::start(command.args(arguments), input(grids)?.into()).map_err(|cause| {
            Error::Unusable(format!("{} can't be started: {}", name.display(), io_cause(&cause)))
        })
    }

    /// Runs the cases in order, until one gets no answer or `listener` breaks off.
    pub fn run(&self, grids: &[Grid], listener: Listener<'_>) -> Result<(), Error> {
        let mut shared = self.built.as_ref().map(|_| self.start_harness(grids)).transpose()?;
        for (index, grid) in grids.iter().enumerate() {
            let mut own;
            let process = match &mut shared {
                Some(process) => process,
                None => {
                    own = self.start(std::slice::from_ref(grid))?;
                    &mut own
                }
            };
            let event = process.listen(Some(MARK), self.limit, self.progress)?;
            let reply = self.reply(event, process);
            let has_ended = !matches!(reply, Reply::Answer(_) | Reply::NoNumber(_));
            if listener(index, reply, &process.out).is_break() || has_ended {
                break;
            }
        }
        Ok(())
    }

    fn start_harness(&self, grids: &[Grid]) -> Result<Process, Error> {
        let mut process = self.start(grids)?;
        match process.listen(Some(MARK), self.limit + START_UP, self.progress)? {
            Event::Marked(_) => Ok(process),
            Event::Ended(_) => {
                Err(Error::Unusable(format!("it can't be loaded:\n{}", self.error_of(&process))))
            }
            _ => Err(Error::Unusable("it never finishes loading".into())),
        }
    }

    fn error_of(&self, process: &Process) -> String {
        match &self.built {
            Some(built) => shortened_trace(&built.explain(&process.err)),
            None => shortened_trace(&process.err),
        }
    }

    fn reply(&self, event: Event, process: &Process) -> Reply {
        let answer = |text: &str| {
            parse_whole(text).map_or_else(|| Reply::NoNumber(excerpt(text, 60)), Reply::Answer)
        };
        match event {
            Event::Marked(text) => answer(&text),
            Event::Ended(status) if status.success() && self.built.is_none() => {
                let mut words = process.out.split(|c: char| c.is_whitespace() || ":=".contains(c));
                answer(words.rfind(|word| !word.is_empty()).unwrap_or_default())
            }
            Event::Ended(status) => {
                Reply::Crash(format!("{}\n({status})", self.error_of(process)).trim().into())
            }
            Event::TimedOut => {
                Reply::TooSlow(format!("It gave no answer in {} s.", self.limit.as_secs_f64()))
            }
            Event::Flooded => Reply::TooSlow("It was stopped after printing 256 MiB.".into()),
        }
    }
}

/// A file with the cases, to be a program's standard input.
pub fn input(grids: &[Grid]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    for grid in grids {
        file.write_all(cases::text(grid).as_bytes())?;
    }
    file.rewind()?;
    Ok(file)
}

/// The start and the end of a long trace. Languages differ in which of them names the error.
fn shortened_trace(text: &str) -> String {
    let mut lines: Vec<_> =
        text.trim().lines().map(|line| &line[..line.floor_char_boundary(200)]).collect();
    if lines.len() > 21 {
        lines.splice(8..lines.len() - 12, ["…"]);
    }
    lines.join("\n")
}
