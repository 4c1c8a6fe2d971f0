//! Adding levels, and playing through them.

use super::Workspace;
use crate::built_in::PUZZLES;
use crate::dungeon::{Cell, Dungeon, Grid};
use crate::editor::file::{OpenFile, Source};
use crate::phrasing::excerpt;
use crate::play::RunState;

impl Workspace {
    /// Returns whether there was room.
    pub(in crate::editor) fn add_levels(
        &mut self,
        label: &'static str,
        levels: Vec<Dungeon>,
    ) -> bool {
        let added = self.tabs.active_mut().add_levels(label, levels);
        match &added {
            Err(cause) => self.warn(cause),
            Ok(left_out) if left_out.is_empty() => {}
            Ok(left_out) => {
                let names: Vec<_> = left_out.iter().map(|kind| excerpt(&kind.name, 30)).collect();
                self.warn(format_args!(
                    "these kinds were left out, since their values have others here: {}",
                    names.join(", ")
                ));
            }
        }
        added.is_ok()
    }

    pub(in crate::editor) fn add_blank_level(&mut self) {
        self.add_levels("Add Level", vec![Grid::filled(self.grid().size(), Cell::ZERO).into()]);
    }

    pub(in crate::editor) fn duplicate_level(&mut self) {
        let mut copy = self.level().document.committed();
        if !copy.details.title.is_empty() {
            copy.details.title += " (copy)";
        }
        self.add_levels("Duplicate Level", vec![copy]);
    }

    /// One of the built-in ones, in their tab if they have one.
    pub(super) fn open_puzzle(&mut self, index: usize) {
        let is_theirs = |file: &&OpenFile| file.built_in() == Some(&PUZZLES) && file.is_sealed;
        match self.tabs.files().iter().find(is_theirs) {
            Some(file) => self.tabs.show(file.id),
            None => self.receive(self.new_file(Source::BuiltIn(&PUZZLES), PUZZLES.contents())),
        }
        self.with_file(|file| file.show_level(index));
    }

    /// Of the file on show.
    pub fn has_solved(&self, level: usize) -> bool {
        self.settings.solved.contains(&self.file().progress_key(level))
    }

    /// The first unsolved level after the one on show, going round to the start.
    pub fn next_puzzle(&self) -> Option<usize> {
        let (current, levels) = (self.file().level_index(), self.file().levels().len());
        (current + 1..levels).chain(0..current).find(|&level| !self.has_solved(level))
    }

    /// Ticks off a puzzle that has been won as it came, without giving up.
    pub(super) fn note_win(&mut self) {
        if self.file().is_sealed
            && self.level().run_state() == Some(RunState::Won)
            && self.level().game().is_some_and(|game| !game.has_given_up)
        {
            let key = self.file().progress_key(self.file().level_index());
            self.change_settings(|settings| settings.solved.extend([key]));
        }
    }
}
