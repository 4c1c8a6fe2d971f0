//! `trace`.

use std::io::Write;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::arguments::Style;
use super::files::{Opened, bad, name};
use super::judging::{self, cancelled_by_signals};
use super::{Answer, Failure, note};
use crate::dungeon::{Cell, Grid, Pos, Size};
use crate::judge::{self, Reply, Subject, USUAL_LIMIT, Verdict};
use crate::lesson::mistake::Mistake;
use crate::phrasing::{count, excerpt, number};
use crate::progress::Progress;
use crate::trace::{self, Error, Trace, TracedTable, Value};

/// What a solution that nothing breaks is run on.
const EXAMPLE: [[i64; 3]; 3] = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
const LONGEST_LINE: usize = 200;

/// Traces `source` on `file`, or else on a dungeon that breaks it, or else on an example.
pub(super) fn trace(
    source: &Path,
    file: Option<Opened<'_>>,
    style: Style,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let progress = cancelled_by_signals()?;
    let (grid, mut verdict) = match &file {
        Some(file) => {
            file.note_maximum_set_aside()?;
            (file.dungeon()?.grid, None)
        }
        None => {
            let verdict = test(source, &progress)?;
            (dungeon_for(&verdict), Some(verdict))
        }
    };
    let trace = match trace::trace(source, &grid, &progress) {
        Ok(trace) => Some(trace),
        Err(cause @ (Error::Cancelled(_) | Error::Judge(_))) => return Err(bad(source, cause)),
        Err(cause @ (Error::TooLarge(_) | Error::Walls | Error::TooLong)) if file.is_some() => {
            return Err(bad(source, cause));
        }
        Err(cause) => {
            note(format_args!("{}: {cause}. Here is the judge's verdict alone", name(source)));
            if verdict.is_none() {
                verdict = Some(test(source, &progress)?);
            }
            None
        }
    };
    let report = Report { verdict, trace };
    match style {
        Style::Json => writeln!(out, "{}", report.as_json())?,
        Style::Plain => writeln!(out, "{}", report.as_text())?,
    }
    Ok(if report.is_accepted() { Answer::Yes } else { Answer::No })
}

fn test(source: &Path, progress: &Progress) -> Result<Verdict, Failure> {
    judge::judge(&Subject::Source(source.into()), USUAL_LIMIT, progress)
        .map_err(|cause| bad(source, cause))
}

fn dungeon_for(verdict: &Verdict) -> Grid {
    match &verdict.failure {
        Some(failure) if failure.grid.size().cells() <= trace::MOST_CELLS => failure.grid.clone(),
        _ => Grid::from_fn(Size::clamped(3, 3), |pos| Cell::clamped(EXAMPLE[pos.row][pos.column])),
    }
}

/// What there is to say. It has at least one of the two.
struct Report {
    verdict: Option<Verdict>,
    trace: Option<Trace>,
}

impl Report {
    fn failure(&self) -> Option<&judge::Failure> {
        self.verdict.as_ref()?.failure.as_ref()
    }

    fn is_accepted(&self) -> bool {
        self.failure().is_none() && self.trace.as_ref().is_none_or(Trace::is_right)
    }

    fn mistake(&self) -> Option<Mistake> {
        let by_answers = self.failure().and_then(|failure| failure.mistake);
        self.trace.as_ref().map_or(by_answers, |trace| trace.mistake(by_answers))
    }

    fn as_json(&self) -> Json {
        let trace = self.trace.as_ref();
        let run = match (trace, self.failure()) {
            (Some(trace), _) => Some((&trace.grid, trace.expected, &trace.got)),
            (None, Some(failure)) => Some((&failure.grid, failure.expected, &failure.reply)),
            (None, None) => None,
        };
        let table = trace.and_then(|trace| trace.table.as_ref());
        let writes = table.into_iter().flat_map(|table| &table.writes);
        let mut json = json!({
            "dungeon": run.map(|(grid, ..)| rows(grid)),
            "expected": run.map(|(_, expected, _)| expected),
            "got": if let Some((.., Reply::Answer(got))) = run { Some(got) } else { None },
            "table": table.map(|table| &table.name),
            "writes": writes.map(write_as_json).collect::<Json>(),
            "first_wrong": table.and_then(TracedTable::first_wrong).map(write_as_json),
            "finding": trace.and_then(|trace| Some(&trace.finding.as_ref()?.sentence)),
            "mistake": self.mistake().map(|mistake| mistake.to_string()),
            "verdict": self.verdict.as_ref().map(Verdict::name),
        });
        if let Some((.., Reply::Crash(error))) = run {
            json["error"] = error.as_str().into();
        }
        json
    }

    fn as_text(&self) -> String {
        let mut paragraphs = Vec::new();
        // A trace that shows the failure says all that the verdict would.
        let is_shown = self.trace.as_ref().is_some_and(|trace| !trace.is_right());
        if let Some(verdict) = &self.verdict
            && !is_shown
        {
            paragraphs.push(judging::as_text(verdict));
        }
        if let Some(trace) = &self.trace {
            paragraphs.extend(describe(trace));
            if let Some(mistake) = self.mistake() {
                paragraphs.push(format!("This is a classic mistake: {mistake}."));
            }
        }
        paragraphs.join("\n\n")
    }
}

fn rows(grid: &Grid) -> Json {
    grid.rows().map(|row| row.iter().map(|cell| json!(cell.value())).collect::<Json>()).collect()
}

fn write_as_json(write: &trace::Write) -> Json {
    let value = match &write.value {
        Value::Number(number) => json!(number),
        Value::Other(text) => json!(text),
    };
    json!({"line": write.line, "cell": [write.cell.row, write.cell.column], "value": value})
}

/// The paragraphs of a trace: the outcome, the finding, the line to look at, and the table.
fn describe(trace: &Trace) -> Vec<String> {
    let value = |pos| trace.grid.value(pos).map(number).unwrap_or_default();
    let mut paragraphs = vec![format!("{}\n{}", outcome(trace), aligned(trace.grid.size(), value))];
    if let Reply::Crash(error) = &trace.got {
        paragraphs.push(error.lines().map(plain).collect::<Vec<_>>().join("\n"));
    }
    let mut shown_step = None;
    if let Some(finding) = &trace.finding {
        paragraphs.push(format!("{}\n{}", finding.sentence, step_text(trace, finding.step)));
        let suspects: Vec<_> = finding.suspects.iter().map(|&it| line_text(trace, it)).collect();
        if !suspects.is_empty() {
            paragraphs.push(format!("Look at:\n{}", suspects.join("\n")));
        }
        shown_step = Some(finding.step);
    }
    let Some(table) = &trace.table else {
        if trace.is_right() {
            paragraphs.push("It keeps no table with one entry for each cell.".into());
        }
        if trace.stop().is_none() {
            paragraphs.push(line_counts(trace));
        }
        return paragraphs;
    };
    if let Some(wrong) = table.first_wrong()
        && shown_step != Some(wrong.step)
    {
        let heading = format!("The first wrong write is on line {}.", wrong.line);
        paragraphs.push(format!("{heading}\n{}", step_text(trace, wrong.step)));
    }
    paragraphs.push(table_text(trace, table));
    paragraphs
}

fn outcome(trace: &Trace) -> String {
    let reply = match &trace.got {
        Reply::Answer(got) => format!("answers {}", number(*got)),
        Reply::NoNumber(text) => format!("answers “{}”, which is no whole number", plain(text)),
        Reply::Crash(_) => "stops without an answer".into(),
        Reply::TooSlow(_) => "gives no answer in time".into(),
    };
    let size = trace.grid.size();
    format!("This {size} dungeon needs {} HP, and the program {reply}.", trace.expected)
}

fn line_text(trace: &Trace, line: usize) -> String {
    format!("{line:>5} | {}", plain(trace.line(line).trim()))
}

/// A step's line with its source text and variables, and any wrong write that it makes.
fn step_text(trace: &Trace, index: usize) -> String {
    let step = &trace.steps[index];
    let mut lines = vec![line_text(trace, step.line)];
    lines.extend(step.locals.iter().map(|it| format!("        {} = {}", it.name, it.text)));
    if let Some(table) = &trace.table
        && let Some(wrong) = table.writes_of(index).iter().find(|write| write.is_wrong)
        && let Some(right) = table.right_entry(wrong.cell)
    {
        let verb = if wrong.is_returned() { "Returned for" } else { "Written to" };
        lines.push(format!("      {verb} {}: {}", wrong.cell, wrong.value));
        lines.push(format!("      Belongs there: {}", number(right)));
    }
    lines.join("\n")
}

/// The table as it stands at the first wrong write, or else at the end.
fn table_text(trace: &Trace, table: &TracedTable) -> String {
    let name = &table.name;
    let (step, heading) = match table.first_wrong() {
        Some(wrong) => (wrong.step, format!("The table {name} after the first wrong write:")),
        None if table.quantity.is_some() => {
            (trace.steps.len(), format!("The table {name}, in which no write is wrong:"))
        }
        None => (trace.steps.len(), format!("The table {name}, whose entries are not judged:")),
    };
    let entry = |pos| match table.shown(step, pos) {
        Some(write) if write.is_wrong => format!("[{}]", write.value),
        Some(write) => write.value.to_string(),
        None => "·".into(),
    };
    let mut lines = vec![heading, aligned(trace.grid.size(), entry)];
    lines.extend(table.convention.clone());
    lines.join("\n")
}

/// The lines that ran, each with how many steps it had.
fn line_counts(trace: &Trace) -> String {
    let mut counts = std::collections::BTreeMap::new();
    for step in &trace.steps {
        *counts.entry(step.line).or_insert(0) += 1;
    }
    let mut lines = vec![format!("Its {}, by line:", count(trace.steps.len(), "step"))];
    for (line, times) in counts {
        lines.push(format!("{times:>7} × {line:>4} | {}", plain(trace.line(line))));
    }
    lines.join("\n")
}

/// A text for each cell, in columns.
fn aligned(size: Size, text: impl Fn(Pos) -> String) -> String {
    let texts: Vec<_> = size.region().positions().map(text).collect();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0) + 2;
    let row = |row: &[String]| row.iter().map(|text| format!("{text:>width$}")).collect::<String>();
    texts.chunks(size.columns()).map(row).collect::<Vec<_>>().join("\n")
}

/// A line of the user's own text, with nothing in it that a terminal would obey.
fn plain(line: &str) -> String {
    excerpt(&line.replace('\t', "    "), LONGEST_LINE)
}
