//! `judge` and `cases`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::arguments::Style;
use super::files::bad;
use super::output::Output;
use super::{Answer, Failure};
use crate::export;
use crate::judge::{self, Reply, Subject, Verdict, cases};
use crate::phrasing::{capitalised, io_cause};
use crate::progress::Progress;
use crate::trace;

/// The most cells of a dungeon that is printed as text. JSON holds one of any size.
const MOST_CELLS_SHOWN: usize = 400;

pub(super) fn judge(
    subject: &Subject,
    limit: Duration,
    style: Style,
    output: Option<Output>,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let progress = cancelled_by_signals()?;
    let mut verdict = judge::judge(subject, limit, &progress).map_err(|cause| match subject {
        Subject::Source(path) => bad(path, cause),
        Subject::Text(_) | Subject::Command(_) => Failure::BadInput(cause.to_string()),
    })?;
    if let (Subject::Source(path), Some(failure)) = (subject, &mut verdict.failure) {
        failure.mistake =
            trace::name_mistake(path, failure, &progress).map_err(|cause| bad(path, cause))?;
    }
    match style {
        Style::Json => writeln!(out, "{}", as_json(&verdict))?,
        Style::Plain => writeln!(out, "{}", as_text(&verdict))?,
    }
    let Some(failure) = verdict.failure else { return Ok(Answer::Yes) };
    if let Some(output) = output {
        output.write(&output.export(failure.grid.into()), out)?;
    }
    Ok(Answer::No)
}

/// A handle that signals cancel. The program has its own process group, which Ctrl+C doesn't reach.
pub(super) fn cancelled_by_signals() -> std::io::Result<Progress> {
    let progress = Progress::default();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        let progress = progress.clone();
        std::thread::spawn(move || {
            for _ in signals.forever() {
                progress.cancel();
            }
        });
    }
    Ok(progress)
}

pub(super) fn as_text(verdict: &Verdict) -> String {
    let mut lines = vec![capitalised(verdict.name())];
    lines.extend(verdict.sentences());
    if let Some(failure) = &verdict.failure {
        lines.push(match failure.grid.size().cells() {
            ..=MOST_CELLS_SHOWN => format!("{:?}", failure.grid),
            _ => "The dungeon is too large to show; -o OUT writes it.".into(),
        });
        if let Reply::Crash(error) = &failure.reply {
            lines.push(error.clone());
        }
    }
    lines.join("\n")
}

fn as_json(verdict: &Verdict) -> Value {
    let mut json = json!({"verdict": verdict.name(), "cases": verdict.cases});
    if let Some(failure) = &verdict.failure {
        let rows = failure
            .grid
            .rows()
            .map(|row| row.iter().map(|cell| json!(cell.value())).collect::<Value>());
        json["dungeon"] = rows.collect();
        json["expected"] = failure.expected.into();
        json["got"] = if let Reply::Answer(got) = failure.reply { got.into() } else { Value::Null };
        json["mistake"] = failure.mistake.map(|mistake| mistake.to_string()).into();
        if let Reply::Crash(error) = &failure.reply {
            json["error"] = error.as_str().into();
        }
    }
    json
}

/// Writes the suite. A folder holds one suite, so it must not have cases other than these.
pub(super) fn write_cases(folder: &Path, seed: u64) -> Result<Answer, Failure> {
    let mut files = BTreeMap::new();
    for cases::Case { name, grid } in cases::suite(seed) {
        files.insert(folder.join(format!("{name}.in")), cases::text(&grid));
        files.insert(folder.join(format!("{name}.out")), format!("{}\n", cases::expected(&grid)));
    }
    let present = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    for entry in present.map_err(|cause| bad(folder, io_cause(&cause)))?.flatten() {
        let path = entry.path();
        let is_case =
            path.extension().is_some_and(|extension| extension == "in" || extension == "out");
        let is_same = |text: &String| fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes());
        if is_case && !files.get(&path).is_some_and(is_same) {
            return Err(bad(&path, "this is a case of another suite; use an empty folder"));
        }
    }
    for (path, text) in files {
        export::write_text(&path, &text).map_err(|cause| bad(&path, cause))?;
    }
    Ok(Answer::Yes)
}
