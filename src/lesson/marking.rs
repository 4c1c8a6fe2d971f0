//! The lines and labels that a lesson puts on its cells. The window and the slides draw the same.

use super::{Ending, Method, Step, StepKind, Stepper};
use crate::dungeon::{Grid, Pos};

/// What a marking's colour means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Right,
    Wrong,
    /// It is being worked on, or is the thing to look at.
    Active,
}

/// Where on its cell a label stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Middle,
    Bottom,
}

/// Something that is drawn over the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marking {
    Path(Vec<Pos>, Ink),
    /// A path that is dashed where it leaves the `usual` one.
    Detour {
        path: Vec<Pos>,
        usual: Vec<Pos>,
        ink: Ink,
    },
    /// A frame around a cell that is read.
    Outline(Pos),
    /// A bold frame around the cell that matters most.
    Highlight(Pos),
    /// A result that is passed from the first cell to its neighbour.
    Arrow(Pos, Pos),
    Label(Pos, Edge, String, Ink),
}

impl Marking {
    /// The frames and arrows of a cell that is worked out from `reads`.
    pub fn of_reading(pos: Pos, reads: &[Pos]) -> Vec<Self> {
        let outlines = reads.iter().map(|&read| Self::Outline(read));
        let arrows = reads.iter().map(|&read| Self::Arrow(read, pos));
        outlines.chain([Self::Highlight(pos)]).chain(arrows).collect()
    }
}

impl Ending {
    /// What its two routes are, if it has two.
    pub fn key(&self) -> Option<&'static str> {
        self.missed
            .as_ref()
            .map(|_| "The solid route is the method's, and the dashed one needs less.")
    }

    pub fn markings(&self) -> Vec<Marking> {
        let Some(missed) = &self.missed else {
            return vec![Marking::Path(self.path.clone(), Ink::Right)];
        };
        let (path, usual) = (missed.cells().to_vec(), self.path.clone());
        let mut markings = vec![
            Marking::Detour { path, usual, ink: Ink::Right },
            Marking::Path(self.path.clone(), Ink::Wrong),
        ];
        if let Some(regret) = &self.regret {
            let text = format!("dropped {}", regret.dropped);
            markings.push(Marking::Highlight(regret.pos));
            markings.push(Marking::Label(regret.pos, Edge::Bottom, text, Ink::Active));
        }
        markings
    }
}

impl Stepper {
    /// What is drawn over the cells at this step, or at the `ending` if there is one.
    pub fn markings(&self, ending: Option<&Ending>) -> Vec<Marking> {
        if let Some(ending) = ending.filter(|ending| !ending.path.is_empty()) {
            return ending.markings();
        }
        let mut walked = self.stack();
        // A call that has just returned is no longer on the stack.
        if let Some(step) = self.last()
            && self.call_tree().is_some()
        {
            walked.push(step.pos);
        }
        let mut markings = vec![Marking::Path(self.best_path().to_vec(), Ink::Right)];
        if let Some(step) = self.last() {
            markings.push(Marking::Path(walked, Ink::Active));
            markings.extend(of_step(step, self.method(), self.grid()));
        }
        markings
    }
}

fn of_step(step: &Step, method: Method, grid: &Grid) -> Vec<Marking> {
    let mut reads = step.reads();
    reads.retain(|&(pos, _)| method == Method::Padded || grid.value(pos).is_some());
    let cells: Vec<_> = reads.iter().map(|&(pos, _)| pos).collect();
    let mut markings = Marking::of_reading(step.pos, &cells);
    for (pos, was_cached) in reads {
        let (edge, text, ink) = match (method, step.kind) {
            // The array has just lost it.
            (Method::Rolling, StepKind::Backward { down, .. }) if pos.row > step.pos.row => {
                (Edge::Middle, format!("was {down}"), Ink::Right)
            }
            (Method::Memo, _) if was_cached => (Edge::Bottom, "hit".into(), Ink::Right),
            (Method::Memo, _) => (Edge::Bottom, "miss".into(), Ink::Active),
            _ => continue,
        };
        markings.push(Marking::Label(pos, edge, text, ink));
    }
    markings
}
