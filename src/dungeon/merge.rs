//! Joining the kinds of two files.

use super::{Kind, Substitution};
use crate::phrasing::excerpt;

/// Which stands, when two files have a kind of one name with different values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precedence {
    /// Their cells take our value.
    Ours,
    /// Our cells take their value.
    Theirs,
    /// No cell changes, and their kind gets a number after its name.
    Both,
}

/// One list of kinds made of two, and what the cells of each side need in order to use it.
pub(crate) struct Merger {
    pub kinds: Vec<Kind>,
    pub for_ours: Substitution,
    pub for_theirs: Substitution,
    /// Their kinds that have had to be renamed, each with its new name.
    renamed: Vec<(Kind, String)>,
    /// Their kinds for which there was no room.
    left_out: Vec<Kind>,
}

impl Merger {
    /// Our kind and theirs, for each name that has a different value on each side.
    pub fn clashes<'a>(ours: &'a [Kind], theirs: &'a [Kind]) -> Vec<[&'a Kind; 2]> {
        let namesake = |kind: &'a Kind| Some([&ours[kind.namesake_in(ours)?], kind]);
        theirs.iter().filter_map(namesake).filter(|[own, other]| own.cell != other.cell).collect()
    }

    /// Our kinds keep their places, and take from their namesakes any art that they lack.
    pub fn new(ours: &[Kind], theirs: &[Kind], precedence: Precedence) -> Self {
        let mut kinds = ours.to_vec();
        let (mut renamed, mut left_out) = (Vec::new(), Vec::new());
        let mut successors = Vec::new();
        for kind in theirs {
            let namesake = kind.namesake_in(ours);
            let is_twin = |index: usize| ours[index].cell == kind.cell;
            // An old file can have two kinds of one name, of which only one can be ours.
            let is_free = |index: usize| {
                let is_twin_of_ours = |other: &Kind| other.is_twin_of(&ours[index]);
                !successors.contains(&Some(index)) && !theirs.iter().any(is_twin_of_ours)
            };
            let successor = match namesake {
                Some(index)
                    if is_twin(index) || precedence != Precedence::Both && is_free(index) =>
                {
                    kinds[index].fill_from(kind);
                    if precedence == Precedence::Theirs {
                        kinds[index].cell = kind.cell;
                    }
                    Some(index)
                }
                _ if kinds.len() == Kind::LIMIT => {
                    left_out.push(kind.clone());
                    None
                }
                None => {
                    kinds.push(kind.clone());
                    Some(kinds.len() - 1)
                }
                Some(_) => {
                    let (index, name) = add_renamed(&mut kinds, kind, theirs);
                    renamed.push((kind.clone(), name));
                    Some(index)
                }
            };
            successors.push(successor);
        }
        Self {
            for_ours: Substitution::between(ours, &kinds, Some),
            for_theirs: Substitution::between(theirs, &kinds, |index| successors[index]),
            kinds,
            renamed,
            left_out,
        }
    }

    /// A sentence for each of their kinds that has not come over as it was.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let renamed = self.renamed.iter().map(|(kind, name)| {
            let [old, new] = [&kind.name, name].map(|name| excerpt(name, 40));
            format!("the kind {old} of {} is now {new}, since another has its name", kind.cell)
        });
        renamed.chain(self.left_out.iter().map(|kind| {
            let name = excerpt(&kind.name, 40);
            format!("the kind {name} is left out, since a file can have at most 1,000 kinds")
        }))
    }
}

/// Adds `kind` under a name with a number, unless an earlier merge has. Returns its index and name.
fn add_renamed(kinds: &mut Vec<Kind>, kind: &Kind, theirs: &[Kind]) -> (usize, String) {
    let mut number = 1;
    loop {
        number += 1;
        let name = format!("{} {number}", kind.name);
        match Kind::named(kinds, &name) {
            Some(index) if kinds[index].cell == kind.cell => return (index, name),
            None if Kind::named(theirs, &name).is_none() => {
                kinds.push(Kind { name: name.clone(), ..kind.clone() });
                return (kinds.len() - 1, name);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{kinds, names, with_kinds};

    /// What the cells of each side are after a merge.
    fn merged(ours: &str, theirs: &str, precedence: Precedence) -> [String; 2] {
        let every_kind = |list: &str| {
            let indices: Vec<_> = (0..kinds(list).len()).collect();
            with_kinds(list, &[&indices])
        };
        let (mut ours, mut theirs) = (every_kind(ours), every_kind(theirs));
        let merger = Merger::new(&ours.details.kinds, &theirs.details.kinds, precedence);
        merger.for_ours.apply(&mut ours.grid);
        merger.for_theirs.apply(&mut theirs.grid);
        [ours, theirs].map(|mut side| {
            side.details.kinds.clone_from(&merger.kinds);
            names(&side)
        })
    }

    #[test]
    fn every_cell_keeps_its_kind_whichever_value_stands() {
        let (ours, theirs) = ("Demon -9, Goblin -3, Ogre -7", "Spikes -3, Goblin -3, Demon -7");
        let theirs_with = |demon: &str| format!("Spikes -3, Goblin -3, {demon}");
        assert_eq!(merged(ours, theirs, Precedence::Ours), [ours, &theirs_with("Demon -9")]);
        assert_eq!(merged(ours, theirs, Precedence::Both), [ours, &theirs_with("Demon 2 -7")]);
        assert_eq!(
            merged(ours, theirs, Precedence::Theirs),
            ["Demon -7, Goblin -3, Ogre -7", theirs]
        );
    }

    #[test]
    fn two_kinds_of_one_name_in_an_old_file_stay_two() {
        for precedence in [Precedence::Ours, Precedence::Theirs] {
            let cells = merged("Bat -2", "Bat -1, Bat -2", precedence);
            assert_eq!(cells, ["Bat -2", "Bat 2 -1, Bat -2"]);
        }
    }
}
