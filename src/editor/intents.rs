//! The commands that pin a level's solution as its intent, and lock its cells.

use super::effect::Effect;
use super::{Detail, Document, FileAction, LevelAction, OpenFile};
use crate::dungeon::{Intent, Locks};
use crate::phrasing::count;

fn set(detail: Detail) -> Effect {
    Effect::from(LevelAction::SetDetail(detail)).and(FileAction::LeaveField)
}

pub fn pin(document: &Document) -> Effect {
    let Some(intent) = document.solution() else { return Effect::None };
    let only = if intent.gap > 0 { ", and no other" } else { "" };
    let notice = format!("The level is now meant to need {} HP by this route{only}", intent.hp);
    set(Detail::Intent(Some(intent))).and(Effect::info(notice))
}

pub fn forget() -> Effect {
    set(Detail::Intent(None))
}

/// The levels that have a route and no intent, each with its solution.
pub fn unpinned(file: &OpenFile) -> impl Iterator<Item = (usize, Intent)> {
    let documents = file.levels().iter().map(|level| level.document()).enumerate();
    documents
        .filter(|(_, document)| document.details().intent.is_none())
        .filter_map(|(index, document)| Some((index, document.solution()?)))
}

pub fn pin_all(file: &OpenFile) -> Effect {
    let intents: Vec<_> = unpinned(file).collect();
    let notice = Effect::info(format!("Pinned the solution of {}", count(intents.len(), "level")));
    Effect::from(FileAction::SetIntents(intents)).and(notice)
}

/// Locks the selected cells, or unlocks them if all are locked.
pub fn toggle_lock(document: &Document) -> Effect {
    let (region, locked) = (document.place().region(), &document.details().locked);
    let others: Vec<_> = locked.iter().filter(|&pos| !region.contains(pos)).collect();
    if locked.len() - others.len() == region.size().cells() {
        set(Detail::Locked(others.into_iter().collect()))
    } else if others.len() + region.size().cells() > Locks::LIMIT {
        Effect::warning("at most 100,000 cells can be locked; select those that may change instead")
    } else {
        let notice =
            format!("Locked {}, which Fit will leave alone", count(region.size().cells(), "cell"));
        set(Detail::Locked(others.into_iter().chain(region.positions()).collect()))
            .and(Effect::info(notice))
    }
}
