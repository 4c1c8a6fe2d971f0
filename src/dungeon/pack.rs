use super::{Details, Dungeon, Invalid, Kind, Merger, Precedence, Size};

/// Several levels, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// The pack's own details. Its kinds serve every level, and so does its `max_hp` unless a
    /// level has its own. It has no `start_hp`.
    pub details: Details,
    /// The levels, which have no kinds of their own.
    pub levels: Vec<Dungeon>,
}

impl Pack {
    /// The most levels that a pack can hold.
    pub const MAX_LEVELS: usize = 1000;
    /// The most cells that its levels can have in all.
    pub const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

    /// Joins levels into a pack. Their kinds become the pack's, and where two levels name one
    /// value, the first stands. A level whose cells hold several kinds of one value keeps them all.
    ///
    /// # Errors
    /// When there are no levels, or they are past a limit.
    pub fn new(mut details: Details, mut levels: Vec<Dungeon>) -> Result<Self, Invalid> {
        Self::check(levels.iter().map(|level| level.grid.size()))?;
        for level in &mut levels {
            let own = std::mem::take(&mut level.details.kinds);
            if !own.is_empty() && level.grid.has_ranks() {
                let merger = Merger::new(&details.kinds, &own, Precedence::Both);
                merger.for_theirs.apply(&mut level.grid);
                details.kinds = merger.kinds;
            } else {
                for kind in own {
                    Kind::add_for_new_values(&mut details.kinds, vec![kind]);
                }
            }
        }
        Ok(Self { details, levels })
    }

    /// A level as a dungeon that stands alone, counted from 0. It has the pack's kinds, is a puzzle
    /// if the pack is, and has the pack's author and maximum HP unless it has its own.
    pub fn level(&self, index: usize) -> Option<Dungeon> {
        let mut level = self.levels.get(index)?.clone();
        level.details.kinds.clone_from(&self.details.kinds);
        level.details.max_hp = level.details.max_hp.or(self.details.max_hp);
        level.details.puzzle |= self.details.puzzle;
        if level.details.author.is_empty() {
            level.details.author.clone_from(&self.details.author);
        }
        Some(level)
    }

    /// Refuses levels of these sizes if they are past the limits of a pack.
    pub(crate) fn check(sizes: impl Iterator<Item = Size>) -> Result<(), Invalid> {
        match sizes.fold((0, 0), |(levels, cells), size| (levels + 1, cells + size.cells())) {
            (0, _) => Err(Invalid::NoLevels),
            (levels, _) if levels > Self::MAX_LEVELS => Err(Invalid::TooManyLevels),
            (_, cells) if cells > Self::MAX_CELLS => Err(Invalid::TooManyCells),
            _ => Ok(()),
        }
    }
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    Dungeon(Dungeon),
    Pack(Pack),
}

impl Contents {
    /// The details of the whole file.
    pub fn details(&self) -> &Details {
        let (Self::Dungeon(Dungeon { details, .. }) | Self::Pack(Pack { details, .. })) = self;
        details
    }

    pub fn details_mut(&mut self) -> &mut Details {
        let (Self::Dungeon(Dungeon { details, .. }) | Self::Pack(Pack { details, .. })) = self;
        details
    }

    pub fn levels(&self) -> &[Dungeon] {
        match self {
            Self::Dungeon(dungeon) => std::slice::from_ref(dungeon),
            Self::Pack(pack) => &pack.levels,
        }
    }

    pub fn levels_mut(&mut self) -> &mut [Dungeon] {
        match self {
            Self::Dungeon(dungeon) => std::slice::from_mut(dungeon),
            Self::Pack(pack) => &mut pack.levels,
        }
    }

    /// A level as it would stand alone. See [`Pack::level`].
    pub fn level(&self, index: usize) -> Option<Dungeon> {
        match self {
            Self::Dungeon(dungeon) => (index == 0).then(|| dungeon.clone()),
            Self::Pack(pack) => pack.level(index),
        }
    }

    /// Every level, as it would stand alone.
    pub fn dungeons(&self) -> impl Iterator<Item = Dungeon> {
        (0..).map_while(|index| self.level(index))
    }

    /// Whether the solution has to be hidden. One level that is a puzzle is enough, since the file
    /// opens in one mode.
    pub fn is_puzzle(&self) -> bool {
        self.details().puzzle || self.levels().iter().any(|level| level.details.puzzle)
    }

    pub fn cells(&self) -> usize {
        self.levels().iter().map(|level| level.grid.size().cells()).sum()
    }
}

impl From<Dungeon> for Contents {
    fn from(dungeon: Dungeon) -> Self {
        Self::Dungeon(dungeon)
    }
}

impl From<super::Grid> for Contents {
    fn from(grid: super::Grid) -> Self {
        Self::Dungeon(grid.into())
    }
}
