//! A map's text as a tree whose every part knows its place, so that it can be changed there alone.

use std::borrow::Cow;
use std::str::FromStr;

use crate::format::Error;
pub(super) use crate::format::splices::{Splices, offset_in};
use crate::phrasing::excerpt;

/// The most nodes in a tree. The largest tileset that we write has far fewer: three for each value.
pub(super) const MOST_NODES: usize = 1_000_000;

pub(super) fn too_many_nodes() -> Error {
    Error::content("the map is past the limit of 1,000,000 layers, objects, tiles and properties")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Xml,
    Json,
}

pub(super) struct Attribute<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    /// The value as it is written.
    pub raw: &'a str,
}

/// An XML element, or a JSON object or list. A list is named by its key, and its items are unnamed.
#[derive(Default)]
pub(super) struct Node<'a> {
    pub name: Cow<'a, str>,
    pub attributes: Vec<Attribute<'a>>,
    pub children: Vec<Node<'a>>,
    pub whole: &'a str,
    /// The text between its tags or brackets.
    pub inner: &'a str,
}

impl<'a> Node<'a> {
    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// An attribute's text, which is empty when it is absent.
    pub fn text(&self, name: &str) -> &str {
        self.attribute(name).map_or("", |attribute| &attribute.value)
    }

    /// An attribute's number, which is 0 when it is absent.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T, Error> {
        let Some(Attribute { value, .. }) = self.attribute(name) else { return Ok(T::default()) };
        value
            .parse()
            .map_err(|_| Error::content(format!("“{}” is not a valid {name}", excerpt(value, 24))))
    }

    pub fn is_hidden(&self) -> bool {
        matches!(self.text("visible"), "0" | "false")
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// In XML the children called `item`, and in JSON the items of the list called `list`.
    pub fn items(&self, item: &str, list: &str) -> impl Iterator<Item = &Self> {
        let listed = self.child(list).into_iter().flat_map(|list| &list.children);
        self.children.iter().filter(move |child| child.name == item).chain(listed)
    }

    /// The names and values of its properties, also as Tiled wrote them before version 1.2.
    pub fn properties(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.child("properties").into_iter().flat_map(Self::as_properties)
    }

    pub fn as_properties(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let listed = self.children.iter().map(|property| {
            // One of several lines is written as the element's text.
            let value = match property.attribute("value") {
                Some(value) => Cow::Borrowed(&*value.value),
                None => Cow::Owned(super::tmx::character_data(property.inner)),
            };
            (property.text("name"), value)
        });
        listed.chain(self.attributes.iter().map(|it| (&*it.name, Cow::Borrowed(&*it.value))))
    }
}

impl Splices<'_> {
    /// Changes an attribute. One that is absent stays so.
    pub(super) fn set(&mut self, node: &Node<'_>, attribute: &str, number: impl ToString) {
        if let Some(attribute) = node.attribute(attribute) {
            self.replace(attribute.raw, number.to_string());
        }
    }
}
