//! The tabs as they were left, for the next start without a file.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::atomic::replace_own;
use crate::format::legend::MapChoices;
use crate::render::View;

const FILE: &str = "session.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    File {
        path: PathBuf,
        reading: usize,
        #[serde(default, skip_serializing_if = "MapChoices::is_empty")]
        choices: MapChoices,
    },
    BuiltIn(String),
    Blank {
        rows: usize,
        columns: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModeKind {
    #[default]
    Design,
    Inspect,
    Play,
}

/// Where a view that has been panned or zoomed is looking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// In columns and rows. On the largest dungeons, `f32` would be too coarse for it.
    pub center: [f64; 2],
    /// Of a cell, in points.
    pub side: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    pub content: Content,
    pub is_active: bool,
    pub is_sealed: bool,
    /// Counted from 0.
    pub level: usize,
    pub mode: ModeKind,
    pub view: View,
    pub cursor: [usize; 2],
    pub viewpoint: Option<Viewpoint>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    tabs: Vec<Value>,
}

/// A damaged tab is left out.
pub fn load(folder: &Path) -> Vec<Tab> {
    let bytes = std::fs::read(folder.join(FILE)).unwrap_or_default();
    let stored = serde_json::from_slice(&bytes).map_or(Vec::new(), |stored: Stored| stored.tabs);
    let is_sane = |tab: &Tab| tab.viewpoint.is_none_or(|at| (1e-4..1e4).contains(&at.side));
    stored.into_iter().filter_map(|tab| serde_json::from_value(tab).ok()).filter(is_sane).collect()
}

/// A tab whose path isn't Unicode is left out, since JSON can't hold it.
pub fn save(folder: &Path, tabs: &[Tab]) -> io::Result<()> {
    let tabs = tabs.iter().filter_map(|tab| serde_json::to_value(tab).ok()).collect();
    let json = serde_json::to_vec_pretty(&Stored { tabs })?;
    std::fs::create_dir_all(folder)?;
    replace_own(&folder.join(FILE), &|out| out.write_all(&json))
}
