//! Small changes to the elements of a map or a tileset, in either dialect.

use std::fmt::Display;

use serde_json::Value;

use crate::dungeon::Cell;
use crate::format::tiled::geometry::Point;
use crate::format::tiled::new_tmx;
use crate::format::tiled::properties::NewProperty;
use crate::format::tiled::tree::{Dialect, Node, Splices, offset_in};
use crate::format::tiled::write::hp_value;
use crate::format::xml::xml_text;

/// The changes that are being made to one text.
pub(super) struct Markup<'t> {
    pub dialect: Dialect,
    pub splices: Splices<'t>,
}

/// What becomes of an item of a list: it takes this text, or with none is removed.
pub(super) type ItemChange<'n> = (&'n Node<'n>, Option<String>);

fn is_hp(name: &str) -> bool {
    name.eq_ignore_ascii_case("hp")
}

impl<'t> Markup<'t> {
    pub fn new(text: &'t str, dialect: Dialect) -> Self {
        Self { dialect, splices: Splices::new(text) }
    }

    /// Sets an attribute, and adds it if it is absent.
    pub fn set_number(&mut self, node: &Node<'_>, name: &str, number: impl Display) {
        self.set(node, name, number.to_string());
    }

    fn set(&mut self, node: &Node<'_>, name: &str, written: String) {
        match (node.attribute(name), self.dialect) {
            (Some(attribute), _) if attribute.raw == written => {}
            (Some(attribute), _) => self.splices.replace(attribute.raw, written),
            (None, Dialect::Json) => self.add_key(node, name, &written),
            (None, Dialect::Xml) => {
                let tag = &node.whole[.."<".len() + node.name.len()];
                self.splices.insert_after(tag, format!(" {name}=\"{written}\""));
            }
        }
    }

    fn set_text(&mut self, node: &Node<'_>, name: &str, text: &str) {
        let written = match self.dialect {
            // The attribute may be in either sort of quotes.
            Dialect::Xml => xml_text(text).replace('\'', "&#39;"),
            Dialect::Json => Value::from(text).to_string(),
        };
        self.set(node, name, written);
    }

    /// Moves an object, whose position is `old`.
    pub fn set_position(&mut self, object: &Node<'_>, old: Point, new: Point) {
        for (axis, name) in ["x", "y"].into_iter().enumerate() {
            if (new[axis] - old[axis]).abs() > 1e-9 {
                // Rounding keeps 0.1 + 0.2 from being written with all its digits.
                self.set_number(object, name, (new[axis] * 1e6).round() / 1e6);
            }
        }
    }

    fn add_key(&mut self, object: &Node<'_>, name: &str, json: &str) {
        let comma = if object.inner.trim().is_empty() { "" } else { "," };
        self.splices.insert_after(&object.inner[..0], format!("\"{name}\": {json}{comma}"));
    }

    /// Sets the class of a tile or an object. Only Tiled 1.9 calls it that in a file.
    pub fn set_class(&mut self, node: &Node<'_>, class: &str) {
        let has_class = node.attribute("class").is_some();
        if has_class {
            self.set_text(node, "class", class);
        }
        if !has_class || node.attribute("type").is_some() {
            self.set_text(node, "type", class);
        }
    }

    /// Sets the `hp` of a tile or an object.
    pub fn set_hp(&mut self, node: &Node<'_>, cell: Cell) {
        let list = node.child("properties");
        if let Some(object) = list.filter(|list| list.whole.starts_with('{')) {
            return self.set_plain_hp(object, cell);
        }
        let own = list.iter().flat_map(|list| &list.children).filter(|it| is_hp(it.text("name")));
        let Some(own) = own.min_by_key(|it| it.text("name") != "hp") else {
            let new = NewProperty::new("hp", hp_value(cell));
            let text = match self.dialect {
                Dialect::Xml => new_tmx::property(&new),
                Dialect::Json => serde_json::json!(new).to_string(),
            };
            return match (list, self.dialect) {
                (Some(list), _) => self.append(list, &[text]),
                (None, Dialect::Xml) => {
                    self.append(node, &[format!("<properties>{text}</properties>")])
                }
                (None, Dialect::Json) => self.add_key(node, "properties", &format!("[{text}]")),
            };
        };
        match (matches!(own.text("type"), "int" | "float"), cell.value()) {
            (true, Some(value)) => self.set_number(own, "value", value),
            (is_number, _) => {
                if is_number {
                    self.set_text(own, "type", "string");
                }
                self.set_text(own, "value", &cell.to_string());
            }
        }
    }

    /// Sets `hp` among properties that are a JSON object, as they were before Tiled 1.2.
    pub fn set_plain_hp(&mut self, object: &Node<'_>, cell: Cell) {
        let own = object.attributes.iter().filter(|it| is_hp(&it.name));
        let name = own.min_by_key(|it| it.name != "hp").map_or("hp", |it| &it.name);
        self.set(object, name, hp_value(cell).to_string());
    }

    /// Removes the `hp` of a tile or an object, and returns whether it had one that can be removed.
    pub fn remove_hp(&mut self, node: &Node<'_>) -> bool {
        let Some(list) = node.child("properties") else { return false };
        let own = list.children.iter().filter(|it| is_hp(it.text("name")));
        let changes: Vec<_> = own.map(|property| (property, None)).collect();
        let has_any = !changes.is_empty();
        self.change_list(list, changes, &[]);
        has_any
    }

    /// Changes the items of `parent`, and adds more. In JSON, they are in its list of this name.
    pub fn change_items(
        &mut self,
        parent: &Node<'_>,
        name: &str,
        changes: Vec<ItemChange<'_>>,
        added: &[String],
    ) {
        match (self.dialect, parent.child(name)) {
            (Dialect::Xml, _) => self.change_list(parent, changes, added),
            (Dialect::Json, Some(list)) => self.change_list(list, changes, added),
            (Dialect::Json, None) if added.is_empty() => {}
            (Dialect::Json, None) => self.add_key(parent, name, &format!("[{}]", added.join(", "))),
        }
    }

    fn change_list(&mut self, list: &Node<'_>, mut changes: Vec<ItemChange<'_>>, added: &[String]) {
        let start_of = |item: &Node<'_>| offset_in(list.inner, item.whole.as_bytes());
        changes.sort_by_key(|(item, _)| start_of(item));
        let mut changes = changes.into_iter().peekable();
        let (mut has_kept, mut end_of_last) = (false, 0);
        for item in &list.children {
            let start = start_of(item);
            let before = &list.inner[end_of_last..start];
            end_of_last = start + item.whole.len();
            let change = changes.next_if(|(changed, _)| std::ptr::eq(*changed, item));
            let is_removed = matches!(change, Some((_, None)));
            if self.dialect == Dialect::Json && (is_removed || !has_kept) && before.contains(',') {
                self.splices.replace(before, String::new());
            } else if is_removed {
                self.splices.replace(&before[before.trim_end().len()..], String::new());
            }
            match change {
                Some((_, Some(text))) if text == item.whole => {}
                Some((_, text)) => self.splices.replace(item.whole, text.unwrap_or_default()),
                None => {}
            }
            has_kept |= !is_removed;
        }
        self.append_after(list, has_kept, added);
    }

    fn append(&mut self, list: &Node<'_>, items: &[String]) {
        self.append_after(list, !list.children.is_empty(), items);
    }

    fn append_after(&mut self, list: &Node<'_>, has_items: bool, items: &[String]) {
        if items.is_empty() {
            return;
        }
        let text = match self.dialect {
            Dialect::Xml => format!("\n  {}", items.join("\n  ")),
            Dialect::Json => format!("{}\n{}", if has_items { "," } else { "" }, items.join(",\n")),
        };
        match list.whole.strip_suffix("/>") {
            Some(tag) => {
                self.splices.replace(&list.whole[tag.len()..], format!(">{text}</{}>", list.name))
            }
            None => self.splices.insert_after(list.inner.trim_end(), text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::tiled::parse;

    #[test]
    fn any_items_can_be_removed_and_added_in_either_dialect() {
        let xml = "<g>\n <object id='0'/> <!-- , -->\n <object id='1'/><object id='2'/>\n</g>";
        let json = r#"{"objects": [ {"id": 0},{"id": 1} , {"id": 2} ]}"#;
        for (text, dialect, new) in
            [(xml, Dialect::Xml, "<object id='9'/>"), (json, Dialect::Json, r#"{"id": 9}"#)]
        {
            for chosen in 0..16 {
                let is_kept = |id: u32| chosen >> id.min(3) & 1 == 1;
                let id_of = |item: &Node<'_>| item.number::<u32>("id").unwrap();
                let root = parse(text, dialect).unwrap();
                let removed = root.items("object", "objects").filter(|it| !is_kept(id_of(it)));
                let added = Vec::from_iter(is_kept(9).then(|| new.to_owned()));
                let mut markup = Markup::new(text, dialect);
                markup.change_items(
                    &root,
                    "objects",
                    removed.map(|it| (it, None)).collect(),
                    &added,
                );

                let changed = markup.splices.finish();
                let root = parse(&changed, dialect).unwrap();
                let ids = root.items("object", "objects").map(id_of);
                assert!(ids.eq([0, 1, 2, 9].into_iter().filter(|&id| is_kept(id))), "{changed}");
            }
        }
    }
}
