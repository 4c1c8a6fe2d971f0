//! `verify`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::{Inputs, Style};
use super::files::{Opened, open};
use super::maximum::MaximumReport;
use super::report::write_json_line;
use super::{Answer, Failure, note};
use crate::dungeon::Dungeon;
use crate::phrasing::count;
use crate::solver::{Breach, Table, Verdict};

/// Prints a line for each level that can't be won or whose intent is broken. A file that can't be
/// read doesn't stop the others.
pub(super) fn verify(
    Inputs { files, choice }: &Inputs,
    style: Style,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let (mut levels, mut faulty, mut unread) = (0, 0, 0);
    for path in files {
        let opened = match open(path, choice) {
            Ok(opened) => opened,
            Err(Failure::BadInput(message)) => {
                note(message);
                unread += 1;
                continue;
            }
            Err(other) => return Err(other),
        };
        for index in opened.chosen_levels() {
            let Some(dungeon) = opened.contents.level(index) else { continue };
            let findings = Findings::of(&dungeon);
            levels += 1;
            if !findings.reasons.is_empty() {
                faulty += 1;
                findings.write(&opened, index, style, out)?;
            }
        }
    }
    out.flush()?;
    let summary = format!("{} checked, {faulty} at fault", count(levels, "level"));
    if unread > 0 {
        return Err(Failure::BadInput(format!("{summary}; {} not read", count(unread, "file"))));
    }
    note(summary);
    Ok(if faulty == 0 { Answer::Yes } else { Answer::No })
}

/// How a level stands, as `--json` names it.
#[derive(Serialize)]
struct Findings {
    can_be_won: bool,
    /// `holds` or `broken`, if it has an intent.
    intent: Option<&'static str>,
    /// A clause for each thing that is wrong.
    reasons: Vec<String>,
}

#[derive(Serialize)]
struct LevelJson<'a> {
    file: &'a str,
    level: usize,
    title: &'a str,
    #[serde(flatten)]
    findings: &'a Findings,
}

impl Findings {
    fn of(dungeon: &Dungeon) -> Self {
        let Dungeon { grid, details } = dungeon;
        let table = Table::of(dungeon);
        let mut reasons = Vec::from_iter(why_unwinnable(dungeon, &table));
        let can_be_won = reasons.is_empty();
        let Some(intent) = &details.intent else {
            return Self { can_be_won, intent: None, reasons };
        };
        let breaches = Breach::all(intent, grid, &table, Verdict::new(grid, &table, None).as_ref());
        let untold = breaches.iter().filter(|&&breach| breach != Breach::NoRoute);
        reasons.extend(untold.map(Breach::to_string));
        let intent = Some(if breaches.is_empty() { "holds" } else { "broken" });
        Self { can_be_won, intent, reasons }
    }

    fn write(
        &self,
        opened: &Opened<'_>,
        index: usize,
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match style {
            Style::Plain => {
                writeln!(out, "{}: {}", opened.level_name(index), self.reasons.join("; "))
            }
            Style::Json => {
                let file = &opened.path.to_string_lossy();
                let title = &opened.contents.levels()[index].details.title;
                write_json_line(&LevelJson { file, level: index + 1, title, findings: self }, out)
            }
        }
    }
}

fn why_unwinnable(dungeon: &Dungeon, table: &Table) -> Option<String> {
    let Some(minimum) = table.min_hp() else {
        let remedy = MaximumReport::new(&dungeon.grid, table, None).and_then(|it| it.remedy());
        let remedy = remedy.map_or(String::new(), |remedy| format!(" ({remedy})"));
        return Some(format!("{}{remedy}", Breach::NoRoute));
    };
    let start = dungeon.details.start_hp?;
    (start < minimum)
        .then(|| format!("its start HP of {start} is below the {minimum} that it needs"))
}
