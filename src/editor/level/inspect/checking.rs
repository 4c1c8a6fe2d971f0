//! Check My Table: reading someone's table, and comparing it with the right one.

use std::path::PathBuf;

use super::LessonAction;
use crate::editor::Opening;
use crate::editor::dialogs::{Question, TablesDialog};
use crate::editor::effect::Effect;
use crate::editor::file::FileUpdate;
use crate::editor::jobs::{Job, Purpose, SLOW};
use crate::editor::level::{Context, Document};
use crate::format;
use crate::format::text::{Sheet, table_sheets};
use crate::judge::Source;
use crate::lesson::check::{TableReport, fitting, is_rather_a_dungeon};
use crate::phrasing::file_name;
use crate::solver::Solved;

/// Opens a pasted puzzle, offers to run a solution or to open a dungeon, and checks anything else
/// as a table.
pub fn paste(text: String, solved: &Solved, context: &Context) -> Effect {
    let (solved, target) = (solved.clone(), context.target);
    // A byte of text is far more work than a cell.
    let job = Job::start(context.host, 10 * text.len(), move |progress| {
        let read = || format::read_with(text.as_bytes(), None, progress);
        let holds_dungeon = || is_rather_a_dungeon(&text, solved.grid(), solved.table());
        let is_puzzle =
            || text.contains("\"puzzle\"") && read().is_ok_and(|readings| readings[0].is_puzzle());
        if format::results::are_in(&text) || is_puzzle() {
            Opening::Text(text).into()
        } else if let Some(source) = Source::pasted(&text) {
            Effect::ask(Question::pasted_solution(source, holds_dungeon()))
        } else if holds_dungeon() {
            Effect::ask(Question::pasted_dungeon(text, target))
        } else {
            LessonAction::CheckText(text).into()
        }
    });
    Effect::Wait(Purpose::Command("Paste"), job)
}

pub fn read_text(text: String, document: &Document, context: &Context) -> Effect {
    read("the clipboard".into(), || Ok(text.into_bytes()), document, context)
}

pub fn read_file(path: PathBuf, document: &Document, context: &Context) -> Effect {
    let disk = context.host.disk.clone();
    read(file_name(&path), move || disk.load(&path), document, context)
}

/// Finds the tables in the input called `name`, and checks the only one or asks which.
fn read(
    name: String,
    load: impl FnOnce() -> Result<Vec<u8>, format::Error> + Send + 'static,
    document: &Document,
    context: &Context,
) -> Effect {
    let (size, target) = (document.grid().size(), context.target);
    let title = format!("Can't check the table in {name}");
    let job = Job::start(context.host, SLOW, move |progress| {
        let sheets = load().and_then(|bytes| table_sheets(&bytes, progress));
        match sheets.map_err(|cause| cause.to_string()).and_then(|sheets| fitting(size, sheets)) {
            Ok(mut sheets) if sheets.len() == 1 => {
                Effect::on(target, LessonAction::Check(sheets.swap_remove(0)))
            }
            Ok(sheets) => Effect::ask(TablesDialog { target, sheets, chosen: 0 }),
            Err(cause) => Effect::ask(Question::problem(title, cause)),
        }
    });
    Effect::Wait(Purpose::Reading(name), job)
}

pub fn check(sheet: Sheet, solved: &Solved, context: &Context) -> Effect {
    let solved = solved.clone();
    let size = solved.grid().size();
    // It is compared with every convention and mistake.
    let job = Job::start(context.host, 20 * size.cells(), move |_| {
        // The dungeon may have been reloaded while the table was being read.
        let sheet = match fitting(size, vec![sheet]) {
            Ok(mut sheets) => sheets.swap_remove(0),
            Err(cause) => return Effect::warning(cause),
        };
        let notice = Effect::info(format!("Checked: {}", sheet.summary()));
        notice.and(FileUpdate::Check(TableReport::new(solved.grid(), solved.table(), sheet)))
    });
    Effect::Wait(Purpose::Command("Check"), job)
}
