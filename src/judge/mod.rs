//! Testing someone's program, and finding a small dungeon that breaks it. Nothing is sandboxed.

mod build;
pub mod cases;
mod entry;
mod folder;
pub mod grades;
mod java;
mod messages;
mod numbering;
mod pasted;
pub mod process;
mod program;
mod shrink;
mod source;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::mem::discriminant;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::dungeon::Grid;
use crate::lesson::mistake::{Mistake, Model};
use crate::phrasing::{count, number};
use crate::progress::{Cancelled, Progress};
pub use build::{Built, Profile};
use cases::expected;
pub use folder::solutions_in;
use program::Program;
pub use program::{MARK, input};
pub use source::{Language, Source};

pub const USUAL_SEED: u64 = 1;
pub const USUAL_LIMIT: Duration = Duration::from_secs(5);
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// A mistake is recognised by the answers to the cases of up to this many cells.
const LARGEST_PROBE: usize = 600;
/// The least upper bound that a binary search is taken to have.
const LOWEST_CAP: i64 = 100;

/// What is to be tested.
pub enum Subject {
    /// A source file in the form that LeetCode takes.
    Source(PathBuf),
    /// The same, for a solution that has no file.
    Text(Source),
    /// A program that reads one case and prints the answer last.
    Command(Vec<OsString>),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The solution can't be built or started.
    #[error("{0}")]
    Unusable(String),
    #[error("{}", crate::phrasing::io_cause(.0))]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// What a program did with one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Answer(i64),
    NoNumber(String),
    /// It stopped, with this error of its own.
    Crash(String),
    TooSlow(String),
}

/// The result of testing a solution.
#[derive(Debug)]
pub struct Verdict {
    /// How many cases were run.
    pub cases: usize,
    pub failure: Option<Failure>,
}

/// A dungeon that breaks a solution.
#[derive(Debug)]
pub struct Failure {
    pub grid: Grid,
    pub expected: i64,
    pub reply: Reply,
    pub mistake: Option<Mistake>,
    /// What the program printed for this dungeon.
    pub printed: String,
    /// Whether the program passes this case in a fresh process.
    pub needs_earlier_cases: bool,
}

impl Failure {
    fn new(grid: &Grid, reply: Reply, printed: &str) -> Self {
        Self {
            grid: grid.clone(),
            expected: expected(grid),
            reply,
            mistake: None,
            printed: printed.into(),
            needs_earlier_cases: false,
        }
    }
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self.failure.as_ref().map(|failure| &failure.reply) {
            None => "accepted",
            Some(Reply::Answer(_) | Reply::NoNumber(_)) => "wrong answer",
            Some(Reply::Crash(_)) => "crash",
            Some(Reply::TooSlow(_)) => "too slow",
        }
    }

    /// The verdict in words, without the program's own error.
    pub fn sentences(&self) -> Vec<String> {
        let Some(failure) = &self.failure else {
            return vec![format!("It is right in all {}.", count(self.cases, "case"))];
        };
        let needs = format!("This {} dungeon needs {} HP", failure.grid.size(), failure.expected);
        let outcome = match &failure.reply {
            Reply::Answer(got) => format!("{needs}, and the program answers {}.", number(*got)),
            Reply::NoNumber(text) => {
                format!("{needs}, and the program answers “{text}”, which is no whole number.")
            }
            Reply::Crash(_) => format!("{needs}, and the program stops without an answer."),
            Reply::TooSlow(why) => format!("{needs}. {why}"),
        };
        let mut sentences = vec![outcome];
        if let Some(mistake) = failure.mistake {
            sentences.push(format!("It makes a classic mistake: {mistake}."));
        }
        if failure.needs_earlier_cases {
            sentences.push(
                "It passes this dungeon when run on it alone, so it may keep something from one \
                 case to the next, such as a global memo."
                    .into(),
            );
        }
        sentences
    }
}

/// Runs the suite on `subject`, with `limit` for each case, and shrinks the first failure.
pub fn judge(subject: &Subject, limit: Duration, progress: &Progress) -> Result<Verdict, Error> {
    let program = Program::new(subject, limit, progress)?;
    let suite: Vec<_> = cases::suite(USUAL_SEED).into_iter().map(|case| case.grid).collect();
    let Some((index, failure)) = first_failure(&program, &suite)? else {
        return Ok(Verdict { cases: suite.len(), failure: None });
    };
    Ok(Verdict { cases: index + 1, failure: Some(examine(&program, suite, failure)?) })
}

/// Shrinks a failure, and names its mistake.
fn examine(
    program: &Program<'_>,
    suite: Vec<Grid>,
    mut failure: Failure,
) -> Result<Failure, Error> {
    if !matches!(failure.reply, Reply::TooSlow(_)) {
        match fails_alone(program, &failure.grid)? {
            Some(alone) => failure = smallest(program, alone)?,
            None => failure.needs_earlier_cases = true,
        }
    }
    if matches!(failure.reply, Reply::Answer(_)) && !failure.needs_earlier_cases {
        failure.mistake = recognise(program, suite, &failure)?;
    }
    Ok(failure)
}

fn first_failure(program: &Program<'_>, grids: &[Grid]) -> Result<Option<(usize, Failure)>, Error> {
    let mut found = None;
    program.run(grids, &mut |index, reply, printed| {
        if reply == Reply::Answer(expected(&grids[index])) {
            if program.reports_progress {
                // The program notices a cancellation by itself.
                program.progress.report(index, grids.len()).ok();
            }
            return ControlFlow::Continue(());
        }
        found = Some((index, Failure::new(&grids[index], reply, printed)));
        ControlFlow::Break(())
    })?;
    Ok(found)
}

fn fails_alone(program: &Program<'_>, grid: &Grid) -> Result<Option<Failure>, Error> {
    Ok(first_failure(program, std::slice::from_ref(grid))?.map(|(_, failure)| failure))
}

/// The smallest dungeon that can be found in time on which the program fails in the same way.
fn smallest(program: &Program<'_>, failure: Failure) -> Result<Failure, Error> {
    let started = Instant::now();
    let is_alike = |other: &Failure| discriminant(&other.reply) == discriminant(&failure.reply);
    let small = shrink::shrink(failure.grid.clone(), |candidates| {
        let mut from = 0;
        while started.elapsed() < SHRINKING_TIME
            && let Some(batch) = candidates.get(from..).and_then(|rest| rest.chunks(100).next())
        {
            match first_failure(program, batch)? {
                Some((index, found)) if is_alike(&found) => return Ok(Some(from + index)),
                Some((index, _)) => from += index + 1,
                None => from += batch.len(),
            }
        }
        Ok::<_, Error>(None)
    })?;
    Ok(fails_alone(program, &small)?.filter(is_alike).unwrap_or(failure))
}

/// The classic mistake that gives every one of the program's answers, if only one does.
fn recognise(
    program: &Program<'_>,
    mut probes: Vec<Grid>,
    failure: &Failure,
) -> Result<Option<Mistake>, Error> {
    probes.retain(|grid| grid.size().cells() <= LARGEST_PROBE);
    probes.insert(0, failure.grid.clone());
    let mut answers = Vec::new();
    program.run(&probes, &mut |index, reply, _| {
        if let Reply::Answer(answer) = reply {
            answers.push((&probes[index], answer));
        }
        ControlFlow::Continue(())
    })?;
    if 2 * answers.len() < probes.len() {
        return Ok(None);
    }
    let matches =
        |model: &Model| answers.iter().all(|&(grid, answer)| model.answer(grid) == Some(answer));
    let mut mistakes: Vec<_> =
        Model::all().into_iter().filter(matches).map(|model| model.mistake).collect();
    if is_capped_search(&answers, &failure.reply) {
        mistakes.push(Mistake::CappedSearch);
    }
    Ok(mistakes.first().copied().filter(|first| mistakes.iter().all(|other| other == first)))
}

/// Whether the answers are right up to some HP, and are all `wrong_reply` above it, as those of a
/// search that runs out of range are.
fn is_capped_search(answers: &[(&Grid, i64)], wrong_reply: &Reply) -> bool {
    let (right, wrong): (Vec<_>, Vec<_>) =
        answers.iter().copied().partition(|&(grid, answer)| answer == expected(grid));
    let cap = right.iter().map(|&(_, answer)| answer).max().unwrap_or(0);
    let is_past_cap = |&(grid, answer): &(&Grid, i64)| {
        expected(grid) > cap && Reply::Answer(answer) == *wrong_reply
    };
    cap >= LOWEST_CAP && wrong.len() > 2 && wrong.iter().all(is_past_cap)
}
