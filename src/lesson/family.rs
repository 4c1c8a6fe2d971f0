//! The methods in words: their names, their families, and what each writes in a cell.

use super::Method;

/// Methods that share one idea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    EveryRoute,
    FromTheStart,
    Recursion,
    FromTheGoal,
    Tempting,
}

impl Family {
    pub const ALL: [Self; 5] =
        [Self::EveryRoute, Self::FromTheStart, Self::Recursion, Self::FromTheGoal, Self::Tempting];

    pub fn name(self) -> &'static str {
        match self {
            Self::EveryRoute => "Try every route",
            Self::FromTheStart => "From the start",
            Self::Recursion => "By recursion",
            Self::FromTheGoal => "From the goal",
            Self::Tempting => "Tempting, but wrong",
        }
    }

    pub fn methods(self) -> impl Iterator<Item = Method> {
        Method::ALL.into_iter().filter(move |method| method.family() == self)
    }
}

impl Method {
    pub fn family(self) -> Family {
        match self {
            Self::Backtrack | Self::Pruned => Family::EveryRoute,
            Self::Pairs | Self::BinarySearch => Family::FromTheStart,
            Self::Recursive | Self::Memo => Family::Recursion,
            Self::Table | Self::Padded | Self::Rolling => Family::FromTheGoal,
            Self::Forward | Self::Greedy | Self::LargestSum => Family::Tempting,
        }
    }

    pub fn is_sound(self) -> bool {
        self.family() != Family::Tempting
    }

    /// Whether it works out the HP that each cell needs.
    pub fn is_backward(self) -> bool {
        matches!(self.family(), Family::Recursion | Family::FromTheGoal)
    }

    /// Whether its steps only walk, and read no other cell's result.
    pub fn is_walk(self) -> bool {
        matches!(self, Self::Backtrack | Self::Pruned | Self::Greedy)
    }

    /// Its name within its family.
    pub fn short_name(self) -> &'static str {
        match self {
            Self::Backtrack => "Backtrack",
            Self::Pruned => "Pruned",
            Self::Pairs => "Pairs",
            Self::BinarySearch => "Binary search",
            Self::Recursive => "Recursive",
            Self::Memo => "Memo",
            Self::Table => "Table",
            Self::Padded => "Padded",
            Self::Rolling => "Rolling",
            Self::Forward => "Forward",
            Self::Greedy => "Greedy",
            Self::LargestSum => "Max sum",
        }
    }

    /// Its name where it stands alone.
    pub fn name(self) -> String {
        format!("{}{}", self.short_name(), if self.is_sound() { "" } else { " (unsound)" })
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Backtrack => {
                "Walks every route from the start, adding HP whenever the knight would die."
            }
            Self::Pruned => "Walks the routes, but abandons a path once it can't beat the best.",
            Self::Pairs => {
                "Goes forward, and keeps each path's pair unless another needs no more and has no \
                 smaller sum. It is right, but the pairs can pile up."
            }
            Self::BinarySearch => {
                "Guesses a starting HP, sees in one pass whether he can arrive, and halves the \
                 range that is left."
            }
            Self::Recursive => {
                "Asks what each exit needs, with no cache, so the same cells are solved again and \
                 again."
            }
            Self::Memo => {
                "The same recursion, but each answer is cached, so each cell is solved once."
            }
            Self::Table => {
                "Fills the table from the goal: the last row, the last column, then the rest."
            }
            Self::Padded => {
                "A border of ∞, with a 1 beside and below the goal, does away with the base cases."
            }
            Self::Rolling => {
                "Keeps a single row and overwrites it in place. It saves memory but loses the \
                 route."
            }
            Self::Forward => {
                "Keeps one pair a cell: the starting HP needed, and the running sum. The two pull \
                 against each other, so the answer can be wrong."
            }
            Self::Greedy => {
                "Steps onto the better next cell and never looks further, so the answer can be \
                 wrong."
            }
            Self::LargestSum => {
                "Keeps the path with the best total. He can die before the healing comes, so the \
                 answer can be wrong."
            }
        }
    }

    /// What a worksheet asks to have written in the cells.
    pub fn exercise(self) -> &'static str {
        match self {
            Self::Backtrack | Self::Pruned => {
                "Walk each route. In its cells, write the starting HP that it has needed so far."
            }
            Self::Greedy => {
                "In each cell that he steps onto, write the starting HP that he has needed so far."
            }
            Self::Pairs => {
                "In each cell, write a pair for each path worth keeping: the starting HP that it \
                 has needed, and the sum of its cells."
            }
            Self::Forward => {
                "In each cell, write the starting HP needed and the sum so far, for the path into \
                 it that needs less."
            }
            Self::LargestSum => {
                "In each cell, write the starting HP needed and the sum so far, for the path into \
                 it with the larger sum."
            }
            Self::BinarySearch => {
                "Guess a starting HP. In each cell, write the most HP that he can leave it with, \
                 or 0 if he is dead."
            }
            Self::Recursive | Self::Memo | Self::Table | Self::Padded | Self::Rolling => {
                "In each cell, write the least HP that he needs on entering it to reach the goal \
                 alive."
            }
        }
    }
}
