//! A JSON object whose values are slices of the project's text, so that they can be replaced there.

use serde::Deserialize;

use crate::format::Error;
use crate::format::json::{self, Object};

/// More than any project has of layers, fields or values.
const MOST_ITEMS: usize = 1_000_000;

pub(super) struct Node<'a>(Object<'a>);

fn damaged(key: &str) -> Error {
    Error::content(format!("its key \"{key}\" is missing or damaged"))
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        Object::parse_plainly(text).map(Self).map_err(|error| json::syntax_error(&error))
    }

    /// The text of the value under `key`. A key that appears twice has no one place to change.
    pub fn text(&self, key: &str) -> Result<&'a str, Error> {
        self.0.raw(key)?;
        self.0.text_of(key).ok_or_else(|| damaged(key))
    }

    pub fn value<T: Deserialize<'a>>(&self, key: &str) -> Result<T, Error> {
        serde_json::from_str(self.text(key)?).map_err(|_| damaged(key))
    }

    pub fn child(&self, key: &str) -> Result<Self, Error> {
        Self::parse(self.text(key)?)
    }

    /// The text of each item of the list under `key`.
    pub fn items(&self, key: &str) -> Result<Vec<&'a str>, Error> {
        let items = json::items(self.text(key)?, MOST_ITEMS);
        items.filter(|items| items.len() <= MOST_ITEMS).ok_or_else(|| damaged(key))
    }

    pub fn children(&self, key: &str) -> Result<Vec<Self>, Error> {
        self.items(key)?.into_iter().map(Self::parse).collect()
    }
}
