//! Changing parts of another editor's file, and leaving the rest of its text as it is.

/// Changes to parts of a text, none of which overlap.
pub(super) struct Splices<'a> {
    text: &'a str,
    changes: Vec<(std::ops::Range<usize>, String)>,
}

/// Where `part`, which is a slice of `text`, begins in it.
pub(super) fn offset_in(text: &str, part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    /// Replaces `part`, which is a slice of the text.
    pub fn replace(&mut self, part: &str, new: String) {
        let start = offset_in(self.text, part.as_bytes());
        self.changes.push((start..start + part.len(), new));
    }

    pub fn insert_after(&mut self, part: &str, new: String) {
        self.replace(&part[part.len()..], new);
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn finish(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let mut result = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (range, new) in self.changes {
            result.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        result + &self.text[copied..]
    }
}
