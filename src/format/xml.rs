//! Writing XML.

/// `text` as XML character data or as an attribute's value.
///
/// quick-xml's `escape` is not enough: it leaves line ends and tabs, which an attribute loses, and
/// control characters, which make the document invalid.
pub fn xml_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '<' | '>' | '&' | '"' | '\n' | '\r' | '\t' => {
                escaped += &format!("&#{};", u32::from(c))
            }
            // XML has no way to write these.
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}
