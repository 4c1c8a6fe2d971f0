//! Grading many solutions, each on every case.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cases::{self, expected};
use super::program::Program;
use super::{Error, Failure, Language, Reply, Subject, USUAL_SEED, Verdict, examine};
use crate::dungeon::{Grid, Size};
use crate::lesson::mistake::Mistake;
use crate::phrasing::excerpt;
use crate::progress::{Cancelled, Progress};

/// A case fails without being run once this many that fit inside it have been too slow.
const MOST_TIMEOUTS: usize = 3;

/// One file's row in the table.
#[derive(Debug)]
pub struct Grade {
    pub path: PathBuf,
    pub passed: usize,
    pub cases: usize,
    /// The verdict with its shrunk dungeon, or why the file could not be run.
    pub outcome: Result<Verdict, String>,
    pub mistake: Option<Mistake>,
}

impl Grade {
    pub fn verdict(&self) -> &'static str {
        self.outcome.as_ref().map_or("does not build", Verdict::name)
    }

    /// The few words that name its mistake, or nothing.
    pub fn mistake_name(&self) -> &'static str {
        self.mistake.map_or("", Mistake::name)
    }

    pub fn is_accepted(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|verdict| verdict.failure.is_none())
    }

    /// What rows are sorted by to group them: the accepted, each mistake, then each other verdict.
    pub fn group(&self) -> impl Ord + use<> {
        (!self.is_accepted(), self.mistake.is_none(), self.mistake_name(), self.verdict())
    }
}

/// How solutions are graded.
pub struct Grader<'a> {
    /// The time for each case.
    pub limit: Duration,
    /// Names the mistake behind a file's failure.
    pub name_mistake: &'a dyn Fn(&Path, &Failure) -> Option<Mistake>,
    pub progress: &'a Progress,
}

impl Grader<'_> {
    /// Grades the files in order, each as it is asked for. They take turns, so that none is slowed
    /// by another.
    pub fn grade(&self, paths: &[PathBuf]) -> impl Iterator<Item = Result<Grade, Cancelled>> {
        let suite: Vec<_> = cases::suite(USUAL_SEED).into_iter().map(|case| case.grid).collect();
        paths.iter().enumerate().map(move |(index, path)| {
            self.progress.report(index, paths.len())?;
            let (passed, outcome) = match self.run(path, &suite) {
                Ok((passed, verdict)) => (passed, Ok(verdict)),
                Err(Error::Cancelled(cancelled)) => return Err(cancelled),
                Err(cause) => (0, Err(cause.to_string())),
            };
            let failure = outcome.as_ref().ok().and_then(|verdict| verdict.failure.as_ref());
            let mistake = failure.and_then(|failure| (self.name_mistake)(path, failure));
            Ok(Grade { path: path.clone(), passed, cases: suite.len(), outcome, mistake })
        })
    }

    /// How many cases a file passes, and its verdict.
    fn run(&self, path: &Path, suite: &[Grid]) -> Result<(usize, Verdict), Error> {
        let mut program = Program::new(&Subject::Source(path.into()), self.limit, self.progress)?;
        program.reports_progress = false;
        let mut passed = 0;
        let mut first_failure = None;
        let mut too_slow: Vec<Size> = Vec::new();
        let mut waiting = suite.to_vec();
        // A crash or a timeout ends the process, so another takes the cases that are left.
        while !waiting.is_empty() {
            let mut done = 0;
            program.run(&waiting, &mut |index, reply, printed| {
                let grid = &waiting[index];
                done += 1;
                if matches!(reply, Reply::TooSlow(_)) {
                    too_slow.push(grid.size());
                }
                if reply == Reply::Answer(expected(grid)) {
                    passed += 1;
                } else if first_failure.is_none() {
                    first_failure = Some(Failure::new(grid, reply, printed));
                }
                ControlFlow::Continue(())
            })?;
            waiting.drain(..done);
            waiting.retain(|grid| !is_hopeless(grid.size(), &too_slow));
        }
        let failure = first_failure.map(|it| examine(&program, suite.to_vec(), it)).transpose()?;
        Ok((passed, Verdict { cases: suite.len(), failure }))
    }
}

fn is_hopeless(size: Size, too_slow: &[Size]) -> bool {
    let fits = |slow: &&Size| slow.rows() <= size.rows() && slow.columns() <= size.columns();
    too_slow.iter().filter(fits).count() >= MOST_TIMEOUTS
}

/// The table as CSV.
pub fn csv(grades: &[Grade]) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let mut text = String::from("file,passed,cases,verdict,mistake\r\n");
    for grade in grades {
        let Grade { passed, cases, .. } = grade;
        let file = quoted(&as_text(&grade.path));
        let mistake = quoted(grade.mistake_name());
        text += &format!("{file},{passed},{cases},{},{mistake}\r\n", grade.verdict());
    }
    // Without a byte order mark, Excel reads a legacy encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// A path that no spreadsheet takes for a formula, a number or a date. `./` in front sees to that,
/// and it still names the file.
fn as_text(path: &Path) -> String {
    let name = excerpt(&path.to_string_lossy(), usize::MAX);
    let is_plain = name.starts_with(char::is_alphanumeric) && Language::of_path(path).is_some();
    if is_plain || path.is_absolute() || name.starts_with("./") {
        name
    } else {
        format!("./{name}")
    }
}
