//! Asking what the tiles of a map stand for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Workspace;
use super::opening::{Arrival, Destination};
use crate::format::legend::{Asking, Legend, MapChoices, Meaning};
use crate::format::{MapReading, Reading};

#[derive(Clone, Debug, PartialEq)]
pub struct TileForm {
    pub legend: Arc<Legend>,
    /// By the place in the legend, for the entries that have been changed.
    pub typed: BTreeMap<usize, String>,
    pub path: PathBuf,
    pub is_tiled: bool,
    choices: MapChoices,
    destination: Destination,
}

impl TileForm {
    pub(super) fn for_reading(
        reading: &Reading,
        arrival: &Arrival,
        destination: &Destination,
    ) -> Option<Self> {
        let (Some(legend), Arrival::File(path, _, given)) = (&reading.legend, arrival) else {
            return None;
        };
        let looks_like_wall = |index: &usize| {
            legend[*index].meaning.is_none() && legend[*index].name.to_lowercase().contains("wall")
        };
        Some(Self {
            legend: Arc::new(legend.clone()),
            typed: (0..legend.len())
                .filter(looks_like_wall)
                .map(|index| (index, "X".into()))
                .collect(),
            path: path.clone(),
            is_tiled: matches!(reading.map, Some(MapReading::Tiled(_))),
            choices: reading.choices(given),
            destination: destination.clone(),
        })
    }

    /// Empty for decoration.
    pub fn text(&self, index: usize) -> String {
        match (self.typed.get(&index), self.legend[index].meaning) {
            (Some(typed), _) => typed.clone(),
            (None, Some(Meaning::Cell(cell))) => cell.to_string(),
            (None, _) => String::new(),
        }
    }

    pub fn meaning(&self, index: usize) -> Result<Meaning, String> {
        match self.typed.get(&index).map(|typed| typed.trim()) {
            Some("") => Ok(Meaning::Decoration),
            Some(typed) => typed.parse(),
            None => Ok(self.legend[index].meaning.unwrap_or(Meaning::Decoration)),
        }
    }

    pub fn problem(&self) -> Option<String> {
        let is_cell = |index| matches!(self.meaning(index), Ok(Meaning::Cell(_)));
        let unreadable = self.typed.keys().find_map(|&index| self.meaning(index).err());
        let is_empty = self.is_tiled && !(0..self.legend.len()).any(is_cell);
        unreadable.or_else(|| is_empty.then(|| "Give at least one tile a value.".into()))
    }
}

impl Workspace {
    pub(super) fn accept_tiles(&mut self, form: TileForm) {
        let mut choices = form.choices.clone();
        for (index, entry) in form.legend.iter().enumerate() {
            let changed =
                form.meaning(index).ok().filter(|&meaning| Some(meaning) != entry.meaning);
            choices.tiles.extend(changed.map(|meaning| (entry.key.clone(), meaning)));
        }
        self.read_file_by(form.path, choices, form.destination);
    }

    pub(in crate::editor) fn can_change_tiles(&self) -> bool {
        self.file().link().is_some_and(|link| link.choices.part.is_some())
            && !self.file().is_saving()
    }

    pub(in crate::editor) fn change_tiles(&mut self) {
        if self.file().is_edited() {
            self.warn("save first: giving the tiles new values reads the map again");
        } else if let Some(link) = self.file().link() {
            let choices = MapChoices { asking: Asking::Always, ..link.choices.clone() };
            self.read_file_by(link.path.clone(), choices, Destination::Reread(self.file().id));
        }
    }
}
