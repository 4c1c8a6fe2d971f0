//! The `hp` that a Tiled project gives to everything of a class.
//!
//! A map doesn't name its project, so that is looked for in the map's folder and those above it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::linked::LinkedFiles;
use super::tileset::hp_among;
use super::tree::Node;
use crate::format::{Error, json, text};
use crate::phrasing::{excerpt, file_name};

/// The default `hp` of each class that has one.
#[derive(Default, PartialEq, Eq)]
pub(super) struct ClassDefaults {
    pub of_tiles: HashMap<String, String>,
    pub of_objects: HashMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<PathBuf>,
    property_types: Vec<PropertyType>,
    /// Where Tiled kept classes before version 1.9.
    object_types_file: String,
}

/// A class or an enum.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PropertyType {
    name: String,
    use_as: Vec<String>,
    members: Vec<Member>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Member {
    name: String,
    value: Value,
}

impl Project {
    /// Whether this project, which is in `folder`, is for the maps in `maps`.
    fn covers(&self, folder: &Path, maps: &Path) -> bool {
        let holds =
            |own: &PathBuf| folder.join(own).canonicalize().is_ok_and(|it| maps.starts_with(it));
        folder == maps || self.folders.is_empty() || self.folders.iter().any(holds)
    }
}

fn project_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_project = |path: &PathBuf| path.extension().is_some_and(|it| it == "tiled-project");
    let mut found: Vec<_> = paths.filter(is_project).collect();
    found.sort();
    found
}

impl ClassDefaults {
    /// Those of the nearest project for the maps in `folder`. The error says why there is no telling.
    pub fn find(folder: Option<&Path>, files: &mut LinkedFiles) -> Result<Self, String> {
        let Some(maps) = folder.and_then(|it| it.join(".").canonicalize().ok()) else {
            return Ok(Self::default());
        };
        for folder in maps.ancestors() {
            let mut found = Vec::new();
            for path in project_files(folder) {
                let name = excerpt(&file_name(&path), 120);
                let defaults = Self::load(folder, &path, &maps, files)
                    .map_err(|cause| format!("the project {name} can't be read ({cause})"))?;
                found.extend(defaults.map(|defaults| (name, defaults)));
            }
            let is_empty = found.is_empty();
            found.retain(|(_, defaults)| *defaults != Self::default());
            found.dedup_by(|(_, one), (_, other)| one == other);
            if let [(one, _), (other, _), ..] = &found[..] {
                return Err(format!("the projects {one} and {other} disagree on their classes"));
            }
            if !is_empty {
                return Ok(found.pop().map(|(_, defaults)| defaults).unwrap_or_default());
            }
        }
        Ok(Self::default())
    }

    /// Those of one project, or `None` if it is not for the maps in `maps`.
    fn load(
        folder: &Path,
        path: &Path,
        maps: &Path,
        files: &mut LinkedFiles,
    ) -> Result<Option<Self>, Error> {
        let file = files.load(Some(folder), path)?;
        let project: Project = serde_json::from_str(&text::decode(&file.bytes)?.content)
            .map_err(|error| json::syntax_error(&error))?;
        if !project.covers(folder, maps) {
            return Ok(None);
        }
        let mut defaults = Self::default();
        // Tiled goes on without this file when it is missing.
        if !project.object_types_file.is_empty()
            && let Ok(types) = files.load(Some(folder), Path::new(&project.object_types_file))
        {
            defaults.of_tiles = types
                .parse(|root| Ok(object_types(root)))
                .map_err(|cause| cause.at(excerpt(&project.object_types_file, 120)))?;
            defaults.of_objects.clone_from(&defaults.of_tiles);
        }
        for class in &project.property_types {
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
            let members = class.members.iter().map(|it| (&*it.name, text(&it.value)));
            let Some(hp) = hp_among(members) else { continue };
            for usage in &class.use_as {
                match &**usage {
                    "tile" => defaults.of_tiles.insert(class.name.clone(), hp.clone()),
                    "object" => defaults.of_objects.insert(class.name.clone(), hp.clone()),
                    _ => None,
                };
            }
        }
        Ok(Some(defaults))
    }
}

/// The default `hp` of each type in a file of object types.
fn object_types(root: &Node<'_>) -> HashMap<String, String> {
    let default = |class: &Node<'_>| {
        let members = class.items("property", "properties").filter_map(|member| {
            let value = member.attribute("default").or(member.attribute("value"))?;
            Some((member.text("name"), &*value.value))
        });
        Some((class.text("name").to_owned(), hp_among(members)?))
    };
    root.children.iter().filter_map(default).collect()
}
