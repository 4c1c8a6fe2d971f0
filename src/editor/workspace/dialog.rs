//! The questions that the editor asks, and what the answers do.

use std::mem::discriminant;
use std::path::PathBuf;

use super::opening::{Arrival, Destination};
use super::{
    Closing, KindForm, Merge, Pick, Replacement, Side, TileForm, Workspace, Write, closing,
};
use crate::authoring::{Recipe, RouteChoice, Tuning};
use crate::dungeon::{Anchor, Cell, Grid, Hp, Pos, Size};
use crate::editor::file::{OpenFile, SaveTo, Source};
use crate::editor::level::Ink;
use crate::editor::{Block, Detail, FileId, Level, ModeKind};
use crate::export::{Existing, too_large_for_page};
use crate::format::text::{Sheet, parse_typed};
use crate::format::{Format, Reading};

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    New(Size),
    Resize(Size, Anchor),
    Adjust(Adjustment, i32),
    Tune(Tuning),
    Generate(GenerateForm),
    GoTo(Pos),
    RenameLevel(String),
    Overview,
    Compare([Side; 2]),
    Kind(KindForm),
    ReplaceValue(Replacement),
    Merge(Merge),
    ExportPuzzle(PuzzleForm),
    Overhang(Block),
    /// Leaving a received puzzle for a mode that shows its solution.
    Spoiler(ModeKind),
    Readings {
        readings: Vec<Reading>,
        chosen: usize,
        arrival: Arrival,
        destination: Destination,
    },
    Tables {
        sheets: Vec<Sheet>,
        chosen: usize,
    },
    Unsaved(Closing),
    /// Stands in for the system's file dialog.
    Path {
        pick: Pick,
        text: String,
    },
    Replace(PathBuf, Write),
    /// The file has changed since it was opened.
    Newer(PathBuf, FileId),
    /// Another editor's file can't be updated, only replaced.
    WouldLose {
        path: PathBuf,
        losses: String,
        write: Write,
    },
    Tiles(TileForm),
    /// In Inspect, where a table was expected.
    PastedDungeon(String),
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GenerateForm {
    pub recipe: Recipe,
    /// As typed.
    pub values: String,
}

impl GenerateForm {
    pub fn recipe(&self) -> Result<Recipe, String> {
        let entries = self.values.split([',', ';', ' ']).filter(|entry| !entry.is_empty());
        let values = entries.map(parse_typed).collect::<Result<_, _>>()?;
        Ok(Recipe { values, ..self.recipe.clone() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleForm {
    pub title: String,
    pub spare_hp: i32,
    pub format: Format,
}

impl PuzzleForm {
    /// Why this file can't be sent in this format.
    pub fn problem(&self, file: &OpenFile) -> Option<String> {
        let closed = file.levels().iter().position(|level| level.document.answer().hp().is_none());
        let closed =
            closed.map(|index| format!("level {} can't be won: walls close every way", index + 1));
        let sizes = file.levels().iter().map(|level| level.grid().size());
        closed.or_else(|| too_large_for_page(sizes).filter(|_| self.format == Format::Html))
    }

    pub fn start_hp(&self, minimum: Hp) -> Hp {
        Hp::clamped(i64::from(minimum) + i64::from(self.spare_hp))
    }
}

impl Dialog {
    pub(in crate::editor) fn generate(size: Size) -> Self {
        let mut recipe = Recipe::new(size, Hp::clamped(15), 1);
        if size.rows().min(size.columns()) >= 3 {
            (recipe.wall_percent, recipe.unique, recipe.tricky) = (10, true, true);
        }
        Self::Generate(GenerateForm { recipe, values: String::new() })
    }

    pub(in crate::editor) fn tune(level: &Level, route: RouteChoice) -> Self {
        let hp = level.document.answer().hp().unwrap_or(Hp::MIN);
        // A route that is drawn is meant to be the only one.
        let gap = matches!(route, RouteChoice::Follow(_)).into();
        Self::Tune(Tuning { hp, region: level.selection, route, gap })
    }

    pub(in crate::editor) fn export_puzzle(file: &OpenFile) -> Self {
        let document = &file.level().document;
        let granted = document
            .details()
            .start_hp
            .filter(|_| file.pack().is_none())
            .zip(document.answer().hp());
        let spare_hp = granted.map_or(0, |(start, minimum)| (start.get() - minimum.get()).max(0));
        Self::ExportPuzzle(PuzzleForm {
            title: file.title().into(),
            spare_hp,
            format: Format::Html,
        })
    }
}

impl Workspace {
    pub(in crate::editor) fn ask(&mut self, dialog: Dialog) {
        self.dialogs.push(dialog);
    }

    pub(super) fn edit_dialog(&mut self, edited: Dialog) {
        let showing = self.dialogs.last_mut();
        if let Some(dialog) = showing.filter(|it| discriminant(*it) == discriminant(&edited)) {
            *dialog = edited;
        }
    }

    pub(super) fn choose(&mut self, index: usize) {
        if let Some(
            Dialog::Readings { chosen, .. }
            | Dialog::Tables { chosen, .. }
            | Dialog::Search { chosen, .. },
        ) = self.dialogs.last_mut()
        {
            *chosen = index;
        }
    }

    /// Cancelling any question on the way to closing cancels the closing.
    pub(super) fn dismiss(&mut self) {
        self.dialogs.pop();
        self.closing = closing::Phase::No;
    }

    /// Whether the showing dialog's main button has anything to do.
    pub fn can_accept(&self) -> bool {
        match self.dialogs.last() {
            Some(Dialog::Tune(_)) => self.previews.tuned.ready().is_some_and(Result::is_ok),
            Some(Dialog::Generate(_)) => self.previews.generated.ready().is_some_and(Result::is_ok),
            Some(Dialog::ExportPuzzle(form)) => form.problem(self.file()).is_none(),
            Some(Dialog::Overhang(overhang)) => overhang.grown_size().is_ok(),
            Some(Dialog::Kind(form)) => {
                !form.kind.name.trim().is_empty() && form.problem(self.file()).is_none()
            }
            Some(Dialog::ReplaceValue(replacement)) => replacement.from != replacement.to,
            Some(Dialog::Tiles(form)) => form.problem().is_none(),
            Some(Dialog::Path { text, .. }) => !text.trim().is_empty(),
            Some(Dialog::Search { query, chosen }) => *chosen < self.search(query).len(),
            dialog => dialog.is_some(),
        }
    }

    pub(super) fn accept(&mut self) {
        // A field may have changed in this very frame.
        self.refresh();
        let can_accept = self.can_accept();
        let Some(dialog) = self.dialogs.pop_if(|_| can_accept) else { return };
        match dialog {
            Dialog::New(size) => {
                self.receive(self.new_file(Source::Blank, Grid::filled(size, Cell::ZERO).into()))
            }
            Dialog::Resize(size, anchor) => self.do_on_level(|level| level.resize(size, anchor)),
            Dialog::Adjust(how, amount) => {
                let (label, ink) = match how {
                    Adjustment::Add => ("Add", Ink::Add(amount)),
                    Adjustment::Percent => ("Scale", Ink::Percent(amount)),
                };
                self.do_on_level(|level| level.apply_ink(label, level.selection_or_all(), ink));
            }
            Dialog::GoTo(pos) => self.with_level(|level| level.go_to_cell(pos)),
            Dialog::Tune(tuning) => {
                let label =
                    if matches!(tuning.route, RouteChoice::Follow(_)) { "Route" } else { "Tune" };
                if let Some(Ok(tuned)) = self.previews.tuned.ready() {
                    let grid = tuned.solved.grid().clone();
                    self.do_on_level(|level| level.edit(label, level.cost_of_all(), |_| grid));
                }
            }
            Dialog::Generate(_) => self.use_generated(self.placings()[0]),
            Dialog::RenameLevel(title) => {
                self.with_level(|level| level.set_detail(Detail::Title(title)));
                self.with_file(OpenFile::leave_field);
            }
            Dialog::Kind(form) => self.accept_kind(form),
            Dialog::ReplaceValue(replacement) => self.accept_replacement(replacement),
            Dialog::Merge(merge) => self.accept_merge(merge),
            Dialog::ExportPuzzle(form) => self.export_puzzle(form),
            Dialog::Overhang(block) => {
                self.do_on_level(|level| level.float_or_ask(block, Block::on_grown_dungeon))
            }
            Dialog::Spoiler(mode) => {
                self.with_file(|file| file.is_sealed = false);
                self.switch_mode(mode);
            }
            Dialog::Readings { readings, chosen, arrival, destination } => {
                self.use_reading(readings, chosen, arrival, destination)
            }
            Dialog::Tables { mut sheets, chosen } => {
                self.do_on_level(|level| level.check_table(sheets.swap_remove(chosen)))
            }
            Dialog::Unsaved(closing) => self.save_and_close(closing),
            Dialog::Path { pick, text } => self.use_typed_path(pick, &text),
            Dialog::Replace(path, write) => self.write(path, write),
            Dialog::Newer(_, file) => {
                self.tabs.save(file, SaveTo::OwnAnyway(Existing::UpdateInPlace), &self.host)
            }
            Dialog::PastedDungeon(text) => self.open(super::Opening::Text(text)),
            Dialog::Tiles(form) => self.accept_tiles(form),
            Dialog::WriteFailed { retry, .. } | Dialog::WouldLose { write: retry, .. } => {
                self.pick(Pick::Write(retry))
            }
            Dialog::Search { query, chosen } => self.run(self.search(&query)[chosen]),
            Dialog::Recover => self.recover_all(),
            Dialog::Problem { .. }
            | Dialog::Overview
            | Dialog::Compare(_)
            | Dialog::Gallery
            | Dialog::Shortcuts
            | Dialog::About => {}
        }
    }

    pub(super) fn take_alternative(&mut self) {
        self.refresh();
        if matches!(self.dialogs.last(), Some(Dialog::Generate(_))) && !self.can_accept() {
            return;
        }
        match self.dialogs.pop() {
            Some(Dialog::Unsaved(closing)) => self.close_now(closing),
            Some(Dialog::Overhang(block)) => {
                self.do_on_level(|level| level.float_or_ask(block, Block::cut_to_fit))
            }
            Some(Dialog::Generate(_)) => self.use_generated(self.placings()[1]),
            Some(Dialog::Kind(KindForm { was: Some(cell), .. })) => {
                self.with_file(|file| file.remove_kind(cell))
            }
            Some(Dialog::WouldLose { path, write, .. }) => self.write_over(path, write),
            Some(Dialog::PastedDungeon(text)) => self.check_pasted(text),
            Some(Dialog::Newer(_, file)) => self.pick(Pick::Write(Write::Save(file))),
            _ => {}
        }
    }
}
