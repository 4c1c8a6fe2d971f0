//! Asking what the tiles of a map stand for.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::{DialogModel, Field};
use crate::editor::effect::Effect;
use crate::editor::opening::{self, Destination, Input, Loaded};
use crate::editor::tabs::Tabs;
use crate::editor::{FileAction, Host};
use crate::format::MapReading;
use crate::format::legend::{Legend, LegendEntry, MapChoices, Meaning};

/// The dialog that gives each tile of a map a value.
pub struct TilesDialog {
    pub path: PathBuf,
    pub legend: Legend,
    pub is_tiled: bool,
    /// The text of the entries that have been changed, by their place in the legend.
    typed: BTreeMap<usize, String>,
    choices: MapChoices,
    destination: Destination,
}

impl TilesDialog {
    /// The dialog for a map that has been read, if its tiles have to be asked about.
    pub(in crate::editor) fn about(loaded: &Loaded) -> Option<Self> {
        let reading = &loaded.readings[0];
        let (Some(legend), Input::File { path, choices, .. }) = (&reading.legend, &loaded.input)
        else {
            return None;
        };
        let mut legend = legend.clone();
        if let Destination::TileValues(_, values) = &loaded.destination {
            for entry in &mut legend {
                entry.meaning = values.meaning(&entry.key).or(entry.meaning);
            }
        }
        let looks_like_wall = |index: &usize| {
            legend[*index].meaning.is_none() && legend[*index].name.to_lowercase().contains("wall")
        };
        Some(Self {
            path: path.clone(),
            is_tiled: matches!(reading.map, Some(MapReading::Tiled(_))),
            typed: (0..legend.len()).filter(looks_like_wall).map(|it| (it, "X".into())).collect(),
            legend,
            choices: MapChoices {
                tiles_table: choices.tiles_table.clone(),
                ..reading.choices(choices)
            },
            destination: loaded.destination.clone(),
        })
    }

    /// The text in a tile's field, which is empty for decoration.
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
        let is_undecided = |&(index, entry): &(usize, &LegendEntry)| {
            entry.is_ground && entry.meaning.is_none() && !self.typed.contains_key(&index)
        };
        if let Some((_, entry)) = self.legend.iter().enumerate().find(is_undecided) {
            let number = entry.number;
            return Some(format!(
                "Tile {number} is one of the cells. Give it a number, or X for a wall."
            ));
        }
        unreadable.or_else(|| is_empty.then(|| "Give at least one tile a value.".into()))
    }
}

impl DialogModel for TilesDialog {
    fn set(&mut self, field: Field) {
        if let Field::Tile(index, text) = field {
            self.typed.insert(index, text);
        }
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.problem().is_none()
    }

    fn accept(self, _: &Tabs, host: &Host) -> Effect {
        let mut changed = Vec::new();
        for (index, entry) in self.legend.iter().enumerate() {
            if let Ok(meaning) = self.meaning(index)
                && Some(meaning) != entry.meaning
            {
                changed.push((entry.key.clone(), meaning));
            }
        }
        if let Destination::TileValues(target, _) = self.destination {
            return Effect::on(target, FileAction::SetTileValues(changed));
        }
        // An earlier choice that the tile's own `hp` has beaten must not come back.
        let shown: HashMap<_, _> = self.legend.iter().map(|it| (&it.key, it.meaning)).collect();
        let mut choices = self.choices;
        choices
            .tiles
            .retain(|(key, meaning)| shown.get(key).is_none_or(|it| *it == Some(*meaning)));
        choices.tiles.extend(changed);
        opening::read_file(self.path, choices, self.destination, host)
    }
}
