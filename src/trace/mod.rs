//! Watching someone's solution fill its table, and finding the line that goes wrong.
//!
//! [`trace`] is the way in, and a [`Trace`] is all that a view needs. Nothing is sandboxed.
//!
//! A tracer reports lines, variables and changes (`tracer`, `recording`). The solution is run twice:
//! on the dungeon that is asked for, and on a fixed probe. A dungeon of two cells can't show how a
//! table is kept, so the probe tells that (`holder`, `layout`, `scheme`). The other run is then read
//! in the same way (`table`), and searched for what went wrong (`finding`, `cause`).

mod cause;
mod ending;
mod expression;
mod finding;
mod holder;
mod layout;
mod measuring;
mod naming;
mod recording;
mod scheme;
mod skipping;
mod statement;
mod table;
mod tracer;
mod value;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::dungeon::{Cell, Grid, Size};
use crate::judge::{self, Reply, Source};
use crate::phrasing::grouped;
use crate::progress::{Cancelled, Progress};
use crate::solver::Table;
pub use finding::Finding;
use finding::Inquiry;
pub use naming::name_mistake;
use recording::Recording;
use scheme::Scheme;
use statement::Statements;
pub use table::{TracedTable, Write};
use tracer::Tracer;
pub use value::Value;

/// The most cells of a dungeon that is traced.
pub const MOST_CELLS: usize = 400;
const MOST_STEPS: usize = 20_000;
/// The most steps of the probe, and of a run that is known not to end.
const FEWER_STEPS: usize = 2_000;
/// The most calls that are under way at once. It is more than any route has cells.
const MOST_DEPTH: usize = MOST_CELLS + 50;
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// An oblong dungeon in which only the entries at the floor are alike.
#[rustfmt::skip]
const PROBE: [[i64; 5]; 4] = [
    [ -3,   5, -12,  -7,   4],
    [ -8, -14,   9,  -2, -16],
    [  6,  -4, -11,  30,  -9],
    [-13,  25,  -6, -10,  -5],
];

/// Why there is no trace. Each displays as a clause that can follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} can't be traced, only Python, Java and C++")]
    Language(&'static str),
    /// A tool that tracing needs, and judging doesn't, is not installed.
    #[error("{0}")]
    Missing(&'static str),
    #[error("a dungeon of at most {MOST_CELLS} cells can be traced, and this one is {0}")]
    TooLarge(Size),
    #[error("a dungeon with walls can't be traced, since a solution takes only numbers")]
    Walls,
    #[error(
        "a trace has at most {} steps and takes at most {} s, so try a smaller dungeon",
        grouped(MOST_STEPS as u64),
        TIME_LIMIT.as_secs()
    )]
    TooLong,
    /// The tracer ended, with this last word, before any line had run.
    #[error("the tracer saw no line of it run: {0}")]
    NoSteps(String),
    /// The solution can't be read, built or started.
    #[error(transparent)]
    Judge(judge::Error),
    #[error("{}", crate::phrasing::io_cause(.0))]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<judge::Error> for Error {
    fn from(error: judge::Error) -> Self {
        match error {
            judge::Error::Cancelled(cancelled) => Self::Cancelled(cancelled),
            other => Self::Judge(other),
        }
    }
}

/// One run of a solution on one dungeon.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The user's code. [`Trace::line`] gives a line of it.
    pub source: Source,
    pub grid: Grid,
    /// The HP that the dungeon needs.
    pub expected: i64,
    pub got: Reply,
    /// The lines in the order that they ran. There is at least one.
    pub steps: Vec<Step>,
    /// Whether the steps end at a limit, before the program does.
    pub is_cut_short: bool,
    /// `None` if the solution has no table with an entry for each cell, as a binary search hasn't.
    pub table: Option<TracedTable>,
    /// `None` if nothing is seen to go wrong.
    pub finding: Option<Finding>,
}

/// One run of one line. A line that makes a call has another step when the call returns.
#[derive(Clone, Debug)]
pub struct Step {
    /// The line of the user's file, from 1.
    pub line: usize,
    pub function: String,
    /// How many of the solution's own calls it is inside, from 0.
    pub depth: usize,
    /// The variables as the line starts, with the fields and globals that are in reach.
    pub locals: Vec<Local>,
}

/// A variable at one step.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: String,
    /// Its value, in at most 61 characters, none of which is a control character.
    pub text: Arc<str>,
    value: Arc<serde_json::Value>,
    /// The index of the list or map that it is, among those of the recording.
    container: Option<usize>,
}

impl Step {
    fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().find(|local| local.name == name)
    }
}

impl Trace {
    /// The text of the line with this number, from 1.
    pub fn line(&self, number: usize) -> &str {
        self.source.text.lines().nth(number.wrapping_sub(1)).unwrap_or_default()
    }

    pub fn is_right(&self) -> bool {
        self.got == Reply::Answer(self.expected)
    }

    pub fn first_wrong(&self) -> Option<&Write> {
        self.table.as_ref()?.first_wrong()
    }

    /// The step to stop at: that of the first wrong write, or else that of the finding.
    pub fn stop(&self) -> Option<usize> {
        let finding = self.finding.as_ref().filter(|finding| finding.blames_line);
        let of_finding = finding.map(|finding| finding.step);
        self.first_wrong().map(|write| write.step).or(of_finding)
    }
}

/// A recording, with all that is needed to read it.
struct Run<'a> {
    statements: &'a Statements,
    grid: &'a Grid,
    right: Table,
    expected: i64,
    got: Reply,
    recording: Recording,
}

impl<'a> Run<'a> {
    fn new(
        tracer: &Tracer<'_>,
        statements: &'a Statements,
        grid: &'a Grid,
        most_steps: usize,
    ) -> Result<Self, Error> {
        let got = tracer.reply(grid)?;
        let is_endless = matches!(got, Reply::TooSlow(_));
        let mut recording =
            tracer.record(grid, if is_endless { FEWER_STEPS } else { most_steps })?;
        // A tracer that fails leaves calls open which the program has ended.
        recording.is_cut_short |= recording.depth() > 0 && matches!(got, Reply::Answer(_));
        statements.correct(&mut recording);
        let right = Table::new(grid);
        let expected = right.min_hp().ok_or(Error::Walls)?.into();
        Ok(Self { statements, grid, right, expected, got, recording })
    }

    fn is_right(&self) -> bool {
        self.got == Reply::Answer(self.expected)
    }

    /// The container that is the dungeon: the first that the solution has in reach as rows.
    fn dungeon(&self) -> Option<usize> {
        let locals = &self.recording.steps.first()?.locals;
        let rows = self.grid.size().rows();
        let is_dungeon = |local: &&Local| {
            local.value.as_array().is_some_and(|it| it.len() == rows && it[0].is_array())
        };
        locals.iter().find(is_dungeon)?.container
    }

    fn is_too_deep(&self) -> bool {
        self.recording.depth() >= MOST_DEPTH && !matches!(self.got, Reply::Answer(_))
    }
}

/// Builds the solution at `path`, and traces it on `grid`. It takes seconds.
///
/// A crash or an endless loop is no error: the trace has the steps up to it. No process is left
/// when this returns, which it does soon after `progress` is cancelled.
pub fn trace(path: &Path, grid: &Grid, progress: &Progress) -> Result<Trace, Error> {
    trace_source(Source::read(path)?, grid, progress)
}

/// As [`trace`], for a solution that has been read or pasted.
pub fn trace_source(source: Source, grid: &Grid, progress: &Progress) -> Result<Trace, Error> {
    if grid.size().cells() > MOST_CELLS {
        return Err(Error::TooLarge(grid.size()));
    }
    if grid.has_walls() {
        return Err(Error::Walls);
    }
    let tracer = Tracer::new(&source, progress)?;
    progress.report(1, 2)?;
    let statements = Statements::of(&source);
    let probe_grid = Grid::from_fn(Size::clamped(PROBE.len(), PROBE[0].len()), |pos| {
        Cell::clamped(PROBE[pos.row][pos.column])
    });
    let (run, probe) = std::thread::scope(|scope| {
        let probe = scope.spawn(|| Run::new(&tracer, &statements, &probe_grid, FEWER_STEPS));
        let run = Run::new(&tracer, &statements, grid, MOST_STEPS);
        (run, probe.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let (run, probe) = (run?, probe?);
    let (table, finding) = analyse(&run, &probe);
    let is_cut_short = run.recording.is_cut_short;
    if run.recording.steps.is_empty() || (is_cut_short && finding.is_none()) {
        return Err(Error::TooLong);
    }
    let Run { expected, got, recording: Recording { steps, .. }, .. } = run;
    Ok(Trace { source, grid: grid.clone(), expected, got, steps, is_cut_short, table, finding })
}

fn analyse(run: &Run<'_>, probe: &Run<'_>) -> (Option<TracedTable>, Option<Finding>) {
    // With a wrong size, no table lies on the dungeon as it was meant to.
    if let Some(finding) = Finding::of_same_lengths(run, probe) {
        return (None, Some(finding));
    }
    let ending = Finding::of_ending(run);
    // A solution that crashes on the probe may still fill a table on this dungeon.
    let has_probe_crashed = matches!(probe.got, Reply::Crash(_));
    let scheme = Scheme::find(probe).or_else(|| has_probe_crashed.then(|| Scheme::find(run))?);
    let Some(scheme) = scheme else {
        return (None, ending.or_else(|| Finding::without_table(run, probe)));
    };
    let is_ever_wrong = !run.is_right() || !probe.is_right();
    let probed = TracedTable::new(probe, &scheme, true);
    // Right answers from a table that looks wrong may mean a convention that is not known here.
    let is_understood =
        probed.first_wrong().is_none() || naming::modelled(&[(probe.grid, &probed)]).is_some();
    let is_judged = !scheme.is_forward && (is_ever_wrong || is_understood);
    let table = TracedTable::new(run, &scheme, is_judged);
    if !is_judged && !is_ever_wrong {
        return (Some(table), None);
    }
    let skipping_loop = skipping::skipping_loop(probe, &probed);
    let inquiry = Inquiry { run, scheme: &scheme, table: &table, skipping_loop };
    let mut finding = ending.or_else(|| inquiry.finding());
    if let Some(finding) = &mut finding
        && finding.mistake.is_none()
        && table.first_wrong().is_some_and(|wrong| wrong.step == finding.step)
    {
        finding.mistake = naming::modelled(&[(probe.grid, &probed), (run.grid, &table)]);
    }
    (Some(table), finding)
}
