use super::Cell;

/// A name, and perhaps an icon, for one cell value: Goblin is −3.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// What it is called.
    pub name: String,
    /// Its value, which is not a wall. A value has at most one kind.
    pub cell: Cell,
    /// The name of its icon, such as `goblin`. Empty when there is none.
    pub icon: String,
    /// Keys that this version doesn't know, each with its value as JSON text.
    pub(crate) unknown: Vec<(String, String)>,
}

impl Kind {
    /// The most kinds that a file can have.
    pub const LIMIT: usize = 1000;

    /// A kind without an icon.
    pub fn new(name: impl Into<String>, cell: Cell) -> Self {
        Self { name: name.into(), cell, icon: String::new(), unknown: Vec::new() }
    }

    pub(crate) fn of(kinds: &[Self], cell: Cell) -> Option<&Self> {
        kinds.iter().find(|kind| kind.cell == cell)
    }

    /// Adds those of `more` whose values have no kind yet. Returns the others that differ.
    pub(crate) fn merge(kinds: &mut Vec<Self>, more: Vec<Self>) -> Vec<Self> {
        let mut left_out = Vec::new();
        for kind in more {
            match Self::of(kinds, kind.cell) {
                None if kinds.len() < Self::LIMIT => kinds.push(kind),
                Some(known) if known.name == kind.name => {}
                _ => left_out.push(kind),
            }
        }
        left_out
    }

    /// The `new` kinds, with what only the `old` say: their other kinds, icons and unknown keys.
    pub(super) fn filled_from(new: &[Self], old: &[Self]) -> Vec<Self> {
        let mut kinds = new.to_vec();
        let mut others = Vec::new();
        for old_kind in old {
            let same_value = kinds.iter().position(|kind| kind.cell == old_kind.cell);
            // A kind whose value has changed is known by its name.
            let successor = same_value
                .filter(|&index| kinds[index].name == old_kind.name)
                .or_else(|| kinds.iter().position(|kind| kind.name == old_kind.name));
            let Some(kind) = successor.map(|index| &mut kinds[index]) else {
                others.push(old_kind.clone());
                continue;
            };
            if kind.icon.is_empty() {
                kind.icon.clone_from(&old_kind.icon);
            }
            kind.unknown = super::with_missing_keys(&kind.unknown, &old_kind.unknown);
        }
        Self::merge(&mut kinds, others);
        kinds
    }

    /// Why [`Kind::merge`] left this kind out of `kinds`, as the end of a sentence.
    pub(crate) fn why_left_out_of(&self, kinds: &[Self]) -> String {
        match Self::of(kinds, self.cell) {
            Some(_) => format!("{} already has one", self.cell),
            None => "a file can have at most 1,000 kinds".into(),
        }
    }

    /// The kind of `from` follows its cells to `to`. If it can't, it is removed and returned.
    pub(crate) fn follow(kinds: &mut Vec<Self>, from: Cell, to: Cell) -> Option<Self> {
        if from == to {
            return None;
        }
        let index = kinds.iter().position(|kind| kind.cell == from)?;
        if to.is_wall() || Self::of(kinds, to).is_some() {
            return Some(kinds.remove(index));
        }
        kinds[index].cell = to;
        None
    }
}
