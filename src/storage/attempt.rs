//! A run as the settings keep it, so that it is there on return.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// Such as `RRD`.
    pub moves: String,
    #[serde(flatten)]
    pub help: Help,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Help {
    pub has_had_hint: bool,
    pub has_stepped_back: bool,
    pub has_given_up: bool,
}

impl Help {
    /// What a win gets, out of three.
    pub fn stars(self) -> u8 {
        if self.has_given_up {
            0
        } else {
            3 - u8::from(self.has_had_hint) - u8::from(self.has_stepped_back)
        }
    }
}
