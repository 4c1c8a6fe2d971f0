//! Copying and pasting cells.

use super::edit::Overhang;
use super::{Block, Document, Edit, Ink};
use crate::dungeon::{Details, Dungeon, Pos};
use crate::editor::effect::Effect;
use crate::editor::jobs::{Job, Purpose};
use crate::editor::{Host, WindowRequest};
use crate::format::snippet::Language;
use crate::format::text::Layout;
use crate::format::{Reading, snippet};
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

pub(super) fn copy(copied: CopyForm, document: &Document, host: &Host) -> Effect {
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
        let effect = notice.and(Effect::Window(WindowRequest::Copy(text)));
        Ok(if copied == CopyForm::CutSelection { effect.and(Edit::Clear("Cut")) } else { effect })
    };
    let job = Job::start(host, size.cells(), move |progress| work(progress).unwrap_or_default());
    Effect::Wait(Purpose::Command("Copy"), job)
}

/// The edit that pastes a reading, and what to say after it. A table goes in at the cursor, and
/// anything else replaces the dungeon. If that brings no details but kinds, it gets `details`.
pub(super) fn paste(reading: Reading, details: Details, document: &Document) -> (Edit, Effect) {
    let Reading { mut dungeon, summary, layout, .. } = reading;
    let place = document.place();
    let mut verb = "Pasted";
    let edit = if layout != Layout::Lines {
        let kinds = std::mem::take(&mut dungeon.details.kinds);
        let details = if dungeon.details == Details::default() { details } else { dungeon.details };
        let dungeon = Dungeon::new(dungeon.grid, Details { kinds, ..details });
        Edit::SetDungeon("Paste", Box::new(dungeon))
    } else if let Some(selection) = place.selection
        && dungeon.grid.size().cells() == 1
    {
        Edit::Paint("Paste", selection, Ink::Set(dungeon.grid[Pos::START]))
    } else {
        let base = document.grid().clone();
        let block = Block { label: "Paste", base, cells: dungeon.grid, at: place.region().first() };
        if !block.fits() {
            verb = "Read";
        }
        Edit::Float(Box::new(block), Overhang::Ask)
    };
    (edit, Effect::info(format!("{verb}: {summary}")))
}
