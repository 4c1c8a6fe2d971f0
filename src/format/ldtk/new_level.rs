//! The JSON of a new level, for a new project or for one that gains a level.

use std::hash::{BuildHasher, RandomState};
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{EXTRAS_FIELD, START_HP_FIELD, TITLE_FIELD, stored};
use crate::dungeon::{Details, Dungeon, Occupant, Pos, Size};
use crate::format::json::lazy::Rows;
use crate::phrasing::slug;
use crate::progress::Progress;

/// What the `iid` of a level that we made starts with, which tells it from one made in LDtk.
pub(super) const OUR_LEVEL_IID: &str = "d0ce01ab-0001-";

/// A random UUID.
pub(super) fn new_iid() -> String {
    // Each `RandomState` has other keys, which start from the system's randomness.
    let [high, low] = [(); 2].map(|()| RandomState::new().hash_one(0));
    let digits = format!("{high:016x}{low:016x}");
    let part = |range| &digits[range];
    format!("{}-{}-4{}-8{}-{}", part(0..8), part(8..12), part(13..16), part(17..20), part(20..32))
}

/// The part of a layer's definition that a level's copy of the layer repeats.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerShape {
    pub uid: i64,
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    pub grid_size: std::num::NonZero<u16>,
}

/// The part of a field's definition that a level's copy of the field repeats.
#[derive(Deserialize)]
pub(super) struct FieldShape {
    pub uid: i64,
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
}

/// What every level of a project has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelShape {
    pub layers: Vec<LayerShape>,
    pub level_fields: Vec<FieldShape>,
}

impl LayerShape {
    pub fn side(&self) -> usize {
        self.grid_size.get().into()
    }
}

/// The value of one of our fields, or `None` for a field of the user's.
pub(super) fn field_value(name: &str, details: &Details) -> io::Result<Option<Value>> {
    Ok(match &*name.to_ascii_lowercase() {
        TITLE_FIELD if details.title.is_empty() => Some(Value::Null),
        TITLE_FIELD => Some(json!(details.title)),
        START_HP_FIELD => Some(json!(details.start_hp.map(|hp| hp.get()))),
        EXTRAS_FIELD => {
            let extras = Details {
                title: String::new(),
                start_hp: None,
                kinds: Vec::new(),
                ..details.clone()
            };
            Some(json!(stored::encode(&extras)?))
        }
        _ => None,
    })
}

/// A field's value as LDtk itself reads it. The `__value` beside it is only for games.
pub(super) fn editor_values(value: &Value) -> Value {
    match value {
        Value::Null => json!([]),
        Value::Number(_) => json!([{"id": "V_Int", "params": [value]}]),
        _ => json!([{"id": "V_String", "params": [value]}]),
    }
}

/// A name for the level at `index`, in the letters that LDtk allows.
pub(super) fn identifier(index: usize, title: &str) -> String {
    let words = slug(title).replace('-', "_").replace(|c: char| !c.is_ascii(), "");
    format!("Level_{}_{words}", index + 1).trim_end_matches('_').into()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LevelObject<Numbers> {
    #[serde(flatten)]
    settings: Value,
    layer_instances: Vec<LayerObject<Numbers>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LayerObject<Numbers> {
    #[serde(flatten)]
    settings: Value,
    int_grid_csv: Numbers,
}

pub(super) struct NewLevel<'a> {
    pub dungeon: &'a Dungeon,
    pub identifier: String,
    pub uid: i64,
    /// Its place in the world, in pixels. It is -1 where LDtk lays the levels out itself.
    pub position: [i64; 2],
    pub shape: &'a LevelShape,
    /// The layer that takes the cells. The others are left empty.
    pub our_layer: &'a LayerShape,
    /// Gives the IntGrid value for what a cell holds.
    pub number: &'a dyn Fn(Occupant) -> u32,
}

impl<'a> NewLevel<'a> {
    pub fn into_json(self, progress: &'a Progress) -> io::Result<impl Serialize + use<'a>> {
        let Self { dungeon: Dungeon { grid, details }, uid, our_layer, number, .. } = self;
        let width = grid.size().columns() * our_layer.side();
        let height = grid.size().rows() * our_layer.side();
        let mut fields = Vec::new();
        for field in &self.shape.level_fields {
            if let Some(value) = field_value(&field.identifier, details)? {
                fields.push(json!({
                    "__identifier": field.identifier, "__type": field.kind, "__value": value,
                    "__tile": null, "defUid": field.uid, "realEditorValues": editor_values(&value),
                }));
            }
        }
        let mut layer_instances = Vec::new();
        for layer in &self.shape.layers {
            let [columns, rows] = [width, height].map(|pixels| pixels.div_ceil(layer.side()));
            let settings = json!({
                "__identifier": layer.identifier, "__type": layer.kind, "__cWid": columns,
                "__cHei": rows, "__gridSize": layer.side(), "__opacity": 1, "__pxTotalOffsetX": 0,
                "__pxTotalOffsetY": 0, "iid": new_iid(), "levelId": uid, "layerDefUid": layer.uid,
                "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [],
                "autoLayerTiles": [], "seed": 0, "gridTiles": [], "entityInstances": [],
            });
            let rows = if layer.kind == "IntGrid" { rows } else { 0 };
            if rows > 0 {
                Size::new(rows, columns).map_err(io::Error::other)?;
            }
            let is_ours = std::ptr::eq(layer, our_layer);
            let at = move |row, column| {
                if is_ours { number(grid.occupant(Pos::new(row, column))) } else { 0 }
            };
            let row = move |row| (0..columns).map(move |column| at(row, column));
            let int_grid_csv = Rows(move || (0..rows).map(row), progress);
            layer_instances.push(LayerObject { settings, int_grid_csv });
        }
        let iid = format!("{OUR_LEVEL_IID}{}", &new_iid()[OUR_LEVEL_IID.len()..]);
        let settings = json!({
            "identifier": self.identifier, "iid": iid, "uid": uid, "worldX": self.position[0],
            "worldY": self.position[1], "worldDepth": 0, "pxWid": width, "pxHei": height,
            "__bgColor": "#2E313C", "useAutoIdentifier": false, "bgPivotX": 0.5, "bgPivotY": 0.5,
            "__smartColor": "#969BAB", "externalRelPath": null, "__neighbours": [],
            "fieldInstances": fields,
        });
        Ok(LevelObject { settings, layer_instances })
    }
}
