//! `results`.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::arguments::Style;
use super::files::{Opened, bad, load, name};
use super::report::write_json_line;
use super::{Answer, Failure, note};
use crate::format;
use crate::playtest::{Addition, Campaign, Collection, Course, Tally};

#[derive(Serialize)]
struct LevelLine {
    level: usize,
    players: usize,
    attempts: usize,
    wins: usize,
    first_try_wins: usize,
    wrong_turn: Option<[usize; 2]>,
    /// How many players' results are for the level as it was before a change.
    set_aside: usize,
}

impl LevelLine {
    fn new(index: usize, tally: &Tally) -> Self {
        Self {
            level: index + 1,
            players: tally.records.len(),
            attempts: tally.attempts(),
            wins: tally.wins(),
            first_try_wins: tally.first_try_wins(),
            wrong_turn: tally.wrong_turns().first().map(|turn| [turn.into.row, turn.into.column]),
            set_aside: tally.set_aside,
        }
    }
}

/// Prints a line for each level. Results that are damaged or for another pack print nothing.
pub(super) fn results(
    opened: &Opened<'_>,
    paths: &[PathBuf],
    style: Style,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let courses = opened.contents.dungeons().map(|level| Some(Course::of(&level))).collect();
    let campaign = Campaign { title: opened.contents.details().title.clone(), courses };
    let mut collection = Collection::default();
    for path in paths {
        for results in format::results::read(&load(path)?).map_err(|cause| bad(path, cause))? {
            let Some((_, standing)) = campaign.replay([&results]).standings.pop() else {
                let (played, given) = (results.pack_name(), name(opened.path));
                return Err(bad(
                    path,
                    format_args!("these results are for {played}, and not for {given}"),
                ));
            };
            if let Some(damage) = &standing.damage {
                return Err(bad(path, format_args!("these results are damaged: {damage}")));
            }
            if collection.add(results) != Addition::New {
                note(format_args!("{}: this player is counted once", name(path)));
            } else if let Some(caveat) = standing.caveat() {
                note(format_args!("{}: {caveat}", name(path)));
            }
        }
    }
    let tallies = campaign.replay(collection.all()).tallies;
    for index in opened.chosen_levels() {
        let line = LevelLine::new(index, &tallies[index]);
        match style {
            Style::Json => write_json_line(&line, out)?,
            Style::Plain => writeln!(out, "level {}: {}", line.level, tallies[index].summary())?,
        }
    }
    Ok(Answer::Yes)
}
