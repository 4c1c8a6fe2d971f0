//! Copying and pasting cells.

use super::edit::Overhang;
use super::{Block, Context, Document, Edit, Ink, LevelAction, UndoJoin};
use crate::dungeon::{Details, Dungeon, Grid, Merger, NamedGrid, Pos, Precedence};
use crate::editor::effect::Effect;
use crate::editor::jobs::{Job, Purpose};
use crate::editor::{FileAction, ShelfAction, WindowRequest};
use crate::format::snippet::Language;
use crate::format::text::Layout;
use crate::format::{Reading, snippet};
use crate::phrasing::excerpt;
use crate::progress::{Cancelled, Progress};

/// The most text that X11 takes in one request, which is how the clipboard crate hands it over.
const X11_REQUEST_BYTES: usize = 16 << 20;

/// What goes to the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyForm {
    Selection,
    /// The selection, which is then cleared.
    CutSelection,
    Dungeon(Language),
    Table(Language),
}

pub(super) fn copy(copied: CopyForm, document: &Document, context: &Context) -> Effect {
    let (file, kinds) = (context.target.file, context.kinds.to_vec());
    let (solved, region) = (document.solved().clone(), document.place().region());
    let (what, size) = match copied {
        CopyForm::Selection | CopyForm::CutSelection => {
            (format!("{} cells", region.size()), region.size())
        }
        CopyForm::Dungeon(language) | CopyForm::Table(language) => {
            (format!("as {}", language.name()), solved.grid().size())
        }
    };
    let work = move |progress: &Progress| -> Result<Effect, Cancelled> {
        let text = match copied {
            CopyForm::Selection | CopyForm::CutSelection => {
                snippet::TSV.text_with(snippet::values(&solved.grid().cropped(region)), progress)?
            }
            CopyForm::Dungeon(language) => language.dungeon(solved.grid(), progress)?,
            CopyForm::Table(language) => language.table(solved.table(), progress)?,
        };
        let notice = if cfg!(all(unix, not(target_os = "macos"))) && text.len() > X11_REQUEST_BYTES
        {
            let advice = "under X11 that is too much for other programs. Export it instead";
            Effect::warning(format_args!("copied {what}, but {advice}"))
        } else {
            Effect::info(format!("Copied {what}"))
        };
        let mut effect = notice.and(Effect::Window(WindowRequest::Copy(text)));
        if matches!(copied, CopyForm::Selection | CopyForm::CutSelection) {
            let cells = NamedGrid { grid: solved.grid(), kinds: &kinds }.cut_out(region);
            effect = effect.and(ShelfAction::Copied(file, Box::new(cells)));
        }
        Ok(if copied == CopyForm::CutSelection { effect.and(Edit::Clear("Cut")) } else { effect })
    };
    let job =
        Job::start(context.host, size.cells(), move |progress| work(progress).unwrap_or_default());
    Effect::Wait(Purpose::Command("Copy"), job)
}

/// Pastes a reading. A table goes in at the cursor, and anything else replaces the dungeon. If that
/// brings no details but kinds, it gets `details`.
pub(super) fn paste(
    reading: Reading,
    details: Details,
    document: &Document,
    context: &Context,
) -> Effect {
    let Reading { mut dungeon, summary, layout, .. } = reading;
    let is_table = layout == Layout::Lines;
    if is_table
        && let Some(copy) = context.tools.shelf().copy_of(&dungeon.grid, context.target.file)
    {
        dungeon = copy;
    }
    // Copied cells follow this file's kinds. A whole dungeon keeps its values, and so its answer.
    let precedence = if is_table { Precedence::Ours } else { Precedence::Both };
    let theirs = std::mem::take(&mut dungeon.details.kinds);
    let merger = Merger::new(context.kinds, &theirs, precedence);
    merger.for_theirs.apply(&mut dungeon.grid);
    let clashes = if is_table { Merger::clashes(context.kinds, &theirs) } else { Vec::new() };
    let revalued = clashes.into_iter().take(3).map(|[own, other]| {
        format!(
            "{} is {} here, not {}",
            excerpt(&own.name, 30),
            own.cell.label(),
            other.cell.label()
        )
    });
    let summary =
        revalued.chain(merger.notes()).fold(summary, |summary, note| summary + "; " + &note);
    let kinds = merger.kinds[context.kinds.len()..].to_vec();
    if !is_table {
        let details = if dungeon.details == Details::default() { details } else { dungeon.details };
        let dungeon = Dungeon::new(dungeon.grid, Details { kinds, ..details });
        let edit = Edit::SetDungeon("Paste", Box::new(dungeon));
        return LevelAction::EditAndSay(edit, format!("Pasted: {summary}")).into();
    }
    let (edit, verb) = paste_table(dungeon.grid, document);
    Effect::from(FileAction::AddKinds(kinds, UndoJoin::Alone))
        .and(LevelAction::EditAndSay(edit, format!("{verb}: {summary}")))
}

/// The edit that pastes a table, and the verb for what that has done.
fn paste_table(cells: Grid, document: &Document) -> (Edit, &'static str) {
    let place = document.place();
    if let Some(selection) = place.selection
        && cells.size().cells() == 1
    {
        return (Edit::Paint("Paste", selection, Ink::Set(cells.occupant(Pos::START))), "Pasted");
    }
    let base = document.grid().clone();
    let block = Block { label: "Paste", base, cells, at: place.region().first() };
    let verb = if block.fits() { "Pasted" } else { "Read" };
    (Edit::Float(Box::new(block), Overhang::Ask), verb)
}
