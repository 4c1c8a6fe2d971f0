//! The names of IntGrid values that speak for themselves: `wall`, `healing_3`, `damage_5_goblin`.

use std::collections::HashSet;

use crate::dungeon::{Cell, Kind, Occupant};
use crate::phrasing::slug;

/// What a name says.
pub(super) struct Spoken<'a> {
    pub cell: Cell,
    /// The words after the number, which stand for a kind.
    pub label: Option<&'a str>,
}

/// What a name says, in any case, since LDtk changes that to suit the project.
pub(super) fn parse(name: &str) -> Option<Spoken<'_>> {
    if name.eq_ignore_ascii_case("wall") {
        return Some(Spoken { cell: Cell::WALL, label: None });
    }
    let mut words = name.splitn(3, '_');
    let sign = match &*words.next()?.to_ascii_lowercase() {
        "damage" => -1,
        "healing" => 1,
        _ => return None,
    };
    let cell = Cell::new(sign * i64::from(words.next()?.parse::<u32>().ok()?)).ok()?;
    // `damage_1_5` may mean one and a half.
    let label = words.next();
    label.is_none_or(|it| it.starts_with(char::is_alphabetic)).then_some(Spoken { cell, label })
}

/// A kind's name in the letters that LDtk allows.
pub(super) fn label(kind: &Kind) -> String {
    let words = slug(&kind.name.replace(|c: char| !c.is_ascii(), "")).replace('-', "_");
    if words.starts_with(char::is_alphabetic) {
        words
    } else {
        format!("kind_{words}").trim_end_matches('_').into()
    }
}

/// Names the values that a layer gains. LDtk allows no two alike.
#[derive(Default)]
pub(super) struct Namer {
    /// The names in use, in lower case.
    taken: HashSet<String>,
}

impl Namer {
    pub fn beside<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: names.map(str::to_lowercase).collect() }
    }

    /// A new name. It has no minus sign, which LDtk would rewrite, and a label only if needed.
    pub fn name(&mut self, occupant: Occupant, kinds: &[Kind]) -> String {
        let plain = match occupant.cell.value() {
            None => "wall".into(),
            Some(value @ ..0) => format!("damage_{}", -value),
            Some(value) => format!("healing_{value}"),
        };
        let Some(kind) = Kind::of(kinds, occupant) else { return plain };
        let is_shared = kinds.iter().filter(|other| other.cell == kind.cell).count() > 1;
        if !is_shared && self.taken.insert(plain.clone()) {
            return plain;
        }
        let labelled = format!("{plain}_{}", label(kind));
        let mut name = labelled.clone();
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{labelled}_{number}");
        }
        name
    }
}
