//! What a paste means in each mode, and reading a table that is to be checked.

use super::opening::Destination;
use super::waiting::{Outcome, Task};
use super::{Dialog, Workspace};
use crate::dungeon::Details;
use crate::editor::chore::Chore;
use crate::editor::host::Disk;
use crate::editor::level::Joining;
use crate::editor::{LevelId, ModeKind};
use crate::format::text::{self, Sheet};
use crate::format::{self, Reading};
use crate::lesson::check;
use crate::progress::Progress;
use crate::solver::Solved;

/// What text that is pasted in Inspect turns out to be.
enum Pasted {
    Puzzle,
    Dungeon,
    Table,
}

impl Pasted {
    fn of(text: &str, solved: &Solved, progress: &Progress) -> Self {
        let read = || format::read_with(text.as_bytes(), None, progress);
        if text.contains("\"puzzle\"") && read().is_ok_and(|readings| readings[0].is_puzzle()) {
            Self::Puzzle
        } else if check::is_rather_a_dungeon(text, solved.grid(), solved.table()) {
            Self::Dungeon
        } else {
            Self::Table
        }
    }
}

impl Workspace {
    pub(super) fn paste(&mut self, text: String) {
        match self.level().mode_kind() {
            ModeKind::Design => self.read_text(text, Destination::Paste(self.level().id)),
            ModeKind::Inspect => self.paste_in_inspect(text),
            ModeKind::Play => self.read_text(text, Destination::Tab),
        }
    }

    fn paste_in_inspect(&mut self, text: String) {
        // A byte of text is far more work than a cell.
        let (solved, cost) = (self.level().document.solved().clone(), 10 * text.len());
        let sort = move |progress: &Progress| Ok((Pasted::of(&text, &solved, progress), text));
        self.do_chore(Chore::new(
            "Paste",
            cost,
            sort,
            |workspace: &mut Self, sorted| match sorted {
                (Pasted::Puzzle, text) => workspace.read_text(text, Destination::Tab),
                (Pasted::Dungeon, text) => workspace.ask(Dialog::PastedDungeon(text)),
                (Pasted::Table, text) => workspace.check_pasted(text),
            },
        ));
    }

    pub(super) fn check_pasted(&mut self, text: String) {
        self.read_table("the clipboard".into(), |_| Ok(text.into_bytes()));
    }

    /// The user's own title and notes stay. Those of a built-in dungeon describe only its cells.
    pub(super) fn paste_reading(&mut self, id: LevelId, mut reading: Reading) {
        let details = self.level().document.details();
        let is_borrowed =
            self.file().built_in().is_some_and(|it| it.contents().details() == details);
        let details = if is_borrowed { Details::default() } else { details.clone() };
        if id == self.level().id {
            let (kinds, state) =
                (std::mem::take(&mut reading.dungeon.details.kinds), self.file().history().state());
            let paste = self.level_chore(|level| level.paste(reading, details));
            self.do_chore(paste.then(move |workspace| {
                let is_alone = workspace.file().history().state() == state;
                let joining = if is_alone { Joining::Alone } else { Joining::WithLast };
                if !kinds.is_empty() {
                    workspace.with_file(|file| file.add_kinds(kinds, joining));
                }
            }));
        }
    }

    pub(super) fn read_table(
        &mut self,
        name: String,
        load: impl FnOnce(&dyn Disk) -> Result<Vec<u8>, format::Error> + Send + 'static,
    ) {
        let (level, size) = (self.level().id, self.grid().size());
        self.foreground.start(Task::Reading { name }, &self.host, move |disk, progress| {
            let sheets = load(disk).and_then(|bytes| text::table_sheets(&bytes, progress));
            let sheets = sheets.map_err(|cause| cause.to_string());
            Outcome::Tables(level, sheets.and_then(|sheets| check::fitting(size, sheets)))
        });
    }

    pub(super) fn use_tables(
        &mut self,
        name: &str,
        id: LevelId,
        sheets: Result<Vec<Sheet>, String>,
    ) {
        match sheets {
            _ if id != self.level().id => {}
            Ok(mut sheets) if sheets.len() == 1 => {
                self.do_on_level(|level| level.check_table(sheets.swap_remove(0)))
            }
            Ok(sheets) => self.ask(Dialog::Tables { sheets, chosen: 0 }),
            Err(cause) => self.report_problem(format!("Can't check the table in {name}"), cause),
        }
    }
}
