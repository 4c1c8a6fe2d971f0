//! What `solve` and `analyze` print. Tables are streamed, since they can hold millions of cells.

use std::fmt::Display;
use std::io::{self, Write};

use super::arguments::Style;
use super::{Answer, Failure, note};
use crate::dungeon::{Grid, Hp, Pos};
use crate::format::snippet::{self, Syntax};
use crate::lesson::Method;
use crate::progress::Progress;
use crate::solver::{Fate, Greedy, Survival, Table, Verdict, for_each_margin};

const JSON_TABLE: Syntax<'_> = Syntax::new(["[", ", ", "]"], ["[", ", ", "]"], "null");

pub(super) fn or(value: Option<impl Display>, absent: &str) -> String {
    value.map_or_else(|| absent.into(), |value| value.to_string())
}

fn answer(minimum: Option<Hp>) -> Answer {
    if minimum.is_some() { Answer::Yes } else { Answer::No }
}

pub(super) fn solution(
    grid: &Grid,
    method: Option<Method>,
    with_table: bool,
    style: Style,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    let run = |method: Method| {
        if !method.is_sound() {
            note("forward is unsound: its answer can be too high");
        }
        let refused = |cause: &dyn Display| {
            Failure::BadInput(format!("{} is refused: {cause}", method.name().to_lowercase()))
        };
        let outcome = method.run(grid, &Progress::default()).map_err(|cause| refused(&cause))?;
        Ok::<_, Failure>((method, outcome.map_err(|cause| refused(&cause))?))
    };
    let (lesson, table) = (method.map(run).transpose()?, Table::new(grid));
    let minimum = lesson.map_or(table.min_hp(), |(_, outcome)| outcome.answer.hp());

    if style == Style::Json {
        let size = grid.size();
        write!(
            out,
            r#"{{"rows": {}, "columns": {}, "min_hp": {}, "#,
            size.rows(),
            size.columns(),
            or(minimum, "null")
        )?;
        match lesson {
            Some((method, outcome)) => {
                write!(out, r#""steps": {}, "sound": {}"#, outcome.steps, method.is_sound())?
            }
            None => write!(
                out,
                r#""route": {}"#,
                or(table.route().map(|route| format!("\"{route}\"")), "null")
            )?,
        }
        if with_table {
            write!(out, r#", "required_hp": "#)?;
            JSON_TABLE.write(snippet::entries(&table), out, &Progress::default())?;
        }
        writeln!(out, "}}")?;
    } else {
        writeln!(out, "{}", or(minimum, "no route"))?;
        if let Some((_, outcome)) = lesson {
            writeln!(out, "steps: {}", outcome.steps)?;
        }
        if with_table {
            aligned_table(&table, out)?;
        }
    }
    Ok(answer(minimum))
}

fn aligned_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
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

pub(super) fn analysis(
    grid: &Grid,
    hp: Option<Hp>,
    with_margins: bool,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<Answer> {
    let table = Table::new(grid);
    let hp = hp.or(table.min_hp());
    // With no route and no HP given, the map shows how far the walls let him get.
    let start = hp.unwrap_or(Hp::MAX);
    let (survival, greedy) = (Survival::new(grid, &table, start), Greedy::play(grid, start));
    let verdict = Verdict::new(grid, &table, Some(start));
    let best = Verdict::new(grid, &table, None);
    let runner_up = best.as_ref().and_then(|best| best.runner_up.zip(best.runner_up_route(&table)));
    let letter = |pos: Pos| match survival.fate(pos) {
        Fate::Safe => 'S',
        Fate::Doomed => 'D',
        Fate::OutOfReach => '.',
        Fate::Wall => '#',
    };
    let size = grid.size();
    let map = (0..size.rows()).map(|row| {
        (0..size.columns()).map(|column| letter(Pos::new(row, column))).collect::<String>()
    });

    if style == Style::Json {
        let chokes: Vec<_> =
            survival.choke_points().map(|pos| format!("[{}, {}]", pos.row, pos.column)).collect();
        write!(
            out,
            r#"{{"hp": {}, "survives": {}, "unique": {}, "greedy_survives": {}, "choke_points": [{}], "survival": ["#,
            or(hp, "null"),
            verdict.is_some(),
            survival.is_unique(),
            greedy == Greedy::Survives,
            chokes.join(", "),
        )?;
        map.enumerate().try_for_each(|(row, line)| {
            write!(out, "{}\"{line}\"", if row == 0 { "" } else { ", " })
        })?;
        let (hp, route) = runner_up.map(|(it, route)| (it.hp, format!("\"{route}\""))).unzip();
        write!(
            out,
            r#"], "runner_up_hp": {}, "runner_up_route": {}"#,
            or(hp, "null"),
            or(route, "null")
        )?;
        if with_margins {
            write_margins(grid, &table, start, [r#", "margins": [["#, "], [", ", ", "null"], out)?;
            write!(out, "]]")?;
        }
        writeln!(out, "}}")?;
    } else {
        match (&verdict, table.min_hp()) {
            (Some(verdict), Some(minimum)) => {
                let chokes: Vec<_> = survival.choke_points().map(|pos| pos.to_string()).collect();
                writeln!(
                    out,
                    "Starting HP: {start} (the minimum is {minimum})\n{}.",
                    verdict.routes_sentence()
                )?;
                writeln!(out, "{greedy}.\nChoke points: {}", chokes.join(" "))?;
            }
            (None, Some(minimum)) => {
                writeln!(out, "No route survives with {start} HP; the minimum is {minimum}.")?
            }
            (_, None) => writeln!(out, "There is no route: walls cut the princess off.")?,
        }
        if let Some(best) = best {
            let route = runner_up.map(|(_, route)| format!(", by way of {route}"));
            writeln!(out, "{}{}.", best.runner_up_sentence(), route.unwrap_or_default())?;
        }
        writeln!(out, "\nS safe, D doomed, . out of reach, # wall")?;
        map.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
        if with_margins {
            write_margins(
                grid,
                &table,
                start,
                ["\nMargins, with . for none\n", "\n", "\t", "."],
                out,
            )?;
            writeln!(out)?;
        }
    }
    Ok(answer(table.min_hp()))
}

fn write_margins(
    grid: &Grid,
    table: &Table,
    start: Hp,
    [first, between_rows, between_cells, none]: [&str; 4],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut written = Ok(());
    for_each_margin(grid, table, start, |pos, margin| {
        let before = match pos {
            Pos::START => first,
            Pos { column: 0, .. } => between_rows,
            _ => between_cells,
        };
        if written.is_ok() {
            written = write!(out, "{before}{}", or(margin, none));
        }
    });
    written
}
