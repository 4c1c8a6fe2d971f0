//! The user's stamps: blocks of cells to paint with.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::FileWriter;
use crate::dungeon::Grid;

const FILE: &str = "stamps.json";

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    stamps: Vec<Vec<Vec<Option<i32>>>>,
}

pub fn load(folder: &Path) -> Vec<Grid> {
    let bytes = std::fs::read(folder.join(FILE)).unwrap_or_default();
    let stored: Stored = serde_json::from_slice(&bytes).unwrap_or_default();
    stored.stamps.iter().filter_map(|rows| Grid::from_values(rows).ok()).collect()
}

pub fn save(folder: &Path, stamps: &[Grid]) -> io::Result<()> {
    let rows = |grid: &Grid| {
        grid.rows().map(|row| row.iter().map(|cell| cell.value()).collect()).collect()
    };
    let json = serde_json::to_vec(&Stored { stamps: stamps.iter().map(rows).collect() })?;
    std::fs::create_dir_all(folder)?;
    FileWriter::new(None).write(&folder.join(FILE), &|out| out.write_all(&json)).map(drop)
}
