//! Changing what tiles stand for: their `hp` and their class, or the choice that the map keeps.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::markup::Markup;
use crate::format::legend::{MapChoices, Meaning};
use crate::format::tiled::map::Map;
use crate::format::tiled::tile_values::TileValue;
use crate::format::tiled::tree::{Dialect, Node};
use crate::format::tiled::{parse, properties};
use crate::format::xml::xml_text;
use crate::format::{self, BYTE_ORDER_MARK, Error};
use crate::phrasing::{excerpt, file_name};

/// The new text of a tileset that is a file of its own.
pub(crate) struct NewTileset {
    pub path: PathBuf,
    pub text: String,
    /// A phrase for each thing that changes in it.
    pub changes: Vec<String>,
}

/// What has to be written into one tile.
struct TileChange<'a> {
    id: u32,
    old_class: &'a str,
    hp: Option<Meaning>,
    class: Option<&'a str>,
}

/// Gives each tile, by its key, what is `wanted` of it. Returns the other files that this changes.
/// `loses_class` is asked about each tile whose kind has been removed.
pub(super) fn rewrite<'a>(
    map: &'a Map<'a>,
    wanted: impl Iterator<Item = (&'a String, &'a TileValue)>,
    loses_class: impl Fn(Meaning) -> bool,
    markup: &mut Markup<'_>,
) -> Result<Vec<NewTileset>, Error> {
    let present = map.values(&MapChoices::default());
    let mut remembered = map.remembered.clone();
    // By the first number of their tileset.
    let mut changes = BTreeMap::<u32, Vec<TileChange<'_>>>::new();
    for (key, tile) in wanted {
        let Some(number) = map.number_of(key) else { continue };
        let old_class = map.class_of(number);
        let class = if tile.is_removed && loses_class(tile.meaning) { "" } else { &tile.class };
        let is_new_class = class != old_class;
        let is_new_meaning = present.get(&number) != Some(&Ok(tile.meaning));
        let has_hp = map.has_valid_hp(number);
        if is_new_meaning && !has_hp {
            remembered.insert(key.clone(), tile.meaning);
        }
        // An `hp` that comes from the class would go with it.
        let hp = (has_hp && (is_new_meaning || is_new_class)).then_some(tile.meaning);
        if let Some(tileset) = map.tileset_of(number)
            && (hp.is_some() || is_new_class)
        {
            if hp == Some(Meaning::Decoration) {
                remembered.insert(key.clone(), tile.meaning);
            }
            let (id, class) = (number - tileset.first, is_new_class.then_some(class));
            changes.entry(tileset.first).or_default().push(TileChange { id, old_class, hp, class });
        }
    }
    if remembered != map.remembered {
        let changed = [properties::choices(&remembered)];
        properties::rewrite(map.root, map.dialect, &changed, &mut markup.splices)?;
    }
    let mut files = Vec::new();
    for node in map.root.items("tileset", "tilesets") {
        let first = node.number("firstgid")?;
        let Some(changes) = changes.remove(&first) else { continue };
        match map.tileset_of(first).and_then(|tileset| tileset.file.as_ref()) {
            None => change_tileset(node, &changes, markup),
            Some(path) => files.extend(change_file(path, &changes).map_err(|cause| {
                cause.at(format_args!("its tileset {} can't be changed", file_name(path)))
            })?),
        }
    }
    Ok(files)
}

fn change_file(path: &Path, changes: &[TileChange<'_>]) -> Result<Option<NewTileset>, Error> {
    let mut room = format::MAX_INPUT;
    let (_, bytes) = format::load_beside(Some(Path::new("")), path, &mut room)?;
    let whole = str::from_utf8(&bytes).map_err(|_| Error::content("it is not valid UTF-8"))?;
    let text = whole.trim_start_matches(BYTE_ORDER_MARK);
    let dialect = if text.trim_start().starts_with('<') { Dialect::Xml } else { Dialect::Json };
    let mut markup = Markup::new(whole, dialect);
    change_tileset(&parse(text, dialect)?, changes, &mut markup);
    let text = markup.splices.finish();
    let changes = changes.iter().map(TileChange::described).collect();
    Ok((text != whole).then(|| NewTileset { path: path.into(), text, changes }))
}

fn change_tileset(tileset: &Node<'_>, changes: &[TileChange<'_>], markup: &mut Markup<'_>) {
    // Before version 1.2, JSON had objects with the ids as their keys.
    let id_of = |tile: &Node<'_>| tile.name.parse().or_else(|_| tile.number::<u32>("id")).ok();
    let tiles: BTreeMap<_, _> = tileset.items("tile", "tiles").map(|it| (id_of(it), it)).collect();
    let mut added = Vec::new();
    for &TileChange { id, hp, class, .. } in changes {
        let tile = tiles.get(&Some(id));
        let plain = tileset.child("tileproperties").and_then(|all| all.child(&id.to_string()));
        match (hp, plain, tile) {
            (Some(Meaning::Cell(cell)), Some(plain), _) => markup.set_plain_hp(plain, cell),
            (Some(Meaning::Cell(cell)), None, Some(tile)) => markup.set_hp(tile, cell),
            (Some(Meaning::Decoration), _, Some(tile)) => _ = markup.remove_hp(tile),
            _ => {}
        }
        match (class, tile, markup.dialect) {
            (None, ..) => {}
            (Some(class), Some(tile), _) => markup.set_class(tile, class),
            (Some(class), None, Dialect::Xml) => {
                added.push(format!(r#"<tile id="{id}" type="{}"/>"#, xml_text(class)))
            }
            (Some(class), None, Dialect::Json) => {
                added.push(serde_json::json!({"id": id, "type": class}).to_string())
            }
        }
    }
    markup.change_items(tileset, "tiles", Vec::new(), &added);
}

impl TileChange<'_> {
    fn described(&self) -> String {
        let tile = match self.old_class {
            "" => format!("the tile with ID {}", self.id),
            class => format!("the tile of {}", excerpt(class, 40)),
        };
        let class = self.class.map(|class| match class {
            "" => "no class".to_owned(),
            class => format!("the class {}", excerpt(class, 40)),
        });
        let hp = self.hp.map(|hp| hp.cell().map_or("no hp".into(), |cell| format!("hp {cell}")));
        format!("{tile} would have {}", Vec::from_iter(class.into_iter().chain(hp)).join(" with "))
    }
}
