//! Testing someone's program, and finding a small dungeon that breaks it. Nothing is sandboxed.

mod build;
pub mod cases;
mod process;
mod program;
mod shrink;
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
use cases::expected;
use program::Program;

pub const USUAL_SEED: u64 = 1;
pub const USUAL_LIMIT: Duration = Duration::from_secs(5);
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// A mistake is recognised by the answers to the cases of up to this many cells.
const LARGEST_PROBE: usize = 600;
/// A program that never answers more than some smaller number is not searching.
const LOWEST_CAP: i64 = 100;

pub enum Subject {
    /// In the form that LeetCode takes.
    Source(PathBuf),
    /// It reads one case and prints the answer last.
    Command(Vec<OsString>),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It can't be built or started.
    #[error("{0}")]
    Unusable(String),
    #[error("{}", crate::phrasing::io_cause(.0))]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Answer(i64),
    NoNumber(String),
    /// With the program's own error.
    Crash(String),
    TooSlow(String),
}

#[derive(Debug)]
pub struct Verdict {
    /// How many were run.
    pub cases: usize,
    pub failure: Option<Failure>,
}

#[derive(Debug)]
pub struct Failure {
    pub grid: Grid,
    pub expected: i64,
    pub reply: Reply,
    pub mistake: Option<Mistake>,
    /// What the program printed for this dungeon.
    pub printed: String,
    /// It passes this case in a fresh process.
    pub needs_earlier_cases: bool,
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

    /// All but the program's own error.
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
        let mistake = failure
            .mistake
            .map(|mistake| format!("Its answers match a classic mistake: {mistake}."));
        let state = "It passes this dungeon when run on it alone, so it may keep something from one case to the next, such as a global memo.";
        [Some(outcome), mistake, failure.needs_earlier_cases.then(|| state.into())]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// `limit` is for each case.
pub fn judge(subject: &Subject, limit: Duration, progress: &Progress) -> Result<Verdict, Error> {
    let program = Program::new(subject, limit, progress)?;
    let suite: Vec<_> = cases::suite(USUAL_SEED).into_iter().map(|case| case.grid).collect();
    let Some((index, mut failure)) = first_failure(&program, &suite)? else {
        return Ok(Verdict { cases: suite.len(), failure: None });
    };
    if !matches!(failure.reply, Reply::TooSlow(_)) {
        match fails_alone(&program, &failure.grid)? {
            Some(alone) => failure = smallest(&program, alone)?,
            None => failure.needs_earlier_cases = true,
        }
    }
    if matches!(failure.reply, Reply::Answer(_)) && !failure.needs_earlier_cases {
        failure.mistake = recognise(&program, suite, &failure)?;
    }
    Ok(Verdict { cases: index + 1, failure: Some(failure) })
}

fn first_failure(program: &Program<'_>, grids: &[Grid]) -> Result<Option<(usize, Failure)>, Error> {
    let mut found = None;
    program.run(grids, &mut |index, reply, printed| {
        let (grid, expected) = (grids[index].clone(), expected(&grids[index]));
        if reply == Reply::Answer(expected) {
            // The program notices a cancellation by itself.
            program.progress.report(index, grids.len()).ok();
            return ControlFlow::Continue(());
        }
        found = Some((
            index,
            Failure {
                grid,
                expected,
                reply,
                mistake: None,
                printed: printed.into(),
                needs_earlier_cases: false,
            },
        ));
        ControlFlow::Break(())
    })?;
    Ok(found)
}

fn fails_alone(program: &Program<'_>, grid: &Grid) -> Result<Option<Failure>, Error> {
    Ok(first_failure(program, std::slice::from_ref(grid))?.map(|(_, failure)| failure))
}

fn smallest(program: &Program<'_>, failure: Failure) -> Result<Failure, Error> {
    let (started, is_alike) = (Instant::now(), |other: &Failure| {
        discriminant(&other.reply) == discriminant(&failure.reply)
    });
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

/// A mistake is named only if it alone gives every one of the program's answers.
fn recognise(
    program: &Program<'_>,
    mut probes: Vec<Grid>,
    failure: &Failure,
) -> Result<Option<Mistake>, Error> {
    probes.retain(|grid| grid.size().cells() <= LARGEST_PROBE);
    probes.insert(0, failure.grid.clone());
    let mut answers = Vec::new();
    program.run(&probes, &mut |index, reply, _| {
        answers.extend(if let Reply::Answer(answer) = reply {
            Some((&probes[index], answer))
        } else {
            None
        });
        ControlFlow::Continue(())
    })?;
    if 2 * answers.len() < probes.len() {
        return Ok(None);
    }
    let matches =
        |model: &Model| answers.iter().all(|&(grid, answer)| model.answer(grid) == Some(answer));
    let mut mistakes: Vec<_> =
        Model::all().into_iter().filter(matches).map(|model| model.mistake).collect();
    // A search that runs out answers the same, whatever the dungeon.
    let cap = answers
        .iter()
        .filter(|&&(grid, answer)| answer == expected(grid))
        .map(|it| it.1)
        .max()
        .unwrap_or(0);
    let is_past_cap = |&(grid, answer): &(&Grid, i64)| {
        expected(grid) > cap && Reply::Answer(answer) == failure.reply
    };
    if cap >= LOWEST_CAP
        && answers.iter().all(|it| it.1 == expected(it.0) || is_past_cap(it))
        && answers.iter().filter(|it| is_past_cap(it)).count() > 2
    {
        mistakes.push(Mistake::CappedSearch);
    }
    Ok(mistakes.first().copied().filter(|first| mistakes.iter().all(|other| other == first)))
}
