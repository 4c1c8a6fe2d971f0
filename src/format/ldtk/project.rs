//! The parts of LDtk's JSON that are read.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::dungeon::{Invalid, Pack};
use crate::format::{Error, json};

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| json::syntax_error(&error))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Project<'a> {
    pub defs: Definitions,
    /// Lists of levels, which are parsed one at a time.
    #[serde(borrow)]
    pub levels: Option<&'a RawValue>,
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
pub(super) struct World<'a> {
    #[serde(borrow)]
    pub levels: &'a RawValue,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub doc: Option<String>,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub(super) struct ValueDefinition {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// The layers, from the top down.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value")]
    pub value: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    /// The side of a cell in pixels, or 0 if the file doesn't say.
    #[serde(rename = "__gridSize", default)]
    pub side: u32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: i32,
    #[serde(rename = "layerDefUid")]
    pub definition: i64,
    #[serde(rename = "intGridCsv", default)]
    pub numbers: Vec<u32>,
    pub visible: Option<bool>,
}

impl<'a> Project<'a> {
    /// The text of each list of levels: the project's own, and then each world's.
    pub fn lists(&self) -> impl Iterator<Item = &'a str> {
        self.levels
            .into_iter()
            .chain(self.worlds.iter().map(|world| world.levels))
            .map(RawValue::get)
    }

    /// The text of every level.
    pub fn levels(&self) -> Result<Vec<&'a str>, Error> {
        let items = |list| json::items(list, Pack::MAX_LEVELS).unwrap_or_default();
        let levels: Vec<_> = self.lists().flat_map(items).take(Pack::MAX_LEVELS + 1).collect();
        if levels.len() > Pack::MAX_LEVELS {
            Err(Invalid::TooManyLevels.into())
        } else {
            Ok(levels)
        }
    }
}

impl LayerDefinition {
    /// Its IntGrid values, each with its number. Before LDtk stored those, they counted from 1.
    pub fn numbered_values(&self) -> impl Iterator<Item = (u32, &ValueDefinition)> {
        (1..).zip(&self.int_grid_values).map(|(nth, it)| (it.value.unwrap_or(nth), it))
    }

    /// What follows our mark, if it has that.
    pub fn ours(&self) -> Option<&str> {
        self.doc.as_deref()?.strip_prefix(super::MARK)
    }
}

impl Layer {
    /// How far it is drawn down and to the right, in pixels.
    pub fn offset(&self) -> [i64; 2] {
        [self.offset_y, self.offset_x].map(i64::from)
    }

    /// A key that is the same for layers of one grid, and less for a finer one.
    pub fn coarseness(&self) -> (u32, Reverse<[usize; 2]>) {
        (self.side, Reverse(if self.side == 0 { [self.rows, self.columns] } else { [0; 2] }))
    }
}

impl Level {
    pub fn field<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Option<T> {
        let field =
            self.field_instances.iter().find(|field| field.name.eq_ignore_ascii_case(name))?;
        serde_json::from_str(field.value.as_ref()?.get()).ok()
    }
}
