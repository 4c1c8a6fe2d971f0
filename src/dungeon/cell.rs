use std::fmt;

use super::Invalid;

/// A wall, or a whole number within ±[`Cell::LIMIT`]: damage below zero, healing above.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell(i32);

impl Cell {
    /// The largest damage or healing. It keeps every required HP within `i32`.
    pub const LIMIT: i32 = 100_000;
    /// A cell that can't be entered.
    pub const WALL: Self = Self(i32::MIN);
    /// A cell that does nothing.
    pub const ZERO: Self = Self(0);

    /// The cell with this value.
    ///
    /// # Errors
    /// [`Invalid::Value`] when `value` is past the limit.
    #[inline]
    pub fn new(value: i64) -> Result<Self, Invalid> {
        let limit = i64::from(Self::LIMIT);
        if (-limit..=limit).contains(&value) { Ok(Self(value as i32)) } else { Err(Invalid::Value) }
    }

    /// The cell nearest to `value`.
    pub fn clamped(value: i64) -> Self {
        Self(value.clamp((-Self::LIMIT).into(), Self::LIMIT.into()) as i32)
    }

    /// The change in HP on entering, or `None` for a wall.
    #[inline]
    pub fn value(self) -> Option<i32> {
        (!self.is_wall()).then_some(self.0)
    }

    /// Whether this is [`Cell::WALL`].
    #[inline]
    pub fn is_wall(self) -> bool {
        self == Self::WALL
    }

    /// `+3`, `−3` or `wall`.
    pub(crate) fn label(self) -> String {
        self.value().map_or("wall".into(), crate::phrasing::signed)
    }

    /// The stored bits, for the vector kernel and the history.
    #[inline(always)]
    pub(crate) const fn bits(self) -> i32 {
        self.0
    }

    /// Turns either of two cells into the other, given the XOR of their bits.
    pub(crate) const fn toggled(self, mask: i32) -> Self {
        Self(self.0 ^ mask)
    }
}

/// The value, or `X` for a wall.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Some(value) => value.fmt(f),
            None => f.pad("X"),
        }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
