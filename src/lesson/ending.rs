//! What a method has found once it has taken its last step.

use super::{Method, Regret, Step, StepKind, Stepper};
use crate::dungeon::Pos;
use crate::solver::{Required, Route, Table};

/// A finished run, set beside the right answer.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The method's own route, or as far as it has walked.
    pub path: Vec<Pos>,
    /// A route that needs less than the method answers. There is one whenever that is wrong.
    pub missed: Option<Route>,
    pub regret: Option<Regret>,
    pub sentence: String,
}

impl Stepper {
    /// How the run has ended, if it has. `table` is the right one.
    pub fn ending(&self, table: &Table) -> Option<Ending> {
        if !self.is_finished() {
            return None;
        }
        let regret = self.regret(table);
        let missed = match &regret {
            Some(regret) => Some(regret.winning_route.clone()),
            None if self.answer() != table.required(Pos::START) => table.route(),
            None => None,
        };
        let path = match self.route() {
            Some(route) => route.cells().to_vec(),
            None if missed.is_some() => self.stack(),
            None => Vec::new(),
        };
        let sentence = self.conclusion(table.required(Pos::START), regret.as_ref());
        Some(Ending { path, missed, regret, sentence })
    }

    fn conclusion(&self, right: Required, regret: Option<&Regret>) -> String {
        let answer = self.answer();
        match (self.method(), regret) {
            (_, Some(Regret { pos, kept, dropped, .. })) => format!(
                "It answers {answer}, but {right} is enough. At {pos} it kept {kept} and dropped \
                 {dropped}, which would have done better in the end."
            ),
            _ if right == Required::INFINITE => "No HP is enough: there is no route.".into(),
            (Method::Greedy, _) if answer == Required::INFINITE => {
                format!("It walks into a dead end, though {right} HP is enough on another route.")
            }
            (Method::Greedy, _) if answer != right => format!(
                "It answers {answer}, but {right} is enough: the better next cell led to worse \
                 ones."
            ),
            (Method::Forward | Method::Greedy | Method::LargestSum, None) => format!(
                "It answers {answer}, which happens to be right here. On other dungeons it is \
                 wrong."
            ),
            (Method::Backtrack | Method::Pruned, _) => format!("The best route needs {answer} HP."),
            (Method::Pairs, _) => {
                format!("The answer is {answer}, the least that any of the goal's pairs needs.")
            }
            _ if let Some(&Step { kind: StepKind::Try { guess, .. }, .. }) = self.last() => {
                format!(
                    "The answer is {answer}, the least guess that gets him through. The cells show the \
                     last guess, {}.",
                    guess.hp()
                )
            }
            (Method::Rolling, _) => format!(
                "The answer is {answer}, the array's first entry. The rows that would give the \
                 route are gone."
            ),
            _ => format!(
                "The answer is {answer}. From the start, the route follows the exit that needs \
                 less."
            ),
        }
    }
}
