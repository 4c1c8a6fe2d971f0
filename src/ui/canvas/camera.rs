//! Which part of the dungeon is in view, and how large.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::dungeon::{Pos, Region, Size};
use crate::editor::{Spot, Viewpoint};

/// A cell's side at a zoom of 100%, in points.
pub const USUAL_SIDE: f32 = 64.0;
const LARGEST_SIDE: f32 = 6.0 * USUAL_SIDE;
/// The pointer can be far outside the grid, but a stroke need not follow it for ever.
const FARTHEST_CELL: f64 = 3.0 * Size::MAX_SIDE as f64;

/// What there is to show, and where.
#[derive(Clone, Copy)]
pub struct Stage {
    pub field: Rect,
    pub size: Size,
    /// Room for what is drawn beyond the last column and row, in cells.
    pub margin: Vec2,
    pub pixels_per_point: f32,
}

impl Stage {
    fn extent(self) -> Vec2 {
        vec2(self.size.columns() as f32, self.size.rows() as f32) + self.margin
    }

    pub fn fitted_side(self) -> f32 {
        let room = self.field.size().max(Vec2::splat(8.0));
        let pixels = (room / self.extent()).min_elem().min((room.min_elem() / 4.0).max(120.0))
            * self.pixels_per_point;
        // Whole pixels keep the gaps between cells even.
        (if pixels >= 8.0 { pixels.floor() } else { pixels }) / self.pixels_per_point
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Camera {
    /// Follows the sizes of the window and the dungeon.
    #[default]
    Fitted,
    /// `center` is in cells. On the largest dungeons, `f32` would be too coarse for it.
    Free { center: [f64; 2], side: f32 },
}

impl From<Option<Viewpoint>> for Camera {
    fn from(viewpoint: Option<Viewpoint>) -> Self {
        viewpoint.map_or(Self::Fitted, |Viewpoint { center, side }| Self::Free { center, side })
    }
}

impl Camera {
    pub fn viewpoint(self) -> Option<Viewpoint> {
        if let Self::Free { center, side } = self { Some(Viewpoint { center, side }) } else { None }
    }

    /// The view at 100% that is as nearly centred on `center` as the grid's edges allow.
    pub fn close_to(stage: Stage, center: [f64; 2]) -> Self {
        let center = [0, 1].map(|axis| {
            let extent = f64::from(stage.extent()[axis]);
            let half =
                f64::from(stage.field.size()[axis] / USUAL_SIDE / 2.0).clamp(0.0, extent / 2.0);
            center[axis].clamp(half, extent - half)
        });
        Self::Free { center, side: USUAL_SIDE }
    }

    fn resolve(self, stage: Stage) -> ([f64; 2], f32) {
        let extent = stage.extent();
        match self {
            Self::Fitted => ([0, 1].map(|axis| f64::from(extent[axis]) / 2.0), stage.fitted_side()),
            Self::Free { center, side } => {
                ([0, 1].map(|axis| center[axis].clamp(0.0, extent[axis].into())), side)
            }
        }
    }

    pub fn lens(self, stage: Stage) -> Lens {
        let ((center, side), scale) = (self.resolve(stage), f64::from(stage.pixels_per_point));
        // Moving by whole pixels keeps small cells from shimmering.
        let origin = [0, 1].map(|axis| {
            ((f64::from(stage.field.center()[axis]) - center[axis] * f64::from(side)) * scale)
                .round()
                / scale
        });
        Lens { field: stage.field, size: stage.size, origin, side }
    }

    pub fn pan(&mut self, stage: Stage, by: Vec2) {
        if by != Vec2::ZERO {
            let (center, side) = self.resolve(stage);
            *self = Self::Free {
                center: [0, 1].map(|axis| center[axis] - f64::from(by[axis] / side)),
                side,
            };
        }
    }

    /// What is under `pivot` stays there.
    pub fn zoom(&mut self, stage: Stage, factor: f32, pivot: Pos2) {
        let lens = self.lens(stage);
        let (held, old) = (lens.cells_from_screen(pivot), lens.side);
        let side =
            (old * factor).clamp((stage.fitted_side() / 2.0).min(old), LARGEST_SIDE.max(old));
        let offset = (pivot - stage.field.center()) / side;
        *self =
            Self::Free { center: [0, 1].map(|axis| held[axis] - f64::from(offset[axis])), side };
    }

    pub fn look_at(&mut self, stage: Stage, cell: Vec2) {
        *self = Self::Free { center: [cell.x.into(), cell.y.into()], side: self.resolve(stage).1 };
    }

    /// Pans as little as it can to show `target`, a rectangle on the screen, as far as the grid goes.
    pub fn reveal(&mut self, stage: Stage, target: Rect) {
        let (target, field) = (target.intersect(self.lens(stage).whole()), stage.field.expand(0.5));
        let shift = |axis: usize| {
            (field.min[axis] - target.min[axis]).max(0.0)
                + (field.max[axis] - target.max[axis]).min(0.0)
        };
        if *self != Self::Fitted {
            self.pan(stage, vec2(shift(0), shift(1)));
        }
    }
}

/// Converts between cells and the screen, for one frame.
#[derive(Clone, Copy)]
pub struct Lens {
    pub field: Rect,
    pub size: Size,
    pub side: f32,
    origin: [f64; 2],
}

impl Lens {
    /// Shows all of a grid in the middle of `field`.
    pub fn fitting(field: Rect, size: Size, pixels_per_point: f32) -> Self {
        Camera::Fitted.lens(Stage { field, size, margin: Vec2::ZERO, pixels_per_point })
    }

    /// As [`Lens::fitting`], however large that makes the cells.
    pub fn filling(field: Rect, size: Size, pixels_per_point: f32) -> Self {
        let stage = Stage { field, size, margin: Vec2::ZERO, pixels_per_point };
        let center = [0, 1].map(|axis| f64::from(stage.extent()[axis]) / 2.0);
        let side = (field.size() / stage.extent()).min_elem().floor().max(1.0);
        Camera::Free { center, side }.lens(stage)
    }

    /// The top left corner of a cell, which may lie outside the grid.
    pub fn corner(self, row: f64, column: f64) -> Pos2 {
        let side = f64::from(self.side);
        pos2((self.origin[0] + column * side) as f32, (self.origin[1] + row * side) as f32)
    }

    pub fn cell(self, pos: Pos) -> Rect {
        self.region(pos.into())
    }

    pub fn center(self, pos: Pos) -> Pos2 {
        self.corner(pos.row as f64 + 0.5, pos.column as f64 + 0.5)
    }

    pub fn region(self, region: Region) -> Rect {
        let (rows, columns) = (region.rows(), region.columns());
        Rect::from_min_max(
            self.corner(rows.start as f64, columns.start as f64),
            self.corner(rows.end as f64, columns.end as f64),
        )
    }

    pub fn whole(self) -> Rect {
        self.region(self.size.region())
    }

    /// A point of the screen in columns and rows, with their fractions.
    pub fn cells_from_screen(self, point: Pos2) -> [f64; 2] {
        [0, 1].map(|axis| (f64::from(point[axis]) - self.origin[axis]) / f64::from(self.side))
    }

    pub fn spot(self, point: Pos2) -> Spot {
        let [column, row] = self
            .cells_from_screen(point)
            .map(|cells| cells.floor().clamp(-FARTHEST_CELL, FARTHEST_CELL) as isize);
        Spot { row, column }
    }

    /// The camera keeps some of the grid in view.
    pub fn visible(self) -> Region {
        let [first, last] =
            [self.field.min, self.field.max].map(|point| self.spot(point).nearest(self.size));
        Region::spanning(first, last)
    }

    /// How many cells it takes to span at least `points`.
    pub fn stride(self, points: f32) -> usize {
        ((points / self.side).ceil() as usize).max(1)
    }

    pub fn shows_everything(self) -> bool {
        self.field.expand(1.0).contains_rect(self.whole())
    }
}
