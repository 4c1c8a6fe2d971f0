//! Changing an existing map in place. Only the text of what differs is touched, so everything else
//! stays, whether we know of it or not.

mod cells;
mod supply;

use std::path::Path;

use super::art::TileArt;
use super::kinds::MapKinds;
use super::map::{Content, Map};
use super::stack::Stack;
use super::tree::{Dialect, Splices};
use super::write::TileSheet;
use super::{parse, properties, readings};
use crate::dungeon::Dungeon;
use crate::format::legend::MapChoices;
use crate::format::{Error, Relation};
use crate::phrasing::{count, excerpt};
use crate::progress::Progress;
use supply::TileSupply;

/// The folder of the map, as far as its pictures go.
pub(crate) trait PictureFolder {
    /// A name that no file has.
    fn unused_name(&self) -> String;

    /// Whether the sheet's picture is just as we drew it.
    fn is_untouched(&self, sheet: &TileSheet) -> bool;
}

/// A dungeon that is to be written into a map.
pub(crate) struct Update<'a> {
    pub dungeon: &'a Dungeon,
    pub relation: Relation,
    pub choices: &'a MapChoices,
    pub folder: Option<&'a Path>,
    pub pictures: &'a dyn PictureFolder,
    pub progress: &'a Progress,
}

pub(crate) struct Updated {
    pub text: String,
    /// A picture that has to be drawn for it.
    pub sheet: Option<TileSheet>,
}

impl Update<'_> {
    /// Gives the map's new text. The error says why it can't, and what replacing it would lose.
    pub fn apply(&self, text: &str, dialect: Dialect) -> Result<Updated, String> {
        let unreadable = |cause: Error| {
            format!("it can't be read ({cause}), so all that is in it would be lost")
        };
        let root = parse(text, dialect).map_err(unreadable)?;
        let map = Map::new(&root, dialect, self.folder, self.progress).map_err(unreadable)?;
        self.change(&map, text)
            .map_err(|cause| format!("{cause}. Replacing it would lose {}", inventory(&map)))
    }

    fn change(&self, map: &Map<'_>, text: &str) -> Result<Updated, Error> {
        let values = map.values(self.choices);
        let has_tiles = map.layers.iter().any(|layer| !layer.uses.is_empty());
        if has_tiles && !map.layers.iter().any(|layer| layer.has_values(&values)) {
            return Err(Error::content("none of its tiles has a value"));
        }
        let part = self.choices.part.clone().unwrap_or_else(|| readings::main_part(map, &values));
        let kinds = MapKinds::of(map, &values)?;
        let stack = Stack::of(map, part.clone(), &values, &kinds)?
            .ok_or_else(|| Error::content("it has no layer to write to"))?;
        let mut splices = Splices::new(text);
        let mut supply = TileSupply::new(map, &values, self.pictures);
        cells::rewrite(map, &stack, &self.dungeon.grid, &mut supply, &mut splices, self.progress)?;
        let sheet = supply.finish(&self.dungeon.details.kinds, &mut splices)?;
        properties::rewrite(
            map.root,
            map.dialect,
            &self.changed_properties(map, &stack)?,
            &mut splices,
        )?;

        let text = splices.finish();
        let root = parse(&text, map.dialect)?;
        let new = Map::new(&root, map.dialect, self.folder, self.progress)?;
        let values = new.values(&MapChoices::default());
        let kinds = MapKinds::of(&new, &values)?;
        let read_back = Stack::of(&new, part, &values, &kinds)?
            .map(|stack| stack.grid(self.progress))
            .transpose()?;
        if read_back.as_ref() != Some(&self.dungeon.grid) {
            return Err(Error::content("its layers can't be made to give these cells"));
        }
        Ok(Updated { text, sheet })
    }

    fn changed_properties(
        &self,
        map: &Map<'_>,
        stack: &Stack<'_>,
    ) -> Result<Vec<properties::Property>, Error> {
        let old = readings::details(map, stack.kinds)?;
        let given = &self.dungeon.details;
        let new = if self.relation == Relation::Source { given } else { &given.filled_from(&old) };
        let new = &TileArt::new(map).removed_from(new, stack.kinds);
        let pairs = properties::of(new)?.into_iter().zip(properties::of(&old)?);
        let mut changed: Vec<_> =
            pairs.filter(|(new, old)| new != old).map(|(new, _)| new).collect();
        let mut remembered = map.remembered.clone();
        let chosen = stack
            .values
            .keys()
            .filter_map(|&number| Some((map.key_of(number), map.chosen(number, self.choices)?)));
        remembered.extend(chosen);
        if remembered != map.remembered {
            changed.push(properties::choices(&remembered));
        }
        Ok(changed)
    }
}

/// What is in a map besides its cells, as a phrase.
fn inventory(map: &Map<'_>) -> String {
    let list = |noun: &str, names: Vec<&str>| {
        let shown: Vec<_> = names.iter().take(6).map(|name| excerpt(name, 24)).collect();
        let more = if names.len() > shown.len() { ", …" } else { "" };
        (!names.is_empty())
            .then(|| format!("{} ({}{more})", count(names.len(), noun), shown.join(", ")))
    };
    let objects = map.layers.iter().map(|layer| match &layer.content {
        Content::Objects(tiles, others) => tiles.len() + others,
        _ => 0,
    });
    let parts = [
        list("layer", map.layers.iter().map(|layer| layer.name()).collect()),
        Some(objects.sum()).filter(|&objects| objects > 0).map(|objects| count(objects, "object")),
        list("tileset", map.tilesets.iter().map(|tileset| &*tileset.name).collect()),
        list(
            "property value",
            map.root
                .properties()
                .map(|(name, _)| name)
                .filter(|it| !properties::is_detail(it))
                .collect(),
        ),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + " and its tile size"
}
