//! The text of one plain cell, read with no branch, since signs and lengths can't be predicted.

use super::syntax::after_spaces;
use crate::dungeon::Cell;

const fn each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// A cell's text in eight bytes, with the first lowest, padded with spaces in front.
#[derive(Clone, Copy)]
pub(super) struct CellText(u64);

impl CellText {
    const NULL: u64 = u64::from_le_bytes(*b"    null");
    const ZERO: u64 = u64::from_le_bytes(*b"       0");

    /// The last `length` bytes of `text`, if that is from one to eight. Only spaces may come first.
    #[inline(always)]
    pub fn ending(text: &[u8], length: usize) -> Option<Self> {
        if !(1..=8).contains(&length) {
            return None;
        }
        let word = u64::from_le_bytes(*text.last_chunk()?);
        let own = u64::MAX << (64 - 8 * length);
        Some(Self(word & own | each_byte(b' ') & !own))
    }

    /// All of `text`, without any of JSON's spaces on either side.
    pub fn trimmed(text: &[u8]) -> Option<Self> {
        let text = &text[after_spaces(text, 0)..];
        let length = text.iter().take_while(|&&byte| byte > b' ').count();
        let mut word = [b' '; 8];
        word[8_usize.checked_sub(length)?..].copy_from_slice(&text[..length]);
        (after_spaces(text, length) == text.len()).then(|| Self(u64::from_le_bytes(word)))
    }

    #[inline(always)]
    pub fn cell(self) -> Option<Cell> {
        let digits = self.0 ^ each_byte(b'0');
        let over_nine = (((digits & each_byte(0x7F)) + each_byte(0x76)) | digits) & each_byte(0x80);
        // All ones in each byte that is no digit. Those must come first: spaces, and perhaps a minus.
        let front = (over_nine << 1).wrapping_sub(over_nine >> 7);
        let last_of_front = front ^ front >> 8;
        let marks = (self.0 ^ each_byte(b' ')) & front;
        let is_negative = marks == last_of_front & each_byte(b'-' ^ b' ');
        let is_in_order = front & front.wrapping_add(1) == 0;
        // JSON allows no 0 in front, and `-0` is a decimal.
        let starts_well = (digits & last_of_front << 8 != 0) | (self.0 == Self::ZERO);
        let is_number = is_in_order & starts_well & (is_negative | (marks == 0));

        let magnitude = decimal(digits & !front);
        let number = Cell::new(if is_negative { -magnitude } else { magnitude }).ok();
        if self.0 == Self::NULL {
            Some(Cell::WALL)
        } else if is_number {
            number
        } else {
            None
        }
    }
}

/// The number in eight digit values: neighbours join into 2, 4 and then 8 digits.
#[inline(always)]
fn decimal(digits: u64) -> i64 {
    let twos = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    ((fours & 0xFFFF) * 10_000 + (fours >> 32)).cast_signed()
}
