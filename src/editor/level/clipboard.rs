//! Copying and pasting cells.

use super::{Block, Ink, Joining, Level, Report, WindowRequest};
use crate::dungeon::{Details, Dungeon, Pos};
use crate::editor::chore::Chore;
use crate::format::snippet::Language;
use crate::format::text::Layout;
use crate::format::{Reading, snippet};
use crate::progress::{Cancelled, Progress};

/// The clipboard crate hands text over in a single request.
const X11_REQUEST_BYTES: usize = 16 << 20;

fn copying(
    what: String,
    cells: usize,
    write: impl FnOnce(&Progress) -> Result<String, Cancelled> + Send + 'static,
) -> Chore<Level> {
    Chore::new("Copy", cells, write, move |level: &mut Level, text: String| {
        if cfg!(all(unix, not(target_os = "macos"))) && text.len() > X11_REQUEST_BYTES {
            level.warn(format_args!("copied {what}, but under X11 that is too much for other programs. Export it instead"));
        } else {
            level.inform(format!("Copied {what}"));
        }
        level.reports.push(Report::Window(WindowRequest::Copy(text)));
    })
}

impl Level {
    pub(in crate::editor) fn copy(&self) -> Chore<Self> {
        let (grid, region) = (self.grid().clone(), self.selection_or_cursor());
        copying(format!("{} cells", region.size()), region.size().cells(), move |progress| {
            snippet::TSV.text_with(snippet::values(&grid.cropped(region)), progress)
        })
    }

    pub(in crate::editor) fn copy_dungeon(&self, language: Language) -> Chore<Self> {
        let (grid, what) = (self.grid().clone(), format!("as {}", language.name()));
        copying(what, self.cost_of_all(), move |progress| language.dungeon(&grid, progress))
    }

    pub(in crate::editor) fn copy_table(&self, language: Language) -> Chore<Self> {
        let (table, what) = (self.document.table().clone(), format!("as {}", language.name()));
        copying(what, self.cost_of_all(), move |progress| language.table(&table, progress))
    }

    /// A table goes in at the cursor, and anything else replaces the dungeon. Where that brings no
    /// details of its own, it gets `details`.
    pub(in crate::editor) fn paste(&self, reading: Reading, details: Details) -> Chore<Self> {
        let Reading { dungeon, summary, layout, .. } = reading;
        let mut verb = "Pasted";
        let chore = if let Some(selection) =
            self.selection.filter(|_| dungeon.grid.size().cells() == 1 && layout == Layout::Lines)
        {
            self.apply_ink("Paste", selection, Ink::Set(dungeon.grid[Pos::START]))
        } else if layout == Layout::Lines {
            let (base, at) = (self.grid().clone(), self.selection_or_cursor().first());
            let block = Block { label: "Paste", base, cells: dungeon.grid, at };
            verb = if block.fits() { verb } else { "Read" };
            self.float_or_ask(block, Some)
        } else if dungeon.details == Details::default() {
            self.replace("Paste", Dungeon::new(dungeon.grid, details))
        } else {
            self.replace("Paste", dungeon)
        };
        chore.then(move |level| level.inform(format!("{verb}: {summary}")))
    }

    fn replace(&self, label: &'static str, Dungeon { grid, details }: Dungeon) -> Chore<Self> {
        self.rework(
            label,
            grid.size().cells(),
            |_, _| Ok((grid, ())),
            move |level, ()| {
                level.document.commit_with(label, details, Joining::Alone);
                level.selection = None;
                level.reports.push(Report::Window(WindowRequest::ResetView));
            },
        )
    }
}
