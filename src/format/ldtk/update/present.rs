//! A project of ours as it is before a change.

use super::node::Node;
use crate::dungeon::{Cell, Dungeon, Pack, Size};
use crate::format::Error;
use crate::format::ldtk::new_level::OUR_LEVEL_IID;
use crate::format::ldtk::project::{LayerDefinition, Level, Project, parse};
use crate::format::ldtk::read::{self, UsedValues};
use crate::format::ldtk::stored::LayerNote;
use crate::format::legend::MapChoices;
use crate::phrasing::excerpt;
use crate::progress::Progress;

pub(super) struct Present<'a> {
    pub project: Project<'a>,
    /// The index of our layer among the definitions.
    pub our_index: usize,
    /// The stored note, with the user's latest choices.
    pub note: LayerNote,
    /// The values in use. One that has no meaning is taken as decoration.
    pub values: UsedValues,
    /// Each level as text. `nodes`, `levels` and `dungeons` are the same levels in other forms.
    pub texts: Vec<&'a str>,
    pub nodes: Vec<Node<'a>>,
    pub levels: Vec<Level>,
    pub dungeons: Vec<Dungeon>,
}

impl<'a> Present<'a> {
    pub fn parse(text: &'a str, choices: &MapChoices, progress: &Progress) -> Result<Self, Error> {
        let project: Project<'a> = parse(text)?;
        let our_index = project.defs.layers.iter().position(|layer| layer.ours().is_some());
        let our_index = our_index
            .ok_or_else(|| Error::content("it is not a project that Dungeon Lab wrote"))?;
        let texts = project.levels()?;
        let mut levels = Vec::<Level>::new();
        for text in &texts {
            progress.check()?;
            levels.push(parse(text)?);
        }
        if levels.iter().any(|level| level.external_rel_path.is_some()) {
            return Err(Error::content("it keeps its levels in separate files"));
        }
        let stacks = read::stacks(&levels)?;
        if !stacks.is_empty() {
            Pack::check(stacks.iter().map(|it| Size::clamped(it[0].rows, it[0].columns)))?;
        }

        // A choice against a value's own name is not kept. Its cells get another value instead.
        let mut note = LayerNote::of(&project.defs);
        let mut values = read::used_values(&project.defs, &stacks);
        for (&value, entry) in values.iter_mut().filter(|(_, entry)| entry.meaning.is_none()) {
            let key = LayerNote::key(value);
            if let Some(meaning) = read::chosen(entry, choices) {
                note.meanings.insert(key.clone(), meaning);
            }
            entry.meaning = note.meanings.get(&key).copied();
        }
        let dungeons = (levels.iter().zip(&stacks))
            .map(|(level, layers)| read::dungeon(level, layers, &values, Cell::ZERO))
            .collect();
        let nodes = texts.iter().map(|text| Node::parse(text)).collect::<Result<_, _>>()?;
        Ok(Self { project, our_index, note, values, texts, nodes, levels, dungeons })
    }

    pub fn our_layer(&self) -> &LayerDefinition {
        &self.project.defs.layers[self.our_index]
    }

    /// Whether a level was made by us and not in LDtk.
    pub fn is_ours(&self, level: usize) -> bool {
        self.nodes[level].value::<&str>("iid").is_ok_and(|iid| iid.starts_with(OUR_LEVEL_IID))
    }

    pub fn name_of(&self, level: usize) -> String {
        format!("the level “{}”", excerpt(&self.levels[level].identifier, 60))
    }
}
