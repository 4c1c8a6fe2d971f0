//! Replacing a value or a kind, and finding the cells that hold no kind.

use std::collections::HashSet;

use super::effect::Effect;
use super::jobs::{Job, Purpose};
use super::{Host, LevelAction, OpenFile};
use crate::dungeon::{Cell, Grid, Kind, KindChange, Occupant, Pos, Region, Substitution};
use crate::phrasing::count;

/// The cells that a replacement looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Exactly(Occupant),
    /// All that hurt or heal, and hold no kind.
    Kindless,
}

/// What those cells become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Substitute {
    Exactly(Occupant),
    /// The kind that is nearest in value, or the floor if that is nearer still.
    NearestKind,
}

/// Where a replacement looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplaceScope {
    Selection(Region),
    Level,
    File,
}

/// A change of some cells into others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub from: Sought,
    pub to: Substitute,
    pub reach: ReplaceScope,
}

impl ReplaceScope {
    pub fn region_of(self, grid: &Grid) -> Region {
        if let Self::Selection(region) = self { region } else { grid.size().region() }
    }
}

impl Replacement {
    /// The replacement of one value by another in every level.
    pub fn of_value(from: Cell, to: Cell) -> Self {
        let (from, to) = (Sought::Exactly(from.into()), Substitute::Exactly(to.into()));
        Self { from, to, reach: ReplaceScope::File }
    }

    /// Both its ends, if each is one thing.
    pub fn ends(self) -> Option<(Occupant, Occupant)> {
        match (self.from, self.to) {
            (Sought::Exactly(from), Substitute::Exactly(to)) => Some((from, to)),
            _ => None,
        }
    }

    /// What it does to these grids. Only when it reaches the whole file does a kind go with its cells.
    pub fn change<'a>(
        self,
        kinds: &[Kind],
        grids: impl IntoIterator<Item = &'a Grid>,
    ) -> KindChange {
        if let (Some((from, to)), ReplaceScope::File) = (self.ends(), self.reach) {
            return KindChange::replace(kinds, from, to);
        }
        let mut found = HashSet::new();
        match self.from {
            Sought::Exactly(from) => found.extend([from]),
            Sought::Kindless => {
                let is_kindless = kindless_test(kinds);
                for grid in grids {
                    let runs = grid.runs_in(self.reach.region_of(grid)).map(|(it, _)| it);
                    found.extend(runs.filter(|it| is_kindless(it.cell)));
                }
            }
        }
        let substitute = |from: Occupant| match self.to {
            Substitute::Exactly(to) => (from, to),
            Substitute::NearestKind => (from, nearest_kind(kinds, from)),
        };
        let cells: Substitution = found.into_iter().map(substitute).collect();
        KindChange { kinds: kinds.to_vec(), cells }
    }
}

/// A function that tells whether a cell hurts or heals, and yet holds no kind.
fn kindless_test(kinds: &[Kind]) -> impl Fn(Cell) -> bool + use<> {
    let named: HashSet<_> = kinds.iter().map(|kind| kind.cell).collect();
    move |cell| cell != Cell::ZERO && !cell.is_wall() && !named.contains(&cell)
}

fn nearest_kind(kinds: &[Kind], occupant: Occupant) -> Occupant {
    let (Some(value), None) = (occupant.cell.value(), Kind::of(kinds, occupant)) else {
        return occupant;
    };
    let cells = kinds.iter().map(|kind| kind.cell).chain([Cell::ZERO]);
    let distance = |cell: &Cell| cell.value().map_or(u32::MAX, |other| other.abs_diff(value));
    cells.min_by_key(distance).map_or(occupant, Occupant::from)
}

/// Goes to the next cell that holds no kind, in this level or a later one, and says how many there are.
pub(super) fn find_kindless(file: &OpenFile, host: &Host) -> Effect {
    let targets =
        file.levels().iter().map(|level| super::Target { level: level.id(), ..file.target() });
    let levels: Vec<_> = targets.zip(file.levels().iter().map(|it| it.grid().clone())).collect();
    let here = (file.level_index(), file.level().cursor());
    let is_kindless = kindless_test(file.kinds());
    let cost = levels.iter().map(|(_, grid)| grid.size().cells()).sum();
    let job = Job::start(host, cost, move |progress| {
        let (mut total, mut first, mut next) = (0, None::<(usize, Pos)>, None);
        for (index, (_, grid)) in levels.iter().enumerate() {
            if progress.report(index, levels.len()).is_err() {
                return Effect::None;
            }
            for pos in grid.size().region().positions().filter(|&pos| is_kindless(grid[pos])) {
                total += 1;
                first.get_or_insert((index, pos));
                if (index, pos) > here {
                    next.get_or_insert((index, pos));
                }
            }
        }
        let Some((index, pos)) = next.or(first) else {
            return Effect::info("Every cell is a kind, a floor or a wall");
        };
        let notice =
            format!("Found {} with no kind. Replace Value can change all", count(total, "cell"));
        Effect::on(levels[index].0, LevelAction::GoTo(pos)).and(Effect::info(notice))
    });
    Effect::Wait(Purpose::Command("Find"), job)
}
