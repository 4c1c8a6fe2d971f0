//! `pack` and `list`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::{Inputs, Style};
use super::files::{Opened, name, open};
use super::output::Output;
use super::report::{text_or, write_json_line};
use super::{Answer, Failure, note};
use crate::dungeon::{Contents, Details, Dungeon, Hp, Merger, Pack, Precedence};
use crate::export::Export;
use crate::phrasing::excerpt;
use crate::solver::{Greedy, Table, Verdict};

/// Joins the inputs. The first pack among them gives the title and the other details.
pub(super) fn join(
    Inputs { files, choice }: &Inputs,
    title: Option<String>,
    output: &Output,
) -> Result<Export, Failure> {
    let mut first = None;
    let mut details = None::<Details>;
    let mut kinds = Vec::new();
    let mut levels = Vec::<Dungeon>::new();
    for path in files {
        let opened = open(path, choice)?;
        let merger = Merger::new(&kinds, &opened.contents.details().kinds, Precedence::Both);
        for remark in merger.notes() {
            note(format_args!("{}: {remark}", name(path)));
        }
        let known = levels.len();
        match &opened.contents {
            Contents::Pack(pack) if details.is_none() => {
                details = Some(pack.details.clone());
                levels.extend_from_slice(&pack.levels[opened.chosen_levels()]);
            }
            contents => {
                levels.extend(opened.chosen_levels().filter_map(|index| contents.level(index)))
            }
        }
        for level in &mut levels[known..] {
            level.details.kinds.clear();
            merger.for_theirs.apply(&mut level.grid);
        }
        kinds = merger.kinds;
        let sizes = levels.iter().map(|level| level.grid.size());
        Pack::check(sizes).map_err(|cause| super::files::bad(path, cause))?;
        first.get_or_insert(opened);
    }
    let details = details.unwrap_or_default();
    let details = Details { title: title.unwrap_or(details.title), kinds, ..details };
    let pack = Pack::new(details, levels).map_err(|cause| Failure::BadInput(cause.to_string()))?;
    let contents = Contents::Pack(pack);
    match first {
        // Nothing of the first input gives way to a later one, so the pack stands for it.
        Some(first) if choice.level.is_none() => {
            Ok(Export { level: None, ..output.export_of(Opened { contents, ..first })? })
        }
        _ => Ok(output.export(contents)),
    }
}

/// Prints a line for each level. A file that can't be read doesn't stop the others.
pub(super) fn list(
    Inputs { files, choice }: &Inputs,
    style: Style,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let mut failure = None;
    for path in files {
        match open(path, choice) {
            Ok(opened) => {
                for index in opened.chosen_levels() {
                    write_level_line(&opened, index, style, out)?;
                }
            }
            // The last failure is reported by the caller, and the earlier ones here.
            Err(Failure::BadInput(message)) => {
                if let Some(earlier) = failure.replace(message) {
                    note(earlier);
                }
            }
            Err(other) => return Err(other),
        }
    }
    out.flush()?;
    failure.map_or(Ok(Answer::Yes), |message| Err(Failure::BadInput(message)))
}

#[derive(Serialize)]
struct LevelJson<'a> {
    file: &'a str,
    level: usize,
    title: &'a str,
    rows: usize,
    columns: usize,
    min_hp: Option<i32>,
    runner_up_hp: Option<i32>,
    greedy_survives: bool,
}

fn write_level_line(
    opened: &Opened<'_>,
    index: usize,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Dungeon { grid, details } = &opened.contents.levels()[index];
    let size = grid.size();
    let level = index + 1;
    let verdict = Verdict::new(grid, &Table::new(grid), None);
    let minimum = verdict.as_ref().map(|verdict| verdict.start);
    let runner_up = verdict.as_ref().and_then(|verdict| Some(verdict.runner_up?.hp));
    let greedy_survives = verdict.is_some_and(|verdict| verdict.greedy == Greedy::Survives);
    match style {
        Style::Json => {
            let json = LevelJson {
                file: &opened.path.to_string_lossy(),
                level,
                title: &details.title,
                rows: size.rows(),
                columns: size.columns(),
                min_hp: minimum.map(Hp::get),
                runner_up_hp: runner_up.map(Hp::get),
                greedy_survives,
            };
            write_json_line(&json, out)
        }
        Style::Plain => writeln!(
            out,
            "{}\t{level}\t{}\t{size}\t{}\t{}\tgreedy play {}",
            name(opened.path),
            excerpt(&details.title, 200),
            text_or(minimum.map(|hp| format!("{hp} HP")), "no route"),
            text_or(runner_up.map(|hp| format!("runner-up {hp} HP")), "no runner-up"),
            if greedy_survives { "survives" } else { "fails" },
        ),
    }
}
