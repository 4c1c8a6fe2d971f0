//! What `solve` and `analyze` print. Tables are streamed, since they can hold millions of cells.

use std::fmt::Display;
use std::io::{self, Write};

use clap::ValueEnum as _;
use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::arguments::Style;
use super::maximum::MaximumReport;
use super::{Answer, Failure, note};
use crate::dungeon::{Dungeon, Grid, Hp, Pos};
use crate::format::json::layout::{Spaced, write_with};
use crate::format::json::lazy::{List, Rows};
use crate::format::snippet;
use crate::lesson::{Method, Outcome};
use crate::progress::Progress;
use crate::solver::{
    Fate, Foresight, Greedy, Route, Survival, Table, Verdict, largest_sum_survives,
    try_for_each_margin_row,
};

/// The value as text, or `absent` if there is none.
pub(super) fn text_or(value: Option<impl Display>, absent: &str) -> String {
    value.map_or_else(|| absent.into(), |value| value.to_string())
}

pub(super) fn write_json_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    write_with(Spaced::ONE_LINE, value, out)?;
    writeln!(out)
}

fn answer(minimum: Option<Hp>) -> Answer {
    if minimum.is_some() { Answer::Yes } else { Answer::No }
}

#[derive(serde::Serialize)]
struct SolutionJson<Entries> {
    rows: usize,
    columns: usize,
    min_hp: Option<i32>,
    #[serde(flatten)]
    found_by: FoundBy,
    #[serde(flatten)]
    maximum: Option<MaximumReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    required_hp: Option<Entries>,
}

/// The keys that depend on whether a teaching method was asked for.
#[derive(serde::Serialize)]
#[serde(untagged)]
enum FoundBy {
    Method {
        steps: u64,
        sound: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        max_hp_set_aside: Option<i32>,
    },
    Solver {
        route: Option<String>,
    },
}

fn run_method(method: Method, grid: &Grid) -> Result<Outcome, Failure> {
    if !method.is_sound() {
        let name = method.to_possible_value().map(|value| value.get_name().to_owned());
        note(format_args!("{} is unsound: its answer can be too high", name.unwrap_or_default()));
    }
    let refused = |cause: &dyn Display| {
        Failure::BadInput(format!("{} is refused: {cause}", method.name().to_lowercase()))
    };
    let outcome = method.run(grid, &Progress::default()).map_err(|cause| refused(&cause))?;
    outcome.map_err(|cause| refused(&cause))
}

/// Prints the result of `solve`. A teaching method solves the classic problem.
pub(super) fn solution(
    Dungeon { grid, details }: &Dungeon,
    method: Option<Method>,
    with_table: bool,
    style: Style,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let outcome = method.map(|method| run_method(method, grid)).transpose()?;
    let table = Table::with_max_hp(grid, if method.is_some() { None } else { details.max_hp });
    let minimum = outcome.map_or(table.min_hp(), |outcome| outcome.answer.hp());
    let maximum = MaximumReport::new(grid, &table, None);

    if style == Style::Json {
        let found_by = match method.zip(outcome) {
            Some((method, Outcome { steps, .. })) => FoundBy::Method {
                steps,
                sound: method.is_sound(),
                max_hp_set_aside: details.max_hp.map(Hp::get),
            },
            None => FoundBy::Solver { route: table.route().map(|route| route.to_string()) },
        };
        let progress = Progress::default();
        let json = SolutionJson {
            rows: grid.size().rows(),
            columns: grid.size().columns(),
            min_hp: minimum.map(Hp::get),
            found_by,
            maximum,
            required_hp: with_table.then_some(Rows(|| snippet::entries(&table), &progress)),
        };
        write_json_line(&json, out)?;
    } else {
        writeln!(out, "{}", text_or(minimum, "no route"))?;
        if let Some(remedy) = maximum.and_then(|maximum| maximum.remedy()) {
            writeln!(out, "{remedy}")?;
        }
        if let Some(outcome) = outcome {
            writeln!(out, "steps: {}", outcome.steps)?;
        }
        if with_table {
            write_aligned_table(&table, out)?;
        }
    }
    Ok(answer(minimum))
}

fn write_aligned_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let width = table.finite_range().map_or(1, |range| range.end().to_string().len());
    writeln!(out)?;
    for row in 0..table.size().rows() {
        for (column, required) in table.row(row).enumerate() {
            write!(out, "{}{required:>width$}", if column == 0 { "" } else { " " })?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Prints the result of `analyze`.
pub(super) fn analysis(
    dungeon: &Dungeon,
    hp: Option<Hp>,
    with_margins: bool,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<Answer> {
    let table = Table::of(dungeon);
    let analysis = Analysis::new(dungeon, &table, hp);
    match style {
        Style::Json => analysis.write_json(with_margins, out)?,
        Style::Plain => analysis.write_text(with_margins, out)?,
    }
    Ok(answer(table.min_hp()))
}

/// How a dungeon plays with one starting HP.
struct Analysis<'a> {
    grid: &'a Grid,
    table: &'a Table,
    /// The HP that was asked for, up to the maximum, or else the minimum.
    hp: Option<Hp>,
    /// The HP that the knight sets out with. With no `hp` it is the most there is, so that the map
    /// shows how far he can get.
    start: Hp,
    survival: Survival,
    greedy: Greedy,
    at_start: Option<Verdict>,
    at_minimum: Option<Verdict>,
    maximum: Option<MaximumReport>,
    difficulty: Option<Difficulty>,
}

/// How hard a level is that can be won.
struct Difficulty {
    /// The HP that was asked for, or else the level's starting HP.
    start: Hp,
    foresight: Foresight,
    largest_sum_survives: bool,
}

impl Difficulty {
    fn new(grid: &Grid, table: &Table, start: Option<Hp>) -> Option<Self> {
        let start = table.rules().start(start.or(table.min_hp())?);
        Some(Self {
            start,
            foresight: Foresight::of(grid, table, Some(start))?,
            largest_sum_survives: largest_sum_survives(grid, table.rules(), start),
        })
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{}, with {} HP.", self.foresight, self.start)?;
        if self.largest_sum_survives {
            writeln!(out, "A route with the largest sum survives.")
        } else {
            writeln!(out, "It is deceptive: no route with the largest sum survives.")
        }
    }
}

#[derive(serde::Serialize)]
struct AnalysisJson<'a, Map> {
    hp: Option<i32>,
    survives: bool,
    unique: bool,
    greedy_survives: bool,
    choke_points: Vec<[usize; 2]>,
    survival: Map,
    runner_up_hp: Option<i32>,
    runner_up_route: Option<String>,
    foresight: Option<usize>,
    largest_sum_survives: bool,
    #[serde(flatten)]
    maximum: Option<&'a MaximumReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margins: Option<MarginRows<'a>>,
}

struct MarginRows<'a>(&'a Analysis<'a>);

impl Serialize for MarginRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Analysis { grid, table, start, .. } = *self.0;
        let mut list = serializer.serialize_seq(None)?;
        try_for_each_margin_row(grid, table, start, |row| list.serialize_element(row))?;
        list.end()
    }
}

impl<'a> Analysis<'a> {
    fn new(Dungeon { grid, details }: &'a Dungeon, table: &'a Table, hp: Option<Hp>) -> Self {
        let difficulty = Difficulty::new(grid, table, hp.or(details.start_hp));
        let hp = hp.map(|hp| table.rules().start(hp)).or(table.min_hp());
        let start = hp.unwrap_or(Hp::MAX);
        Self {
            grid,
            table,
            hp,
            start,
            survival: Survival::new(grid, table, start),
            greedy: Greedy::play(grid, table.rules(), start),
            at_start: Verdict::new(grid, table, Some(start)),
            at_minimum: Verdict::new(grid, table, None),
            maximum: MaximumReport::new(grid, table, hp),
            difficulty,
        }
    }

    fn runner_up(&self) -> Option<(Hp, Route)> {
        let verdict = self.at_minimum.as_ref()?;
        Some((verdict.runner_up?.hp, verdict.runner_up_route(self.table)?))
    }

    /// A line for each row, with a letter for each cell's fate.
    fn map(&self) -> impl Iterator<Item = String> {
        let letter = |pos: Pos| match self.survival.fate(pos) {
            Fate::Safe => 'S',
            Fate::Doomed => 'D',
            Fate::OutOfReach => '.',
            Fate::Wall => '#',
        };
        let size = self.grid.size();
        (0..size.rows()).map(move |row| {
            (0..size.columns()).map(|column| letter(Pos::new(row, column))).collect()
        })
    }

    fn write_json(&self, with_margins: bool, out: &mut dyn Write) -> io::Result<()> {
        let (runner_up_hp, runner_up_route) = self.runner_up().unzip();
        let json = AnalysisJson {
            hp: self.hp.map(Hp::get),
            survives: self.at_start.is_some(),
            unique: self.survival.is_unique(),
            greedy_survives: self.greedy == Greedy::Survives,
            choke_points: self.survival.choke_points().map(|pos| [pos.row, pos.column]).collect(),
            survival: List(|| self.map()),
            runner_up_hp: runner_up_hp.map(Hp::get),
            runner_up_route: runner_up_route.map(|route| route.to_string()),
            foresight: self.difficulty.as_ref().and_then(|it| it.foresight.moves()),
            largest_sum_survives: self
                .difficulty
                .as_ref()
                .is_some_and(|it| it.largest_sum_survives),
            maximum: self.maximum.as_ref(),
            margins: with_margins.then_some(MarginRows(self)),
        };
        write_json_line(&json, out)
    }

    fn write_text(&self, with_margins: bool, out: &mut dyn Write) -> io::Result<()> {
        let start = self.start;
        let remedy = self.maximum.as_ref().and_then(MaximumReport::remedy);
        if let (Some(max_hp), None) = (self.table.max_hp(), &remedy) {
            writeln!(out, "Maximum HP: {max_hp}")?;
        }
        match (&self.at_start, self.table.min_hp()) {
            (Some(verdict), Some(minimum)) => {
                let chokes: Vec<_> =
                    self.survival.choke_points().map(|pos| pos.to_string()).collect();
                writeln!(out, "Starting HP: {start} (the minimum is {minimum})")?;
                writeln!(out, "{}.", verdict.routes_sentence())?;
                writeln!(out, "{}.", self.greedy)?;
                if let Some(waste) = verdict.waste_sentence() {
                    writeln!(out, "{waste}.")?;
                }
                writeln!(out, "Choke points: {}", chokes.join(" "))?;
            }
            (None, Some(minimum)) => {
                writeln!(out, "No route survives with {start} HP; the minimum is {minimum}.")?
            }
            (_, None) => {
                let cause = remedy.as_deref().unwrap_or("walls cut the princess off");
                writeln!(out, "There is no route: {cause}.")?;
            }
        }
        if let Some(verdict) = &self.at_minimum {
            let route = self.runner_up().map(|(_, route)| format!(", by way of {route}"));
            writeln!(out, "{}{}.", verdict.runner_up_sentence(), route.unwrap_or_default())?;
        }
        writeln!(out, "\nS safe, D doomed, . out of reach, # wall")?;
        for line in self.map() {
            writeln!(out, "{line}")?;
        }
        if with_margins {
            writeln!(out, "\nMargins, with . for none")?;
            try_for_each_margin_row(self.grid, self.table, start, |row| {
                let cells: Vec<_> = row.iter().map(|&margin| text_or(margin, ".")).collect();
                writeln!(out, "{}", cells.join("\t"))
            })?;
        }
        if let Some(difficulty) = &self.difficulty {
            difficulty.write_text(out)?;
        }
        Ok(())
    }
}
