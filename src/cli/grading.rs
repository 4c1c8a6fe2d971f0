//! `judge` with a folder or several files.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::arguments::Style;
use super::files::{bad, name};
use super::judging::cancelled_by_signals;
use super::output::write_report;
use super::{Answer, Failure};
use crate::format::Format;
use crate::judge::grades::{self, Grade, Grader};
use crate::judge::solutions_in;
use crate::phrasing::io_cause;
use crate::trace;

pub(super) fn grade(
    sources: &[PathBuf],
    limit: Duration,
    style: Style,
    output: Option<PathBuf>,
    overwrite: bool,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let paths = solutions(sources)?;
    if let Some(path) = &output
        && Format::of_path(path) != Some(Format::Csv)
    {
        return Err(bad(path, "grades are written as .csv"));
    }
    let progress = &cancelled_by_signals()?;
    let grader = Grader {
        limit,
        // The grader notices a cancellation by itself.
        name_mistake: &|path, failure| {
            trace::name_mistake(path, failure, progress).unwrap_or(failure.mistake)
        },
        progress,
    };
    let mut grades = Vec::new();
    for grade in grader.grade(&paths) {
        let grade = grade.map_err(|cause| Failure::BadInput(cause.to_string()))?;
        if matches!(style, Style::Json) {
            write_json(&grade, out)?;
        }
        grades.push(grade);
    }
    if matches!(style, Style::Plain) {
        write_table(&grades, out)?;
    }
    if let Some(path) = &output {
        write_report(path, &grades::csv(&grades), &paths, overwrite)?;
    }
    Ok(if grades.iter().all(Grade::is_accepted) { Answer::Yes } else { Answer::No })
}

/// The files that were named, and the solutions in the folders that were.
fn solutions(sources: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut paths = Vec::new();
    for source in sources {
        let unreadable = |cause| bad(source, io_cause(&cause));
        let is_folder = source.metadata().map_err(unreadable)?.is_dir();
        let found =
            if is_folder { solutions_in(source).map_err(unreadable)? } else { vec![source.into()] };
        if found.is_empty() {
            return Err(bad(source, "it has no .py, .js, .java, .cpp or .rs file"));
        }
        for path in found {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
    }
    Ok(paths)
}

fn write_json(grade: &Grade, out: &mut dyn Write) -> io::Result<()> {
    let mut line = json!({
        "file": grade.path.to_string_lossy(),
        "passed": grade.passed,
        "cases": grade.cases,
        "verdict": grade.verdict(),
        "mistake": grade.mistake.map(|mistake| mistake.to_string()),
    });
    if let Err(error) = &grade.outcome {
        line["error"] = error.as_str().into();
    }
    writeln!(out, "{line}")?;
    out.flush()
}

fn write_table(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    let mut rows: Vec<_> = grades.iter().collect();
    rows.sort_by_cached_key(|grade| grade.group());
    let width = rows.iter().map(|grade| name(&grade.path).chars().count()).fold(4, usize::max);
    writeln!(out, "{:width$}  {:>7}  {:14}  Mistake", "File", "Passed", "Verdict")?;
    for grade in rows {
        let file = name(&grade.path);
        let passed = format!("{}/{}", grade.passed, grade.cases);
        let mistake = grade.mistake_name();
        let line = format!("{file:width$}  {passed:>7}  {:14}  {mistake}", grade.verdict());
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
