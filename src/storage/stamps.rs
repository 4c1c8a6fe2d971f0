//! The user's stamps: blocks of cells to paint with.

use serde::{Deserialize, Serialize};

use super::own::{Folder, OwnFile, Stored};
use crate::dungeon::Grid;

/// The stamps, with the newest first.
#[derive(Clone, Default, Serialize)]
#[serde(into = "StampsFile")]
pub struct Stamps(pub Vec<Grid>);

#[derive(Serialize, Deserialize)]
struct StampsFile {
    stamps: Vec<Vec<Vec<Option<i32>>>>,
}

impl From<Stamps> for StampsFile {
    fn from(stamps: Stamps) -> Self {
        let rows = |grid: &Grid| {
            grid.rows().map(|row| row.iter().map(|cell| cell.value()).collect()).collect()
        };
        Self { stamps: stamps.0.iter().map(rows).collect() }
    }
}

impl Stored for Stamps {
    const FILE: OwnFile =
        OwnFile { name: "stamps.json", folder: Folder::Settings, holds: "the stamps" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let file: StampsFile = serde_json::from_slice(json)?;
        Ok(Self(file.stamps.iter().filter_map(|rows| Grid::from_values(rows).ok()).collect()))
    }

    /// On one line, since indenting would give each cell its own.
    fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }
}
