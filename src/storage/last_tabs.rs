//! The tabs as they were left, for the next start without a file.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::own::{Folder, OwnFile, Stored};
use crate::format::legend::MapChoices;
use crate::render::View;

/// Where a tab's dungeon can be had again.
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

/// Where a view that has been panned or zoomed is looking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// The middle of the view, in columns and rows. On the largest dungeons, `f32` is too coarse.
    pub center: [f64; 2],
    /// The side of a cell, in points.
    pub side: f32,
}

/// One tab, and the user's place in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedTab {
    pub content: Content,
    pub is_active: bool,
    #[serde(rename = "is_sealed")]
    pub hides_solution: bool,
    /// The index of the level on show.
    pub level: usize,
    /// The name of the mode, in lower case.
    pub mode: String,
    pub view: View,
    pub cursor: [usize; 2],
    pub viewpoint: Option<Viewpoint>,
}

/// The tabs that all windows have left.
#[derive(Default, Serialize)]
pub struct SavedTabs {
    pub tabs: Vec<SavedTab>,
}

impl Content {
    /// Whether both are the same dungeon, whatever has been said about its tiles.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { path: a, reading: m, .. }, Self::File { path: b, reading: n, .. }) => {
                a == b && m == n
            }
            _ => self == other,
        }
    }
}

impl Stored for SavedTabs {
    const FILE: OwnFile =
        OwnFile { name: "session.json", folder: Folder::State, holds: "the list of tabs" };

    /// Leaves out a tab that is damaged.
    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Unchecked {
            tabs: Vec<Value>,
        }
        let is_sane =
            |tab: &SavedTab| tab.viewpoint.is_none_or(|at| (1e-4..1e4).contains(&at.side));
        let stored: Unchecked = serde_json::from_slice(json)?;
        let tabs = stored.tabs.into_iter().filter_map(|tab| serde_json::from_value(tab).ok());
        Ok(Self { tabs: tabs.filter(is_sane).collect() })
    }
}

impl SavedTabs {
    /// Puts a window's present tabs in the place of those that it had `before`. Those of other
    /// windows stay, and come first.
    pub fn replace(&mut self, before: &[Content], now: &[SavedTab]) {
        let own: Vec<_> = before.iter().chain(now.iter().map(|tab| &tab.content)).collect();
        self.tabs.retain(|tab| !own.iter().any(|content| content.is_same(&tab.content)));
        if now.iter().any(|tab| tab.is_active) {
            for tab in &mut self.tabs {
                tab.is_active = false;
            }
        }
        self.tabs.extend_from_slice(now);
    }
}
