//! What a level is meant to be, and which of its cells are not to be changed to make it so.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Direction, Hp, Pos, Size};

/// The route, the minimum HP and the least gap that a level is meant to have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Intent {
    /// The moves. A script may have resized the level since, so they need not reach the goal.
    pub route: Arc<[Direction]>,
    pub hp: Hp,
    pub gap: u32,
    /// The foresight that it had when it was as meant, with 13 for any above 12. It is no part of
    /// the promise, but Fit tries to keep it.
    pub foresight: Option<u8>,
    /// Keys that this version doesn't know, each with its value as JSON text.
    pub unknown: Vec<(String, String)>,
}

impl Intent {
    pub fn new(route: impl IntoIterator<Item = Direction>, hp: Hp, gap: u32) -> Self {
        Self { route: route.into_iter().collect(), hp, gap, foresight: None, unknown: Vec::new() }
    }

    /// The same, after the level's cells have gone where `moved` says and it has taken this `size`.
    ///
    /// The route still goes through those of its cells that are left, and between them goes down
    /// first. It is `None` if they no longer lie on a way that goes only right and down.
    pub fn reshaped(&self, size: Size, moved: impl Fn(Pos) -> Option<Pos>) -> Option<Self> {
        let mut pos = Pos::START;
        let later = self.route.iter().map(|&direction| {
            pos = pos.step(direction);
            pos
        });
        let mut stops: Vec<_> = [Pos::START].into_iter().chain(later).filter_map(moved).collect();
        stops.sort();
        let (mut route, mut last) = (Vec::new(), Pos::START);
        for stop in stops.into_iter().chain([size.goal()]) {
            route.extend(std::iter::repeat_n(Direction::Down, stop.row.checked_sub(last.row)?));
            route.extend(std::iter::repeat_n(
                Direction::Right,
                stop.column.checked_sub(last.column)?,
            ));
            last = stop;
        }
        Some(Self { route: route.into(), ..self.clone() })
    }
}

/// The cells that Fit may not change. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Locks(Arc<BTreeSet<Pos>>);

impl Locks {
    /// The most cells that a level can have locked.
    pub const LIMIT: usize = 100_000;

    pub fn contains(&self, pos: Pos) -> bool {
        self.0.contains(&pos)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Pos> {
        self.0.iter().copied()
    }
}

impl FromIterator<Pos> for Locks {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        Self(Arc::new(cells.into_iter().collect()))
    }
}
