//! Plain cells, read straight into a grid.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use crate::dungeon::{Cell, Grid, GridBuilder, Invalid, Size};
use crate::format::Error;
use crate::progress::Progress;

/// Reads rows of integers and nulls straight into a grid. Anything else gives `None`, and is left
/// to the bracket reader, which reads decimals exactly and explains what is wrong.
pub fn plain_grid(json: &str, progress: &Progress) -> Result<Option<Grid>, Error> {
    let mut rows = Rows::new(json, progress);
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let parsed = deserializer.deserialize_seq(&mut rows).and_then(|()| deserializer.end());
    progress.check()?;
    match rows.refusal {
        Some(limit @ (Invalid::TooManyRows | Invalid::TooManyColumns)) => Err(limit.into()),
        _ if parsed.is_err() => Ok(None),
        _ => Ok(Some(rows.builder.finish()?)),
    }
}

pub(super) struct Rows<'a> {
    pub builder: GridBuilder,
    refusal: Option<Invalid>,
    expected_rows: usize,
    progress: &'a Progress,
}

impl<'a> Rows<'a> {
    pub fn new(json: &str, progress: &'a Progress) -> Self {
        Self {
            builder: GridBuilder::default(),
            refusal: None,
            expected_rows: json.matches('[').count(),
            progress,
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let mut cells = Vec::new();
        while rows.next_element_seed(Row(&mut cells))?.is_some() {
            if let Err(invalid) = self.builder.push_row(&cells) {
                return Err(de::Error::custom(self.refusal.insert(invalid)));
            }
            self.progress
                .report(self.builder.rows(), self.expected_rows)
                .map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

struct Row<'a>(&'a mut Vec<Cell>);

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        self.0.clear();
        while let Some(value) = values.next_element::<Option<i64>>()? {
            // One cell past the limit is enough for the builder to refuse the row.
            if self.0.len() <= Size::MAX_SIDE {
                self.0.push(value.map_or(Ok(Cell::WALL), Cell::new).map_err(de::Error::custom)?);
            }
        }
        Ok(())
    }
}
