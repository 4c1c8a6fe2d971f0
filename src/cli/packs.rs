//! `pack` and `list`.

use std::io::{self, Write};

use serde::Serialize;

use super::arguments::{Inputs, Style};
use super::files::{Opened, name, open};
use super::maximum::MaximumReport;
use super::output::Output;
use super::report::{text_or, write_json_line};
use super::{Answer, Failure, note};
use crate::dungeon::{Contents, Details, Dungeon, Grid, Hp, Merger, Pack, Precedence};
use crate::export::Export;
use crate::phrasing::excerpt;
use crate::solver::{Breach, Foresight, Greedy, Table, Verdict};

/// Joins the inputs. The first pack among them gives the title and the other details. A level
/// without a maximum HP takes that pack's, with a note.
pub(super) fn join(
    Inputs { files, choice }: &Inputs,
    title: Option<String>,
    output: &Output,
) -> Result<Export, Failure> {
    let mut first = None;
    let mut details = None::<Details>;
    let mut kinds = Vec::new();
    let mut levels = Vec::<Dungeon>::new();
    // The levels that have no maximum, each with its file and its index in the result.
    let mut unlimited = Vec::new();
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
        let inherited = opened.contents.details().max_hp;
        for (index, level) in levels.iter_mut().enumerate().skip(known) {
            if level.details.max_hp.or(inherited).is_none() {
                unlimited.push((path, index));
            }
            level.details.kinds.clear();
            merger.for_theirs.apply(&mut level.grid);
        }
        kinds = merger.kinds;
        let sizes = levels.iter().map(|level| level.grid.size());
        Pack::check(sizes).map_err(|cause| super::files::bad(path, cause))?;
        first.get_or_insert(opened);
    }
    let details = details.unwrap_or_default();
    if let Some(max_hp) = details.max_hp {
        for (path, index) in unlimited {
            let effect = effect_of_maximum(&levels[index].grid, max_hp);
            note(format_args!(
                "{}: as level {}, it takes the pack's maximum of {max_hp} HP, {effect}",
                name(path),
                index + 1
            ));
        }
    }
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

/// What a maximum does to the answer of a level that had none, as the end of a sentence.
fn effect_of_maximum(grid: &Grid, max_hp: Hp) -> String {
    match (Table::new(grid).min_hp(), Table::with_max_hp(grid, Some(max_hp)).min_hp()) {
        (None, _) => "and still has no route".into(),
        (Some(old), None) => format!("and now has no route, where it needed {old} HP"),
        (Some(old), Some(new)) if old == new => format!("and still needs {old} HP"),
        (Some(old), Some(new)) => format!("and now needs {new} HP, where it needed {old}"),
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
    foresight: Option<usize>,
    intent: Option<&'static str>,
    #[serde(flatten)]
    maximum: Option<MaximumReport>,
}

fn write_level_line(
    opened: &Opened<'_>,
    index: usize,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(dungeon) = opened.contents.level(index) else { return Ok(()) };
    let Dungeon { grid, details } = &dungeon;
    let size = grid.size();
    let level = index + 1;
    let table = Table::of(&dungeon);
    let verdict = Verdict::new(grid, &table, None);
    let maximum = MaximumReport::new(grid, &table, None);
    let minimum = verdict.as_ref().map(|verdict| verdict.start);
    let runner_up = verdict.as_ref().and_then(|verdict| Some(verdict.runner_up?.hp));
    let foresight = Foresight::of(grid, &table, details.start_hp);
    let breaches =
        details.intent.as_ref().map(|intent| Breach::all(intent, grid, &table, verdict.as_ref()));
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
                foresight: foresight.and_then(Foresight::moves),
                intent: breaches.map(|it| if it.is_empty() { "holds" } else { "broken" }),
                maximum,
            };
            write_json_line(&json, out)
        }
        Style::Plain => writeln!(
            out,
            "{}\t{level}\t{}\t{size}\t{}\t{}\tgreedy play {}\t{}\t{}\t{}",
            name(opened.path),
            excerpt(&details.title, 200),
            text_or(minimum.map(|hp| format!("{hp} HP")), "no route"),
            text_or(runner_up.map(|hp| format!("runner-up {hp} HP")), "no runner-up"),
            if greedy_survives { "survives" } else { "fails" },
            text_or(maximum.map(|maximum| maximum.summary()), ""),
            text_or(foresight.map(|it| format!("foresight {}", it.label())), "can't be won"),
            match breaches.as_deref() {
                None => "no intent".into(),
                Some([]) => "intent holds".into(),
                Some(breaches) => format!("intent broken: {}", Breach::joined(breaches)),
            },
        ),
    }
}
