//! What an input would lose if it were written over.
//!
//! It is read, and compared with what we would have written from that reading. Whatever else it
//! holds was never read, and so would be lost.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use serde::de::IgnoredAny;

use super::{Export, Look, WouldLose, contents, page};
use crate::dungeon::{Cell, Contents, Grid};
use crate::format::legend::MapChoices;
use crate::format::text::parse_typed;
use crate::format::{self, Format, Origin, Relation, json, png};
use crate::phrasing::{count, excerpt, listed};
use crate::progress::Progress;
use crate::render::View;

/// An input as it is on disk now.
pub(super) struct Present<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    pub progress: &'a Progress,
}

impl Present<'_> {
    pub fn loss(&self, export: &Export, relation: Relation) -> io::Result<Option<WouldLose>> {
        let choices = MapChoices::default();
        let mut readings = match format::read_chosen(self.bytes, None, &choices, self.progress) {
            Ok(readings) => readings,
            Err(cause) => return Ok(Some(WouldLose::unreadable(cause))),
        };
        let picked = export.choices.pick.map_or(0, |number| number.get() - 1);
        let reading = readings.swap_remove(if picked < readings.len() { picked } else { 0 });
        // Our own JSON is read whole, with the keys that we don't know.
        let is_read_whole = reading.origin == Origin::Native;
        let read = reading.into_contents();
        if !is_read_whole && let Some(loss) = self.unread(&read, export)? {
            return Ok(Some(WouldLose(loss)));
        }
        let to_keep = if relation == Relation::Source { &export.contents } else { &read };
        Ok(contents::loss(to_keep, export.stored_contents()?.as_ref())?.map(WouldLose))
    }

    /// A sentence on what the file holds besides `read`, if it holds anything.
    fn unread(&self, read: &Contents, export: &Export) -> io::Result<Option<String>> {
        if png::is_png(self.bytes) {
            let loss = "its picture is not one that would be drawn now, and would be lost";
            return Ok(if self.is_picture_of(read, export)? { None } else { Some(loss.into()) });
        }
        let (text, _, had_errors) = encoding_rs::UTF_8.decode(self.bytes);
        if had_errors {
            let loss = "it is not valid UTF-8, and the text that could not be read would be lost";
            return Ok(Some(loss.into()));
        }
        if format::page::is_ours(&text) {
            let ours = self.encode(Export::new(read.clone(), Format::Html))?;
            let ours = String::from_utf8_lossy(&ours);
            let ours: HashSet<_> = ours.lines().map(page::without_id).collect();
            return Ok(lost_lines(&text, "a page that is exported now", |line| {
                ours.contains(page::without_id(line))
            }));
        }
        if let Some(loss) = lost_keys(&text, read)? {
            return Ok(Some(loss));
        }
        let grid = &read.levels()[0].grid;
        let mut rows_found = 0;
        let loss = lost_lines(&text, "the dungeon's cells", |line| {
            let is_next_row = is_row(line, grid, rows_found);
            rows_found += usize::from(is_next_row);
            is_next_row || line.chars().all(is_padding)
        });
        Ok(loss)
    }

    /// Whether the file is the picture of `read` in one of the views.
    fn is_picture_of(&self, read: &Contents, export: &Export) -> io::Result<bool> {
        let usual = Look::usual_for(read);
        let mut looks = vec![usual, export.look];
        looks.extend(View::ALL.map(|view| Look { view, ..usual }));
        looks.dedup();
        // The level to show is often not the one that is to be changed.
        let mut levels = vec![0];
        levels.extend(export.level.filter(|level| (1..read.levels().len()).contains(level)));
        for level in levels {
            for &look in &looks {
                let picture = Export::new(read.clone(), Format::Png);
                if self.encode(Export { level: Some(level), look, ..picture })? == self.bytes {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn encode(&self, export: Export) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        export.encode(self.path, &mut bytes, self.progress)?;
        Ok(bytes)
    }
}

/// A sentence on the keys of a JSON object that we would not have written.
fn lost_keys(text: &str, read: &Contents) -> io::Result<Option<String>> {
    type Keys = BTreeMap<String, IgnoredAny>;
    let Ok(theirs) = serde_json::from_str::<Keys>(text) else { return Ok(None) };
    let mut ours = Vec::new();
    json::write(read, &mut ours, &Progress::default())?;
    let ours: Keys = serde_json::from_slice(&ours)?;
    let lost: Vec<_> = theirs.keys().filter(|key| !ours.contains_key(*key)).collect();
    if lost.is_empty() {
        return Ok(None);
    }
    let names = listed(lost.iter().map(|key| format!("\"{}\"", excerpt(key, 40))));
    Ok(Some(format!(
        "it is not Dungeon Lab's JSON, and would lose {}: {names}",
        count(lost.len(), "key")
    )))
}

/// A sentence on the lines that are neither blank nor `is_kept`. They hold more than `kept` does.
fn lost_lines(text: &str, kept: &str, mut is_kept: impl FnMut(&str) -> bool) -> Option<String> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut lost = (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty() && !is_kept(line));
    let (number, first): (usize, _) = lost.next()?;
    Some(format!(
        "it holds more than {kept}, and would lose {}, from line {number}: “{}”",
        count(1 + lost.count(), "line"),
        excerpt(first.trim(), 60)
    ))
}

/// Whether `line` holds nothing but the cells of a row, however they are split and spelled.
fn is_row(line: &str, grid: &Grid, row: usize) -> bool {
    if row >= grid.size().rows() {
        return false;
    }
    let fields = line.split(is_padding);
    let cells = fields.filter(|field| !field.is_empty()).map(|field| parse_typed(field).ok());
    cells.eq(grid.row(row).iter().copied().map(Some::<Cell>))
}

/// Whether a character only separates or quotes cells.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}
