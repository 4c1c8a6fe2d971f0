//! Changing a project that we exported, in place. Only the text of what differs is touched, so all
//! that was added in LDtk stays, whether we know of it or not.

mod adder;
mod level;
mod matching;
mod node;
mod present;
mod values;

use std::collections::HashSet;

use serde_json::json;
use serde_json::value::RawValue;

use super::new_level::LevelShape;
use super::project::parse;
use super::stored::LayerNote;
use super::write::shared_details;
use super::{kinds, read};
use crate::dungeon::{Cell, Contents, Details, Dungeon, Grid, Kind};
use crate::format::json::layout::{Spaced, text_with};
use crate::format::legend::MapChoices;
use crate::format::splices::Splices;
use crate::format::{Error, Relation, json};
use crate::phrasing::{excerpt, listed};
use crate::progress::Progress;
use adder::LevelAdder;
use level::LevelEdit;
use matching::Likeness;
use node::Node;
use present::{OUTDATED, Parsed, Present};
use values::ValueSupply;

/// A dungeon or a pack that is to be written into a project.
pub(crate) struct Update<'a> {
    pub contents: &'a Contents,
    pub relation: Relation,
    pub choices: &'a MapChoices,
    pub progress: &'a Progress,
}

pub(crate) struct Updated {
    pub text: String,
    /// What the new text no longer has, each as a noun phrase.
    pub losses: Vec<String>,
}

/// A level of the updated project.
struct Slot {
    dungeon: Dungeon,
    /// The index of the present level that it goes on from.
    old: Option<usize>,
}

impl Update<'_> {
    /// Gives the project's new text. The error says why it can't.
    pub fn apply(&self, text: &str) -> Result<Updated, Error> {
        let file = Parsed::new(text, self.progress)?;
        let stored = LayerNote::of(&file.project.defs);
        let present = Present::new(&file, &stored, self.note(&stored), self.choices)?;
        let slots = self.slots(&present);
        let mut losses = Vec::from_iter(removed_levels(&present, &slots));
        let mut splices = Splices::new(text);
        let root = Node::parse(text)?;
        let defs = root.child("defs")?;
        let our_definition = &defs.children("layers")?.swap_remove(present.file.our_index);
        let shape: LevelShape = parse(root.text("defs")?)?;
        let mut supply = ValueSupply::new(&present);
        let mut adder = LevelAdder::new(&root, &present, &shape)?;

        let mut texts = Vec::new();
        for (index, slot) in slots.iter().enumerate() {
            self.progress.report(index, slots.len())?;
            texts.push(match slot.old {
                Some(old) => {
                    let edit = LevelEdit { present: &present, index: old, progress: self.progress };
                    let (text, painted_over) = edit.apply(&slot.dungeon, &mut supply)?;
                    if self.relation != Relation::Source && !painted_over.is_empty() {
                        let values = listed(painted_over.iter().map(|name| excerpt(name, 40)));
                        losses.push(format!("cells of {values} in {}", present.name_of(old)));
                    }
                    text
                }
                None => adder.text(index, &slot.dungeon, &mut supply, self.progress)?,
            });
        }
        place_levels(&present, &slots, texts, &mut splices)?;
        adder.finish(&root, &mut splices)?;
        let added = supply.finish(our_definition, &mut splices)?;
        let added = added.iter().map(|value| value.in_layer(present.our_layer().uid));
        let mut note = present.note.clone();
        kinds::note_kinds(&mut note, present.lasting_values().chain(added));
        if note != stored {
            splices.replace(our_definition.text("doc")?, json!(note.text()?).to_string());
        }

        let text = splices.finish();
        self.read_back(&text, &slots, &note.details.kinds)?;
        Ok(Updated { text, losses })
    }

    fn note(&self, stored: &LayerNote) -> LayerNote {
        let mut details = shared_details(self.contents);
        if self.relation != Relation::Source {
            details = details.filled_from(&stored.details);
        }
        LayerNote { details, meanings: stored.meanings.clone(), ..LayerNote::default() }
    }

    /// The levels that the project is to have, in order.
    fn slots(&self, present: &Present<'_>) -> Vec<Slot> {
        let new = self.contents.levels();
        let likeness = |old: usize| match self.relation {
            Relation::Source => Likeness::Nothing,
            Relation::Input => Likeness::Cells,
            Relation::Unrelated if present.is_ours(old) => Likeness::Nothing,
            Relation::Unrelated => Likeness::CellsOrTitle,
        };
        let pairs = matching::pair(new, &present.dungeons, likeness);
        let mut slots = Vec::new();
        for (dungeon, &old) in new.iter().zip(&pairs) {
            let mut details = Details { kinds: Vec::new(), ..dungeon.details.clone() };
            if let Some(old) = old
                && self.relation != Relation::Source
            {
                details = details.filled_from(&present.dungeons[old].details);
            }
            slots.push(Slot { dungeon: Dungeon::new(dungeon.grid.clone(), details), old });
        }
        // The user may not know of levels that were made in LDtk, unless the project is an input.
        for (old, dungeon) in present.dungeons.iter().enumerate() {
            if self.relation == Relation::Unrelated
                && !present.is_ours(old)
                && !pairs.contains(&Some(old))
            {
                slots.insert(
                    old.min(slots.len()),
                    Slot { dungeon: dungeon.clone(), old: Some(old) },
                );
            }
        }
        slots
    }

    /// Refuses a text that doesn't give the levels that it was meant to.
    fn read_back(&self, text: &str, slots: &[Slot], kinds: &[Kind]) -> Result<(), Error> {
        let Parsed { project, levels, .. } = Parsed::new(text, self.progress)?;
        let note = LayerNote::of(&project.defs);
        let (stacks, values) = read::stacks(&project.defs, &levels, &note, &MapChoices::default())?;
        let (found_kinds, occupants) = kinds::resolve(&note, &values);
        let mut is_same = levels.len() == slots.len();
        for ((level, stack), Slot { dungeon, .. }) in levels.iter().zip(stacks).zip(slots) {
            let found = read::dungeon(level, stack.grid(&occupants, Cell::ZERO));
            // As text, since an unknown key may have been given a longer name.
            is_same &= found.grid == dungeon.grid
                && holds_same_kinds((&found.grid, &found_kinds), (&dungeon.grid, kinds))
                && json::details_text(&found.details)? == json::details_text(&dungeon.details)?;
        }
        if is_same {
            Ok(())
        } else {
            Err(Error::content("its layers, fields and worlds can't be made to hold these levels"))
        }
    }
}

/// Whether each cell of `found` holds the kind that it does in `wanted`, where it has one there.
fn holds_same_kinds(found: (&Grid, &[Kind]), wanted: (&Grid, &[Kind])) -> bool {
    if !found.0.has_tags() && !wanted.0.has_tags() {
        return true;
    }
    let pair = |pos| (found.0.occupant(pos), wanted.0.occupant(pos));
    let pairs: HashSet<_> = wanted.0.size().region().positions().map(pair).collect();
    pairs.into_iter().filter(|(_, meant)| meant.rank != OUTDATED).all(|(held, meant)| {
        let held = Kind::of(found.1, held);
        Kind::of(wanted.1, meant).is_none_or(|meant| held.is_some_and(|it| it.is_twin_of(meant)))
    })
}

fn removed_levels(present: &Present<'_>, slots: &[Slot]) -> Option<String> {
    let is_removed = |&old: &usize| slots.iter().all(|slot| slot.old != Some(old));
    let removed: Vec<_> = (0..present.file.texts.len()).filter(is_removed).collect();
    if removed.is_empty() {
        return None;
    }
    Some(listed(removed.into_iter().map(|old| present.name_of(old))))
}

/// Puts the text of each slot in its list. A new level joins the world of the level before it.
fn place_levels(
    present: &Present<'_>,
    slots: &[Slot],
    texts: Vec<String>,
    splices: &mut Splices<'_>,
) -> Result<(), Error> {
    if slots.iter().map(|slot| slot.old).eq((0..present.file.texts.len()).map(Some)) {
        for (old, new) in present.file.texts.iter().zip(texts) {
            splices.replace(old, new);
        }
        return Ok(());
    }
    let lists: Vec<_> = present.file.project.lists().collect();
    let list_of = |old: usize| {
        let start = present.file.texts[old].as_ptr();
        lists.iter().position(|list| list.as_bytes().as_ptr_range().contains(&start))
    };
    let first = slots.iter().find_map(|slot| list_of(slot.old?));
    let no_list = || Error::content("it has no list of levels");
    let mut current = first.or(lists.len().checked_sub(1)).ok_or_else(no_list)?;
    let mut contents = vec![Vec::new(); lists.len()];
    for (slot, text) in slots.iter().zip(texts) {
        current = slot.old.and_then(list_of).unwrap_or(current);
        contents[current].push(RawValue::from_string(text).map_err(std::io::Error::from)?);
    }
    for (list, levels) in lists.into_iter().zip(contents) {
        splices.replace(list, text_with(Spaced::LINES, &levels)?);
    }
    Ok(())
}
