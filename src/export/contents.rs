//! Which levels and details of a file are missing from what is to take its place.

use std::collections::BTreeMap;
use std::io;

use serde_json::value::RawValue;

use crate::dungeon::{Contents, Details, Dungeon};
use crate::format::json::details_text;
use crate::phrasing::{count, excerpt, listed};

/// A sentence on what `old` has and `new` lacks, if anything. `new` is `None` for a file that
/// can't be read back.
pub(super) fn loss(old: &Contents, new: Option<&Contents>) -> io::Result<Option<String>> {
    let Some(new) = new else {
        return Ok(Some("the new file can't be opened again, so its dungeon would be lost".into()));
    };
    if old == new {
        return Ok(None);
    }
    let mut lost = match old {
        Contents::Dungeon(dungeon) => closest_loss(dungeon, new)?,
        Contents::Pack(pack) => {
            let levels = lost_levels(old, new);
            if !levels.is_empty() {
                return Ok(Some(levels_sentence(&pack.levels, levels)));
            }
            lost_keys(&pack.details, new.details())?
        }
    };
    for kind in &old.details().kinds {
        if !new.details().kinds.contains(kind) {
            lost.push(format!("its kind {}", excerpt(&kind.name, 40)));
        }
    }
    Ok((!lost.is_empty()).then(|| format!("writing over it would lose {}", listed(lost))))
}

/// What `old` loses in the level of `new` that keeps the most of it.
fn closest_loss(old: &Dungeon, new: &Contents) -> io::Result<Vec<String>> {
    let mut losses = Vec::new();
    for level in new.dungeons().filter(|level| has_cells_of(level, old)) {
        losses.push(lost_keys(&old.details, &level.details)?);
    }
    Ok(losses.into_iter().min_by_key(Vec::len).unwrap_or_else(|| vec!["its cells".into()]))
}

/// Whether `new` has the cells of `old`. Kinds that it lacks altogether are named apart from this.
fn has_cells_of(new: &Dungeon, old: &Dungeon) -> bool {
    if new.grid != old.grid {
        return false;
    }
    if !old.grid.has_ranks() || new.details.kinds.is_empty() {
        return true;
    }
    let mut positions = old.grid.size().region().positions();
    positions.all(|pos| new.kind_at(pos).map(|it| &it.name) == old.kind_at(pos).map(|it| &it.name))
}

fn levels_sentence(levels: &[Dungeon], lost: Vec<usize>) -> String {
    let name = |index: usize| match &*levels[index].details.title {
        "" => format!("level {}", index + 1),
        title => format!("level {} (“{}”)", index + 1, excerpt(title, 40)),
    };
    format!(
        "writing over it would keep {} of its {}, and would lose the others: {}",
        levels.len() - lost.len(),
        count(levels.len(), "level"),
        listed(lost.into_iter().map(name))
    )
}

/// The indices of the `old` levels that have no level in `new` with their cells and details.
fn lost_levels(old: &Contents, new: &Contents) -> Vec<usize> {
    let mut unused: Vec<Dungeon> = new.dungeons().collect();
    let mut lost = Vec::new();
    for (index, old) in old.dungeons().enumerate() {
        let keeps_it = |new: &Dungeon| {
            has_cells_of(new, &old)
                && lost_keys(&old.details, &new.details).is_ok_and(|keys| keys.is_empty())
        };
        match unused.iter().position(keeps_it) {
            Some(at) => drop(unused.remove(at)),
            None => lost.push(index),
        }
    }
    lost
}

/// The keys of `old` that `new` lacks or has changed, each as a noun phrase.
fn lost_keys(old: &Details, new: &Details) -> io::Result<Vec<String>> {
    let new_keys = written_keys(new)?;
    let mut lost = Vec::new();
    for (key, value) in written_keys(old)? {
        if new_keys.get(&key).is_none_or(|new| new.get() != value.get()) {
            lost.push(format!("its \"{}\"", excerpt(&key, 40)));
        }
    }
    Ok(lost)
}

/// The keys that a file would have for these details, apart from the kinds.
fn written_keys(details: &Details) -> io::Result<BTreeMap<String, Box<RawValue>>> {
    let text = details_text(&Details { kinds: Vec::new(), ..details.clone() })?;
    let mut keys: BTreeMap<_, _> = serde_json::from_str(&text)?;
    keys.remove("version");
    Ok(keys)
}
