//! Blocks of cells that outlast a window: the user's stamps, and the cells that were copied last.
//!
//! Each is a dungeon with only the kinds that its cells hold, by which any file can tell them.

use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::own::{Folder, OwnFile, Stored};
use crate::dungeon::Dungeon;
use crate::format::{self, snippet};

/// The stamps, with the newest first.
#[derive(Clone, Default, Serialize)]
pub struct Stamps {
    #[serde(serialize_with = "write_blocks")]
    pub stamps: Vec<Dungeon>,
}

/// The cells that were copied last, if they hold kinds. The clipboard has only their values.
#[derive(Clone, Default, Serialize)]
pub struct LastCopy {
    #[serde(serialize_with = "write_blocks")]
    pub copied: Option<Dungeon>,
}

/// A list of blocks, as either file holds it.
#[derive(Deserialize)]
struct Blocks {
    #[serde(alias = "copied")]
    stamps: Vec<Box<RawValue>>,
}

fn read_blocks(json: &[u8]) -> serde_json::Result<Vec<Dungeon>> {
    let read = |json: &RawValue| Some(format::read(json.get().as_bytes()).ok()?.pop()?.dungeon);
    Ok(serde_json::from_slice::<Blocks>(json)?.stamps.iter().filter_map(|it| read(it)).collect())
}

/// Writes each block as a dungeon file, or as its rows alone if it has no kinds.
fn write_blocks<'a, S: Serializer>(
    blocks: impl IntoIterator<Item = &'a Dungeon>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let json = |block: &Dungeon| {
        if block.details.kinds.is_empty() {
            return to_raw_value(&Vec::from_iter(snippet::values(&block.grid).map(Vec::from_iter)));
        }
        let mut bytes = Vec::new();
        format::write_json(block, &mut bytes).map_err(serde_json::Error::io)?;
        serde_json::from_slice::<Box<RawValue>>(&bytes)
    };
    let blocks: Result<Vec<_>, _> = blocks.into_iter().map(json).collect();
    blocks.map_err(S::Error::custom)?.serialize(serializer)
}

impl Stored for Stamps {
    const FILE: OwnFile =
        OwnFile { name: "stamps.json", folder: Folder::Settings, holds: "the stamps" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        Ok(Self { stamps: read_blocks(json)? })
    }
}

impl Stored for LastCopy {
    const FILE: OwnFile =
        OwnFile { name: "copied.json", folder: Folder::State, holds: "the copied cells' kinds" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        Ok(Self { copied: read_blocks(json)?.pop() })
    }
}
