//! What the attempts at one level come to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Course;
use crate::dungeon::{Direction, Hp, Pos};
use crate::phrasing::count;
use crate::play::{Run, RunState};

/// How one player fared on a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub name: String,
    pub start: Hp,
    pub attempts: usize,
    pub wins: usize,
    /// The number of the first attempt that won, from 1.
    pub first_win: Option<usize>,
}

/// A cell whose entry has doomed some attempts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongTurn {
    pub into: Pos,
    /// The cell from which it was most often entered, where the other exit would have done.
    pub fork: Pos,
    /// The other cell from which it can be entered, if some were doomed from there too.
    pub other_fork: Option<Pos>,
    pub attempts: usize,
    pub players: usize,
}

impl WrongTurn {
    pub fn forks(&self) -> impl Iterator<Item = Pos> {
        [self.fork].into_iter().chain(self.other_fork)
    }
}

/// The attempts that entering one cell has doomed.
#[derive(Clone, Default)]
struct Doomed {
    /// How many came from each fork.
    forks: BTreeMap<Pos, usize>,
    players: usize,
}

/// Every player's attempts at one level, replayed.
#[derive(Clone, Default)]
pub struct Tally {
    pub records: Vec<Record>,
    /// How many players' results are for the level as it was before a change.
    pub set_aside: usize,
    /// How many attempts went from one cell to the next.
    pub moves: BTreeMap<(Pos, Pos), usize>,
    /// How many attempts were lost in each cell, by death or in a dead end.
    pub losses: BTreeMap<Pos, usize>,
    doomed: BTreeMap<Pos, Doomed>,
}

fn add_counts<K: Ord>(sum: &mut BTreeMap<K, usize>, more: BTreeMap<K, usize>) {
    for (key, count) in more {
        *sum.entry(key).or_default() += count;
    }
}

impl Tally {
    /// Replays one player's attempts, or says which of them can't have been made.
    pub(super) fn of_player(
        course: &Course,
        start: Hp,
        name: String,
        attempts: &[String],
    ) -> Result<Self, String> {
        let Course { grid, table, .. } = course;
        if table.min_hp().is_none_or(|minimum| start < minimum) {
            return Err(format!("nobody starts with {start} HP, since that can't win"));
        }
        let mut tally = Self::default();
        let mut record = Record { name, start, attempts: attempts.len(), wins: 0, first_win: None };
        for (number, moves) in (1..).zip(attempts) {
            let mut run = Run::with_max_hp(grid, start, table.rules().max_hp);
            for direction in moves.chars().filter_map(Direction::of_letter) {
                let from = run.knight().pos;
                if run.next_stop(grid, direction).is_none() {
                    return Err(format!(
                        "attempt {number} goes {direction} from {from}, which can't be done"
                    ));
                }
                run.go(grid, direction);
                *tally.moves.entry((from, from.step(direction))).or_default() += 1;
            }
            match run.state(grid) {
                RunState::Won => {
                    record.wins += 1;
                    record.first_win.get_or_insert(number);
                }
                RunState::Dead | RunState::Stuck => {
                    *tally.losses.entry(run.knight().pos).or_default() += 1
                }
                RunState::Walking => {}
            }
            if let Some(fatal) = run.fatal_move(table) {
                let doomed = tally.doomed.entry(run.trail()[fatal].pos).or_default();
                *doomed.forks.entry(run.trail()[fatal - 1].pos).or_default() += 1;
                doomed.players = 1;
            }
        }
        tally.records.push(record);
        Ok(tally)
    }

    pub(super) fn include(&mut self, other: Self) {
        self.records.extend(other.records);
        add_counts(&mut self.moves, other.moves);
        add_counts(&mut self.losses, other.losses);
        for (pos, more) in other.doomed {
            let doomed = self.doomed.entry(pos).or_default();
            doomed.players += more.players;
            add_counts(&mut doomed.forks, more.forks);
        }
    }

    pub fn attempts(&self) -> usize {
        self.records.iter().map(|record| record.attempts).sum()
    }

    /// How many attempts won. A player may have won more than once.
    pub fn wins(&self) -> usize {
        self.records.iter().map(|record| record.wins).sum()
    }

    pub fn first_try_wins(&self) -> usize {
        self.records.iter().filter(|record| record.first_win == Some(1)).count()
    }

    /// All of it in a line.
    pub fn summary(&self) -> String {
        if self.records.is_empty() {
            return "not played".into();
        }
        let mut summary = format!(
            "{}, {}, {}, {} at the first try",
            count(self.records.len(), "player"),
            count(self.attempts(), "attempt"),
            count(self.wins(), "win"),
            self.first_try_wins()
        );
        if let Some(turn) = self.wrong_turns().first() {
            summary += &format!("; the turn into {} doomed {}", turn.into, turn.attempts);
        }
        summary
    }

    /// How many attempts came into a cell.
    pub fn visits(&self, pos: Pos) -> usize {
        if pos == Pos::START {
            return self.attempts();
        }
        let before = Direction::BOTH.into_iter().filter_map(|way| pos.before(way));
        before.filter_map(|from| self.moves.get(&(from, pos))).sum()
    }

    /// The wrong turns, from that which doomed the most attempts. Of two that tie, the one that
    /// caught more players comes first, and then the earlier.
    pub fn wrong_turns(&self) -> Vec<WrongTurn> {
        let turn = |(&into, doomed): (&Pos, &Doomed)| {
            let (&fork, _) = doomed.forks.iter().max_by_key(|&(_, count)| count)?;
            Some(WrongTurn {
                into,
                fork,
                other_fork: doomed.forks.keys().copied().find(|&other| other != fork),
                attempts: doomed.forks.values().sum(),
                players: doomed.players,
            })
        };
        let mut turns: Vec<_> = self.doomed.iter().filter_map(turn).collect();
        turns
            .sort_by_key(|turn| (Reverse(turn.attempts), Reverse(turn.players), turn.into.moves()));
        turns
    }
}
