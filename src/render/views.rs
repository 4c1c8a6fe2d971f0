//! The views of a dungeon.

use std::iter::StepBy;
use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{Face, Layer, Legend, Palette, Pattern, Ramp, Rgb, Scale, Spread};
use crate::dungeon::{Grid, Pos};
use crate::phrasing::signed;
use crate::solver::{Fate, Required, Shortfall, Survival, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    #[default]
    Required,
    Values,
    Survival,
    Margin,
    None,
}

impl View {
    pub const ALL: [Self; 5] =
        [Self::Required, Self::Values, Self::Survival, Self::Margin, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Required => "Required HP",
            Self::Values => "Cell values",
            Self::Survival => "Survival",
            Self::Margin => "Margin",
            Self::None => "None",
        }
    }

    /// Whether it is drawn for a starting HP of the user's choice.
    pub fn has_starting_hp(self) -> bool {
        matches!(self, Self::Survival | Self::Margin)
    }
}

pub(super) fn caption(text: &str, scale: Scale) -> String {
    if scale == Scale::Log { format!("{text}, log scale") } else { text.into() }
}

pub struct RequiredLayer<'a> {
    grid: &'a Grid,
    table: &'a Table,
    /// The grid's table without the maximum HP, if it has one.
    classic: Option<&'a Table>,
    palette: &'a Palette,
    ramp: &'static Ramp,
    scale: Scale,
    range: Option<RangeInclusive<i32>>,
    spread: Spread,
}

impl<'a> RequiredLayer<'a> {
    pub fn new(grid: &'a Grid, table: &'a Table, palette: &'a Palette, scale: Scale) -> Self {
        Self::spanning(table.finite_range(), grid, table, palette, scale)
    }

    /// A layer whose ramp spans `range`. Entries beyond it get the colours of its ends.
    pub fn spanning(
        range: Option<RangeInclusive<i32>>,
        grid: &'a Grid,
        table: &'a Table,
        palette: &'a Palette,
        scale: Scale,
    ) -> Self {
        let (low, high) = range.clone().unwrap_or(1..=1).into_inner();
        Self {
            grid,
            table,
            classic: None,
            palette,
            ramp: Ramp::heat(),
            scale,
            range,
            spread: scale.spanning(low, high),
        }
    }

    /// Tells the cells that are ∞ because of the maximum HP from those that are walled in.
    /// `classic` is the same grid's table without a maximum.
    pub fn with_classic(self, classic: Option<&'a Table>) -> Self {
        Self { classic, ..self }
    }

    /// Whether the maximum is all that makes this cell's entry ∞, which it has to be.
    fn is_above_maximum(&self, pos: Pos) -> bool {
        self.classic.is_some_and(|it| Shortfall::exists(Required::INFINITE, it.required(pos)))
    }

    fn infinite_fill(&self, pos: Pos) -> Rgb {
        if self.grid[pos].is_wall() {
            self.palette.wall
        } else if self.is_above_maximum(pos) {
            self.palette.above_maximum
        } else {
            self.palette.void
        }
    }

    fn above_maximum_face(&self, main: String, corner: String) -> Face {
        Face { pattern: Pattern::Hatched, ..Face::new(self.palette.above_maximum, main, corner) }
    }
}

impl Layer for RequiredLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        self.table
            .required(pos)
            .finite()
            .map_or_else(|| self.infinite_fill(pos), |hp| self.ramp.at(self.spread.share(hp)))
    }

    /// Colours a row in separate loops, so that the reads overlap and the arithmetic is done in
    /// vectors. A wide repair recolours the whole view.
    fn fill_row(&self, row: usize, columns: StepBy<Range<usize>>, out: &mut [Rgb]) {
        let entries: Vec<Required> =
            self.table.sample_row(row, columns.clone().take(out.len())).collect();
        let shares: Vec<f32> =
            entries.iter().map(|entry| self.spread.share(entry.finite().unwrap_or(1))).collect();
        for (pixel, share) in out.iter_mut().zip(shares) {
            *pixel = self.ramp.at(share);
        }
        for ((pixel, column), entry) in out.iter_mut().zip(columns).zip(entries) {
            if entry == Required::INFINITE {
                *pixel = self.infinite_fill(Pos::new(row, column));
            }
        }
    }

    fn face(&self, pos: Pos) -> Face {
        let Some(value) = self.grid[pos].value() else { return Face::wall(self.palette) };
        match self.table.required(pos).finite() {
            Some(hp) => Face::new(self.fill(pos), hp.to_string(), signed(value)),
            None if self.is_above_maximum(pos) => {
                self.above_maximum_face("∞".into(), signed(value))
            }
            None => Face::void(self.palette, "∞".into(), signed(value)),
        }
    }

    fn legend(&self) -> Legend {
        let legend = match &self.range {
            Some(range) => Legend::Ramp {
                ramp: Box::new(self.ramp.clone()),
                low: range.start().to_string(),
                high: range.end().to_string(),
                caption: caption("HP needed on entering the cell", self.scale),
            },
            None => Legend::Caption("No cell leads to the princess".into()),
        };
        if self.classic.is_none() {
            return legend;
        }
        legend
            .with_key(self.above_maximum_face(String::new(), String::new()), "Above the maximum")
            .with_key(Face::void(self.palette, String::new(), String::new()), "Walled in")
    }
}

pub struct ValuesLayer<'a> {
    grid: &'a Grid,
    palette: &'a Palette,
    ramp: Ramp,
    scale: Scale,
    extent: i32,
    spread: Spread,
}

impl<'a> ValuesLayer<'a> {
    pub fn new(grid: &'a Grid, palette: &'a Palette, scale: Scale) -> Self {
        Self::spanning(grid.extent(), grid, palette, scale)
    }

    /// A layer whose ramp ends at damage and healing of `extent`.
    pub fn spanning(extent: i32, grid: &'a Grid, palette: &'a Palette, scale: Scale) -> Self {
        let extent = extent.max(1);
        Self {
            grid,
            palette,
            ramp: Ramp::diverging(palette),
            scale,
            extent,
            spread: scale.spanning(1, extent + 1),
        }
    }
}

impl Layer for ValuesLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    #[inline]
    fn fill(&self, pos: Pos) -> Rgb {
        self.grid[pos].value().map_or(self.palette.wall, |value| {
            self.ramp.at(0.5 + 0.5 * self.spread.share(value.abs() + 1).copysign(value as f32))
        })
    }

    fn face(&self, pos: Pos) -> Face {
        value_face(self, self.palette, pos)
    }

    fn legend(&self) -> Legend {
        Legend::Ramp {
            ramp: Box::new(self.ramp.clone()),
            low: signed(-self.extent),
            high: signed(self.extent),
            caption: caption("Damage and healing", self.scale),
        }
    }
}

fn value_face(layer: &impl Layer, palette: &Palette, pos: Pos) -> Face {
    match layer.grid()[pos].value() {
        Some(value) => Face::new(layer.fill(pos), signed(value), String::new()),
        None => Face::wall(palette),
    }
}

pub struct PlainLayer<'a> {
    pub grid: &'a Grid,
    pub palette: &'a Palette,
}

impl Layer for PlainLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    #[inline]
    fn fill(&self, pos: Pos) -> Rgb {
        if self.grid[pos].is_wall() { self.palette.wall } else { self.palette.floor }
    }

    fn face(&self, pos: Pos) -> Face {
        value_face(self, self.palette, pos)
    }

    fn legend(&self) -> Legend {
        Legend::Caption(String::new())
    }
}

pub struct SurvivalLayer<'a> {
    pub grid: &'a Grid,
    pub survival: &'a Survival,
    pub palette: &'a Palette,
}

impl SurvivalLayer<'_> {
    fn face_of(&self, fate: Fate, main: String) -> Face {
        match fate {
            Fate::Safe => Face::new(self.palette.safe, main, String::new()),
            Fate::Doomed => Face {
                pattern: Pattern::Hatched,
                ..Face::new(self.palette.doomed, main, String::new())
            },
            Fate::OutOfReach => Face::void(self.palette, String::new(), main),
            Fate::Wall => Face::wall(self.palette),
        }
    }
}

impl Layer for SurvivalLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    #[inline]
    fn fill(&self, pos: Pos) -> Rgb {
        match self.survival.fate(pos) {
            Fate::Safe if self.survival.is_choke_point(pos) => self.palette.frame,
            Fate::Safe => self.palette.safe,
            Fate::Doomed => self.palette.doomed,
            Fate::OutOfReach => self.palette.void,
            Fate::Wall => self.palette.wall,
        }
    }

    fn face(&self, pos: Pos) -> Face {
        let Some(value) = self.grid[pos].value() else { return Face::wall(self.palette) };
        // The fates may be from before this wall was taken away.
        let fate = Some(self.survival.fate(pos)).filter(|&fate| fate != Fate::Wall);
        let face = self.face_of(fate.unwrap_or(Fate::OutOfReach), signed(value));
        if self.survival.is_choke_point(pos) {
            Face { pattern: Pattern::Framed, ..face }
        } else {
            face
        }
    }

    fn legend(&self) -> Legend {
        let key = |fate| self.face_of(fate, String::new());
        Legend::Keys(vec![
            (key(Fate::Safe), "Safe"),
            (Face { pattern: Pattern::Framed, ..key(Fate::Safe) }, "Choke point"),
            (key(Fate::Doomed), "Doomed"),
            (key(Fate::OutOfReach), "Out of reach"),
        ])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dungeon::Hp;
    use crate::render::Sampling;
    use crate::testing::*;

    #[test]
    fn a_cell_above_the_maximum_differs_from_one_that_is_walled_in() {
        let grid = grid("[[0, 9, -6], [-9, null, 0], [5, null, -1]]");
        let table = Table::with_max_hp(&grid, Some(Hp::clamped(6)));
        let classic = Table::new(&grid);
        for palette in [&Palette::DARK, &Palette::LIGHT] {
            let layer = RequiredLayer::new(&grid, &table, palette, Scale::Linear)
                .with_classic(Some(&classic));
            let look = |pos: Pos| (layer.fill(pos), layer.face(pos).pattern);
            // The first two need only 1 HP in the classic problem, but count on wasted healing.
            for column in 0..3 {
                assert_eq!(look(Pos::new(0, column)), (palette.above_maximum, Pattern::Hatched));
            }
            assert_eq!(look(Pos::new(1, 0)), (palette.void, Pattern::Solid));
            assert_eq!(look(Pos::new(1, 1)), (palette.wall, Pattern::Bricks));
        }
    }

    proptest! {
        #![proptest_config(seeded(50))]

        #[test]
        fn a_sampled_heatmap_has_the_colours_of_its_cells(
            grid in grids(20, 20),
            stride in 1..4usize,
            is_log: bool,
            max_hp in prop::option::of(1..30_i64),
        ) {
            let table = Table::with_max_hp(&grid, max_hp.map(Hp::clamped));
            let classic = Table::new(&grid);
            let layer = RequiredLayer::new(
                &grid,
                &table,
                &Palette::DARK,
                if is_log { Scale::Log } else { Scale::Linear },
            )
            .with_classic(max_hp.map(|_| &classic));
            let sampled = grid
                .size()
                .region()
                .positions()
                .filter(|pos| pos.row % stride == 0 && pos.column % stride == 0);
            let expected: Vec<_> = sampled.map(|pos| layer.face(pos).fill).collect();
            prop_assert_eq!(
                Sampling::covering(grid.size().region(), stride).image(&layer).pixels,
                expected
            );
        }
    }
}
