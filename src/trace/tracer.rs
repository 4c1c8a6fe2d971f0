//! Running a built solution under its language's tracer, from `assets/trace/`.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::recording::{MARK, Recording};
use super::{Error, MOST_DEPTH, TIME_LIMIT};
use crate::dungeon::Grid;
use crate::format::text::parse_whole;
use crate::judge::process::{Event, Process};
use crate::judge::{self, Built, Language, Profile, Reply, Source};
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// Where the tracer is written, inside the solution's folder.
const FOLDER: &str = "dungeonlab-tracer";
/// A line that takes longer is taken never to end.
const LONGEST_STEP: Duration = Duration::from_secs(5);

/// A solution that is ready to be traced.
pub(super) struct Tracer<'a> {
    built: Built,
    language: Language,
    progress: &'a Progress,
}

impl<'a> Tracer<'a> {
    pub fn new(source: &Source, progress: &'a Progress) -> Result<Self, Error> {
        let (name, code) = match source.language {
            Language::Python => ("tracer.py", include_str!("../../assets/trace/tracer.py")),
            Language::Java => ("Tracer.java", include_str!("../../assets/trace/Tracer.java")),
            Language::Cpp => ("gdb_tracer.py", include_str!("../../assets/trace/gdb_tracer.py")),
            Language::JavaScript => return Err(Error::Language("JavaScript")),
            Language::Rust => return Err(Error::Language("Rust")),
        };
        let built = Built::new(source, Profile::Debugging, progress)?;
        // The solution's helper files may have any name, so the tracer has a folder of its own.
        let folder = built.folder().join(FOLDER);
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join(name), code)?;
        let tracer = Self { built, language: source.language, progress };
        tracer.prepare()?;
        Ok(tracer)
    }

    /// Makes sure that the debugger is there, and builds Java's tracer.
    fn prepare(&self) -> Result<(), Error> {
        let (words, missing): (&[&str], _) = match self.language {
            Language::Java => (
                &["javac", "-encoding", "UTF-8", &format!("{FOLDER}/Tracer.java")],
                "tracing Java needs a whole JDK, with its module jdk.jdi",
            ),
            Language::Cpp => (
                &["gdb", "-nx", "-batch", "-ex", "python import json"],
                "tracing C++ needs gdb, with Python in it, and there is none on the PATH",
            ),
            _ => return Ok(()),
        };
        let words: Vec<_> = words.iter().map(OsString::from).collect();
        let mut process = match self.start(&words, &[]) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                return Err(Error::Missing(missing));
            }
            started => started?,
        };
        match process.listen(None, TIME_LIMIT, self.progress)? {
            Event::Ended(status) if status.success() => Ok(()),
            Event::Ended(_) => Err(Error::Missing(missing)),
            _ => Err(Error::TooLong),
        }
    }

    fn start(&self, words: &[OsString], grids: &[Grid]) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.built.folder());
        Process::start(&mut command, judge::input(grids)?.into())
    }

    /// What the solution answers without a tracer.
    pub fn reply(&self, grid: &Grid) -> Result<Reply, Error> {
        let mut process = self.start(&self.built.words, std::slice::from_ref(grid))?;
        let mut listen = |limit| process.listen(Some(judge::MARK), limit, self.progress);
        let mut event = listen(TIME_LIMIT)?;
        // The first mark says that it is ready.
        if let Event::Marked(_) = event {
            event = listen(judge::USUAL_LIMIT)?;
        } else {
            let cause = format!("it can't be loaded:\n{}", self.error_of(&process));
            return Err(judge::Error::Unusable(cause).into());
        }
        Ok(match event {
            Event::Marked(text) => parse_whole(&text)
                .map_or_else(|| Reply::NoNumber(excerpt(&text, 60)), Reply::Answer),
            Event::Ended(status) => {
                Reply::Crash(format!("{}\n({status})", self.error_of(&process)).trim().into())
            }
            Event::TimedOut | Event::Flooded => Reply::TooSlow("It gave no answer in time.".into()),
        })
    }

    /// The first lines of what `process` has printed as errors, in terms of the user's own file.
    fn error_of(&self, process: &Process) -> String {
        let text = self.built.explain(&process.err);
        let lines: Vec<_> = text.trim().lines().take(20).map(|line| excerpt(line, 200)).collect();
        lines.join("\n")
    }

    /// Records a run on `grid`, up to its end, `most_steps` or another limit.
    pub fn record(&self, grid: &Grid, most_steps: usize) -> Result<Recording, Error> {
        let mut process = self.start(&self.words(grid), std::slice::from_ref(grid))?;
        let mut recording = Recording::default();
        let started = Instant::now();
        while recording.steps.len() < most_steps && recording.depth() < MOST_DEPTH {
            let mut wait = TIME_LIMIT.saturating_sub(started.elapsed());
            if !recording.steps.is_empty() {
                wait = wait.min(LONGEST_STEP);
            }
            match process.listen(Some(MARK), wait, self.progress)? {
                // Anything else is the solution's own output, or a line too long to be of use.
                Event::Marked(text) => {
                    if let Ok(event) = serde_json::from_str(&text) {
                        recording.add(event);
                    }
                }
                Event::Ended(_) if recording.steps.is_empty() => {
                    let cause =
                        process.err.trim().lines().next_back().unwrap_or("it gave no reason");
                    return Err(Error::NoSteps(excerpt(cause, 200)));
                }
                Event::Ended(_) => return Ok(recording),
                _ => break,
            }
        }
        recording.is_cut_short = true;
        Ok(recording)
    }

    /// The command that traces. Of a large array, a tracer reports what `grid` and its padding need.
    fn words(&self, grid: &Grid) -> Vec<OsString> {
        let file = &self.built.file_name;
        let rows = (grid.size().rows() + 2).to_string();
        let columns = (grid.size().columns() + 2).to_string();
        let owned = |words: &[&str]| words.iter().map(OsString::from).collect::<Vec<_>>();
        let own = &self.built.words[..];
        match self.language {
            Language::Java => {
                let tracer = ["-XX:TieredStopAtLevel=1", "-cp", FOLDER, "Tracer"];
                [&own[..1], &owned(&tracer), &owned(&[file, &rows, &columns]), own].concat()
            }
            Language::Cpp => {
                let script = format!("{FOLDER}/gdb_tracer.py");
                let run = format!("python main({file:?}, {rows}, {columns})");
                let gdb = ["gdb", "-nx", "-batch", "-x", &script, "-ex", &run, "--args"];
                [&owned(&gdb), own].concat()
            }
            _ => {
                let harness = own.iter().position(|word| word == "harness.py").unwrap_or(1);
                let tracer = owned(&[&format!("{FOLDER}/tracer.py"), file, &rows, &columns]);
                [&own[..harness], &tracer, &own[harness..]].concat()
            }
        }
    }
}
