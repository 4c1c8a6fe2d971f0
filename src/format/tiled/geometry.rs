//! Where Tiled draws tiles and tile objects, and which cell that puts them in.

use super::chunk::Place;
use super::tree::Node;

/// Pixels to the right and down.
pub(super) type Point = [f64; 2];

/// The share of an offset that counts. What is shifted by exactly half a cell stays in its own.
const NEARLY_ALL: f64 = 1.0 - 1e-9;

pub(super) fn sum(one: Point, other: Point) -> Point {
    [one[0] + other[0], one[1] + other[1]]
}

pub(super) fn difference(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}

/// Two attributes as a point. One that is absent or no number is 0.
pub(super) fn point(node: &Node<'_>, names: [&str; 2]) -> Point {
    names.map(|name| node.number::<f64>(name).ok().filter(|it| it.is_finite()).unwrap_or(0.0))
}

/// Two attributes as a width and a height, unless that leaves no area.
pub(super) fn size(node: &Node<'_>, names: [&str; 2]) -> Option<Point> {
    Some(point(node, names)).filter(|size| size.iter().all(|&side| side > 0.0))
}

/// How a tile is drawn. The default is how the tiles are that we add to a map.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TileShape {
    /// The size of its picture, if that is known.
    pub size: Option<Point>,
    pub offset: Point,
    /// Where in an object its position is, as shares of its width and height.
    pub anchor: Option<Point>,
    /// Whether a tile layer draws it at the size of a cell.
    pub fills_cell: bool,
    /// Whether it keeps its proportions when it is drawn at another size.
    pub keeps_aspect: bool,
}

impl TileShape {
    /// Its offset when it is drawn at `size`.
    fn offset_at(&self, size: Point) -> Point {
        let own = self.size.unwrap_or(size);
        let mut scale = [size[0] / own[0], size[1] / own[1]];
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        [self.offset[0] * scale[0], self.offset[1] * scale[1]]
    }
}

/// Where a tile object is, as its file says.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// Its `x` and `y`.
    pub position: Point,
    /// Its `width` and `height`, or else those of its template or its tile.
    pub size: Point,
    /// Degrees clockwise around its position.
    pub rotation: f64,
}

impl Pose {
    fn rotated(&self, [x, y]: Point) -> Point {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        [x * cos - y * sin, x * sin + y * cos]
    }
}

/// Whether a rectangle of `size` holds the point that lies `from_middle` of it.
fn covers(size: Point, from_middle: Point) -> bool {
    (0..2).all(|axis| from_middle[axis].abs() < size[axis] / 2.0)
}

/// How a map's cells lie on the screen.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub cell: Point,
    is_isometric: bool,
}

impl Projection {
    pub fn of(map: &Node<'_>) -> Self {
        Self {
            cell: size(map, ["tilewidth", "tileheight"]).unwrap_or([1.0; 2]),
            is_isometric: map.text("orientation") == "isometric",
        }
    }

    /// Where an object's position is drawn. In an isometric map both its axes are in cell heights.
    fn on_screen(&self, [x, y]: Point) -> Point {
        let [width, height] = self.cell;
        if self.is_isometric { [(x - y) / height * width / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    /// The inverse of [`Projection::on_screen`].
    fn position_at(&self, [x, y]: Point) -> Point {
        let across = x / self.cell[0] * self.cell[1];
        if self.is_isometric { [y + across, y - across] } else { [x, y] }
    }

    /// The size of a cell in the units of an object's position.
    fn step(&self) -> Point {
        if self.is_isometric { [self.cell[1]; 2] } else { self.cell }
    }

    fn place_at(&self, point: Point) -> Place {
        let ([x, y], [width, height]) = (self.position_at(point), self.step());
        [y / height, x / width].map(|index| i64::from(index.floor() as i32))
    }

    fn middle_of(&self, [row, column]: Place) -> Point {
        let [width, height] = self.step();
        self.on_screen([(column as f64 + 0.5) * width, (row as f64 + 0.5) * height])
    }

    fn place_near(&self, point: Point, offset: Point) -> Place {
        self.place_at(sum(point, offset.map(|pixels| pixels * NEARLY_ALL)))
    }

    /// By how many rows and columns a tile of a layer with this offset is drawn out of its cell.
    pub fn tile_shift(&self, shape: &TileShape, layer_offset: Point) -> Place {
        let home = self.middle_of([0, 0]);
        let with_layer = self.place_near(home, layer_offset);
        let size = shape.size.filter(|_| !shape.fills_cell).unwrap_or(self.cell);
        let offset = sum(layer_offset, shape.offset_at(size));
        // A tile stands on its cell's bottom left corner. A large one often has an offset only to
        // line its art up with that cell, and then it still covers the cell's middle.
        let overhang = [(size[0] - self.cell[0]) / 2.0, (self.cell[1] - size[1]) / 2.0];
        let middle = sum(home, sum(overhang, offset));
        if covers(size, difference(self.middle_of(with_layer), middle)) {
            with_layer
        } else {
            self.place_near(home, offset)
        }
    }

    /// The way from an object's position to its middle, before any offset or rotation.
    fn to_middle(self, shape: &TileShape, size: Point) -> Point {
        let anchor = shape.anchor.unwrap_or([if self.is_isometric { 0.5 } else { 0.0 }, 1.0]);
        [0, 1].map(|axis| (0.5 - anchor[axis]) * size[axis])
    }

    /// The cell that a tile object is in: the one under its middle, or in an isometric map its foot.
    pub fn object_place(&self, shape: &TileShape, pose: &Pose, layer_offset: Point) -> Place {
        let mut spot = self.to_middle(shape, pose.size);
        let mut offset = shape.offset_at(pose.size);
        if self.is_isometric {
            let to_foot = [0.0, (pose.size[1] - self.cell[1]).max(0.0) / 2.0];
            spot = sum(spot, to_foot);
            if covers(pose.size, difference(to_foot, offset)) {
                offset = [0.0; 2];
            }
        }
        let point = sum(self.on_screen(pose.position), pose.rotated(spot));
        self.place_near(point, sum(layer_offset, pose.rotated(offset)))
    }

    /// The position that is `shift` rows and columns further.
    pub fn shifted(&self, position: Point, shift: Place) -> Point {
        let [width, height] = self.step();
        sum(position, [shift[1] as f64 * width, shift[0] as f64 * height])
    }

    /// The position that draws an object `shift` rows and columns further, once its tile has the
    /// shape `new` in place of `old`. Its size stays.
    pub fn moved(&self, pose: &Pose, old: &TileShape, new: &TileShape, shift: Place) -> Point {
        let middle = |shape: &TileShape| {
            pose.rotated(sum(self.to_middle(shape, pose.size), shape.offset_at(pose.size)))
        };
        sum(
            self.shifted(pose.position, shift),
            self.position_at(difference(middle(old), middle(new))),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn shapes() -> impl Strategy<Value = TileShape> {
        let share = || prop::sample::select(vec![0.0, 0.5, 1.0]);
        let parts = ([-40.0..40.0, -40.0..40.0], prop::option::of([share(), share()]));
        parts.prop_map(|(offset, anchor)| TileShape {
            size: Some([16.0, 32.0]),
            offset,
            anchor,
            ..TileShape::default()
        })
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_moved_object_is_in_the_cell_that_was_meant_whatever_its_new_tile(
            (old, new) in (shapes(), shapes()),
            position in [-99.0..99.0, -99.0..99.0],
            rotation in 0.0..360.0,
            shift in [-5..5i64, -5..5i64],
            is_isometric: bool,
        ) {
            let projection = Projection { cell: [32.0, 16.0], is_isometric };
            // An isometric map makes light of a small offset, so there only the anchor changes.
            let new = if is_isometric { TileShape { offset: old.offset, ..new } } else { new };
            let pose = Pose { position, size: [24.0, 40.0], rotation };
            let [row, column] = projection.object_place(&old, &pose, [3.0, 5.0]);
            let moved = Pose { position: projection.moved(&pose, &old, &new, shift), ..pose };
            prop_assert_eq!(
                projection.object_place(&new, &moved, [3.0, 5.0]),
                [row + shift[0], column + shift[1]]
            );
        }
    }
}
