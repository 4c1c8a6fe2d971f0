//! Lists that are made as serde writes them, since they can hold millions of cells.

use serde::ser::{Error as _, Serialize, SerializeSeq, Serializer};

use crate::progress::Progress;

/// A list of whatever the function's iterator gives.
pub struct List<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A list of rows of numbers, which reports its progress and can be cancelled.
pub struct Rows<'a, F>(pub F, pub &'a Progress);

impl<F, I> Serialize for Rows<'_, F>
where
    F: Fn() -> I,
    I: ExactSizeIterator<Item: Iterator<Item: Serialize>>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rows, progress) = self;
        let rows = rows();
        let total = rows.len();
        let mut list = serializer.serialize_seq(Some(total))?;
        for (index, row) in rows.enumerate() {
            list.serialize_element(&row.collect::<Vec<_>>())?;
            progress.report(index, total).map_err(S::Error::custom)?;
        }
        list.end()
    }
}
