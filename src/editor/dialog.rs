//! The questions that the editor asks, and what the answers do.

use std::path::PathBuf;

use super::stroke::Ink;
use super::{Command, Editor, Intent, ModeKind, Pick, Purpose, Write};
use crate::authoring::Recipe;
use crate::dungeon::{Anchor, Cell, Dungeon, Grid, Hp, Invalid, Pos, Region, Size};
use crate::export::Look;
use crate::format::Format;
use crate::format::Reading;
use crate::format::text::Sheet;

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    New(Size),
    Resize(Size, Anchor),
    Adjust(Adjustment, i32),
    Tune(Hp),
    Generate(Recipe),
    ExportPuzzle(PuzzleForm),
    Overhang(Overhang),
    /// Leaving a received puzzle for a mode that shows its solution.
    Spoiler(ModeKind),
    Readings {
        readings: Vec<Reading>,
        chosen: usize,
        purpose: Purpose,
    },
    Tables {
        sheets: Vec<Sheet>,
        chosen: usize,
    },
    Unsaved(Intent),
    /// Stands in for the system's file dialog.
    Path {
        pick: Pick,
        text: String,
    },
    Replace(PathBuf, Write),
    /// The file has changed since it was opened.
    Newer(PathBuf, Write),
    WriteFailed {
        message: String,
        retry: Write,
    },
    Problem {
        title: String,
        message: String,
    },
    Recover,
    Gallery,
    Search {
        query: String,
        chosen: usize,
    },
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    Add,
    Percent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleForm {
    pub spare_hp: i32,
    pub format: Format,
}

impl PuzzleForm {
    pub fn start_hp(self, minimum: Hp) -> Hp {
        Hp::clamped(i64::from(minimum) + i64::from(self.spare_hp))
    }
}

/// Cells on their way into the dungeon, which may not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overhang {
    pub label: &'static str,
    pub base: Grid,
    pub cells: Grid,
    pub at: Pos,
}

impl Overhang {
    pub fn target(&self) -> Region {
        Region::at(self.at, self.cells.size())
    }

    pub fn grown_size(&self) -> Result<Size, Invalid> {
        let last = self.target().union(self.base.size().region()).last();
        Size::new(last.row + 1, last.column + 1)
    }
}

impl Editor {
    /// Whether the showing dialog's main button has anything to do.
    pub fn can_accept(&self) -> bool {
        match self.dialogs.last() {
            Some(Dialog::Tune(_)) => self.answers.tuned.ready().is_some_and(Result::is_ok),
            Some(Dialog::Generate(_)) => self.answers.generated.ready().is_some_and(Result::is_ok),
            Some(Dialog::ExportPuzzle(_)) => self.document.verdict().is_some(),
            Some(Dialog::Overhang(overhang)) => overhang.grown_size().is_ok(),
            Some(Dialog::Path { text, .. }) => !text.trim().is_empty(),
            Some(Dialog::Search { query, chosen }) => *chosen < self.search(query).len(),
            dialog => dialog.is_some(),
        }
    }

    pub(super) fn accept(&mut self) {
        // A field may have changed in this very frame.
        self.refresh_answers();
        let can_accept = self.can_accept();
        let Some(dialog) = self.dialogs.pop_if(|_| can_accept) else { return };
        match dialog {
            Dialog::New(size) => self.open_untitled(Grid::filled(size, Cell::ZERO).into()),
            Dialog::Resize(size, anchor) => {
                self.document.edit("Resize", self.grid().resized(size, anchor))
            }
            Dialog::Adjust(Adjustment::Add, amount) => {
                self.apply_ink("Add", self.selection_or_all(), Ink::Add(amount))
            }
            Dialog::Adjust(Adjustment::Percent, percent) => {
                self.apply_ink("Scale", self.selection_or_all(), Ink::Percent(percent))
            }
            Dialog::Tune(_) => {
                if let Some(Ok(tuned)) = self.answers.tuned.ready() {
                    self.document.edit("Tune", tuned.grid.clone());
                }
            }
            Dialog::Generate(_) => {
                if let Some(Ok(generated)) = self.answers.generated.ready() {
                    self.replace_cells("Generate", generated.grid.clone());
                }
            }
            Dialog::ExportPuzzle(form) => self.export_puzzle(form),
            Dialog::Overhang(overhang) => {
                if let Ok(size) = overhang.grown_size() {
                    self.place_on(overhang.base.resized(size, Anchor::default()), &overhang);
                }
            }
            Dialog::Spoiler(mode) => {
                self.files.source.is_sealed = false;
                self.enter(mode);
            }
            Dialog::Readings { mut readings, chosen, purpose } => {
                self.use_reading(readings.swap_remove(chosen), purpose)
            }
            Dialog::Tables { mut sheets, chosen } => self.check_table(sheets.swap_remove(chosen)),
            Dialog::Unsaved(intent) => self.save(Some(intent)),
            Dialog::Path { pick, text } => self.use_typed_path(pick, &text),
            Dialog::Replace(path, write) | Dialog::Newer(path, write) => self.write(path, write),
            Dialog::WriteFailed { retry, .. } => self.ask_where_to(retry),
            Dialog::Search { query, chosen } => self.run(self.search(&query)[chosen]),
            Dialog::Problem { .. }
            | Dialog::Recover
            | Dialog::Gallery
            | Dialog::Shortcuts
            | Dialog::About => {}
        }
    }

    pub(super) fn take_alternative(&mut self) {
        match self.dialogs.pop() {
            Some(Dialog::Unsaved(intent)) => self.proceed(intent),
            Some(Dialog::Overhang(overhang)) => self.place_on(overhang.base.clone(), &overhang),
            Some(Dialog::Newer(_, write)) => self.ask_where_to(write),
            _ => {}
        }
    }

    fn export_puzzle(&mut self, form: PuzzleForm) {
        let mut puzzle: Dungeon = self.document.dungeon().clone();
        puzzle.details.puzzle = true;
        puzzle.details.start_hp = self
            .document
            .answer()
            .hp()
            .filter(|_| form.spare_hp > 0)
            .map(|minimum| form.start_hp(minimum));
        self.ask_where_to(Write::Export {
            look: Look::usual_for(&puzzle),
            dungeon: Box::new(puzzle),
            format: form.format,
        });
    }

    /// The commands that can run now and whose names hold every word of `query`, best first.
    pub fn search(&self, query: &str) -> Vec<Command> {
        let query = query.to_lowercase();
        let name = |command: &Command| command.search_name().to_lowercase();
        let matches =
            |command: &Command| query.split_whitespace().all(|word| name(command).contains(word));
        let mut found: Vec<_> = Command::all()
            .filter(|&command| command != Command::Search && self.can_run(command))
            .filter(matches)
            .collect();
        found.sort_by_cached_key(|command| {
            !command.label().to_lowercase().starts_with(query.trim())
        });
        found
    }
}
