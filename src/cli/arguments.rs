//! The subcommands and their flags. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::replace::Replaced;
use crate::authoring::RouteChoice;
use crate::dungeon::{Cell, Direction, Hp, Invalid, Size};
use crate::format::legend::Meaning;
use crate::format::text::parse_typed;
use crate::lesson::Method;
use crate::render::View;

/// An editor and solver for the Dungeon Game. Without a command, it opens the window.
#[derive(Parser)]
#[command(
    name = "dungeonlab",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exit codes: 0 done, 1 a negative answer, 2 bad input or usage."
)]
pub(super) struct Arguments {
    /// Dungeons to open in the window, each in a tab; - is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print the notices of the fonts and icons in this program
    #[arg(long, exclusive = true)]
    pub notices: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the minimum starting HP, or "no route"
    Solve {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        style: StyleFlag,
        /// Add the table of required HP
        #[arg(long)]
        table: bool,
        /// Use a teaching method and count its steps (forward, greedy and largest-sum are unsound)
        #[arg(long, value_name = "NAME")]
        method: Option<Method>,
    },
    /// Show safe and doomed cells, choke points, uniqueness and how greedy play fares
    Analyze {
        #[command(flatten)]
        input: Input,
        /// The starting HP [default: the minimum]
        #[arg(long, value_name = "N", value_parser = hp, allow_negative_numbers = true)]
        hp: Option<Hp>,
        /// Add each cell's margin: the damage that it can still take, or the healing that it lacks
        #[arg(long)]
        margins: bool,
        #[command(flatten)]
        style: StyleFlag,
    },
    /// Replay the results that players have sent, and say how each level went
    Results {
        #[command(flatten)]
        input: Input,
        /// What a page or Play has saved; - is standard input
        #[arg(required = true)]
        results: Vec<PathBuf>,
        #[command(flatten)]
        style: StyleFlag,
    },
    /// Compare your table of required HP with the right one
    Check {
        #[command(flatten)]
        input: Input,
        /// The table that your program printed; - is standard input
        table: PathBuf,
        /// Which reading to take, if TABLE has several
        #[arg(long, value_name = "N")]
        pick_table: Option<NonZero<usize>>,
    },
    /// Test a solution, and find a small dungeon that breaks it. It is run without a sandbox
    Judge {
        /// A .py, .js, .java, .cpp or .rs file. Several, or a folder, are graded in one table
        #[arg(
            value_name = "SOURCE",
            required_unless_present = "command",
            conflicts_with = "command"
        )]
        sources: Vec<PathBuf>,
        /// Or any program that reads one case from standard input and prints the answer last
        #[arg(last = true)]
        command: Vec<OsString>,
        #[command(flatten)]
        style: StyleFlag,
        /// For each case [default: 5]
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        time_limit: Option<Duration>,
        /// Where to write the dungeon that breaks it, as for convert, or the grades as .csv
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Watch a solution fill its table, and find the line that is wrong. It is run without a sandbox
    Trace {
        /// A .py, .java or .cpp file, as LeetCode takes it
        source: PathBuf,
        /// The dungeon to run it on [default: a small one that breaks it, or else an example]
        file: Option<PathBuf>,
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        style: StyleFlag,
    },
    /// Write one step of a method as a slide, or all of them, or the guided lesson
    Lesson {
        /// The dungeon, in any format that can be read; - is standard input
        #[arg(required_unless_present = "tour")]
        file: Option<PathBuf>,
        #[command(flatten)]
        choice: Choice,
        #[arg(long, value_name = "NAME", required_unless_present = "tour")]
        method: Option<Method>,
        /// Write the guided lesson as slides. It has dungeons of its own
        #[arg(long, conflicts_with_all = ["file", "method", "step", "level", "pick"])]
        tour: bool,
        /// The step that a picture shows; 0 is a worksheet [default: the last]
        #[arg(long, value_name = "N")]
        step: Option<u64>,
        /// Ends in .svg or .png for one step, or .html for every step
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Write the judge's cases as NAME.in and NAME.out
    Cases {
        /// It is made if it isn't there
        #[arg(short, long, value_name = "FOLDER")]
        output: PathBuf,
        /// Another seed gives other cases of the same kinds
        #[arg(long, value_name = "S", default_value_t = crate::judge::USUAL_SEED)]
        seed: u64,
    },
    /// Write a dungeon in the format that OUT's extension names
    Convert {
        #[command(flatten)]
        input: Input,
        /// Ends in .json, .csv, .tmj, .tmx, .ldtk, .html, .svg or .png; - is JSON on standard output
        #[arg(value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        overwrite: OverwriteFlag,
        /// What a picture shows [default: required, or values for a puzzle]
        #[arg(long)]
        view: Option<PictureView>,
        /// The starting HP of a survival or margin picture [default: the minimum]
        #[arg(long, value_name = "N", value_parser = hp, allow_negative_numbers = true)]
        hp: Option<Hp>,
    },
    /// Change the damage so that the dungeon needs exactly N HP
    Tune {
        #[command(flatten)]
        input: Input,
        /// The minimum HP to reach
        #[arg(long, value_name = "N", value_parser = hp, allow_negative_numbers = true)]
        hp: Hp,
        /// Make this the route, such as RRDD, or keep the present one [default: scale all damage]
        #[arg(long, value_name = "MOVES|keep", value_parser = route)]
        route: Option<RouteChoice>,
        /// Every other route needs at least N more HP. Alone, it keeps the route
        #[arg(long, value_name = "N")]
        gap: Option<u32>,
        /// Where to write the result, as for convert
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Name each level that can't be won or whose intent is broken, and say why
    Verify {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        style: StyleFlag,
    },
    /// Change few cells so that every level has its intended route, HP and gap again
    Fit {
        #[command(flatten)]
        input: Input,
        /// Let a changed cell take any value [default: the file's kinds, 0 and walls, if it has kinds]
        #[arg(long)]
        any_values: bool,
        /// Where to write the result, as for convert
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Join dungeons and packs into one pack
    Pack {
        #[command(flatten)]
        inputs: Inputs,
        /// The pack's title [default: that of the first pack]
        #[arg(long)]
        title: Option<String>,
        /// Where to write it, as for convert
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Print a line for each level: its size, minimum HP, runner-up and how greedy play fares
    List {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        style: StyleFlag,
    },
    /// Change a value, or the value of one kind, in every level
    Replace {
        #[command(flatten)]
        input: Input,
        /// The value to change, X for a wall, or the name of a kind
        #[arg(long, value_name = "A", value_parser = Replaced::parse, allow_negative_numbers = true)]
        from: Replaced,
        /// What it becomes
        #[arg(long, value_name = "B", value_parser = parse_typed, allow_negative_numbers = true)]
        to: Cell,
        /// Where to write the result, as for convert
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Make a dungeon with an exact minimum HP
    Generate {
        /// Such as 8x12
        #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
        size: Size,
        /// The minimum HP
        #[arg(long, value_name = "N", value_parser = hp, allow_negative_numbers = true)]
        hp: Hp,
        /// The HP that the knight never rises above [default: no limit]
        #[arg(long, value_name = "N", value_parser = max_hp, allow_negative_numbers = true)]
        max_hp: Option<Hp>,
        /// The same seed and options always give the same dungeon
        #[arg(long, value_name = "S")]
        seed: u64,
        /// Exactly one route survives
        #[arg(long)]
        unique: bool,
        /// Greedy play dies
        #[arg(long)]
        tricky: bool,
        /// A player must look exactly K moves ahead, from 1 to 12
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=12))]
        foresight: Option<u8>,
        /// No route with the largest sum survives
        #[arg(long)]
        deceptive: bool,
        /// Every other route needs at least N more HP
        #[arg(long, value_name = "N", default_value_t = 0)]
        gap: u32,
        /// Use only these values
        #[arg(long, value_name = "A,B,…", value_parser = value, value_delimiter = ',', allow_hyphen_values = true)]
        values: Vec<Cell>,
        /// The share of cells that are walls
        #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=100))]
        walls: u8,
        /// Where to write it, as for convert [default: JSON on standard output]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        overwrite: OverwriteFlag,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder, for a package
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

#[derive(Args)]
pub(super) struct Input {
    /// The dungeon, in any format that can be read; - is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub choice: Choice,
}

#[derive(Args)]
pub(super) struct Inputs {
    /// Dungeons and packs, in any format that can be read; - is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub choice: Choice,
}

#[derive(Args)]
pub(super) struct Choice {
    /// Which reading to take, if FILE has several
    #[arg(long, value_name = "N")]
    pub pick: Option<NonZero<usize>>,
    /// Which level of a pack to take, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<NonZero<usize>>,
    /// Give a map's tile a number, X or decoration. KEY is a Tiled tile's global id or class, or an
    /// LDtk value's number or name
    #[arg(long = "tile", value_name = "KEY=VALUE", value_parser = tile)]
    pub tiles: Vec<(String, Meaning)>,
}

#[derive(Args)]
pub(super) struct OverwriteFlag {
    /// Write OUT even if it is an input, a Tiled map or an LDtk project that would lose something
    #[arg(long)]
    pub overwrite: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 86400")
}

fn tile(text: &str) -> Result<(String, Meaning), String> {
    let (key, value) =
        text.rsplit_once('=').ok_or("write it like 7=-5, Water=X or 12=decoration")?;
    Ok((key.trim().into(), value.parse()?))
}

#[derive(Args)]
pub(super) struct StyleFlag {
    /// Print JSON, one line for each result
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Json,
}

impl From<StyleFlag> for Style {
    fn from(flag: StyleFlag) -> Self {
        if flag.json { Self::Json } else { Self::Plain }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum PictureView {
    Required,
    Values,
    Survival,
    Margin,
}

impl From<PictureView> for View {
    fn from(view: PictureView) -> Self {
        match view {
            PictureView::Required => Self::Required,
            PictureView::Values => Self::Values,
            PictureView::Survival => Self::Survival,
            PictureView::Margin => Self::Margin,
        }
    }
}

fn hp(text: &str) -> Result<Hp, Invalid> {
    Hp::new(text.parse().map_err(|_| Invalid::Hp)?)
}

fn max_hp(text: &str) -> Result<Hp, &'static str> {
    hp(text).map_err(|_| "a maximum HP is a whole number from 1 to 2,147,483,647")
}

fn value(text: &str) -> Result<Cell, String> {
    let cell = parse_typed(text)?;
    if cell.is_wall() { Err("walls come from --walls".into()) } else { Ok(cell) }
}

fn route(text: &str) -> Result<RouteChoice, String> {
    let direction = |(index, letter): (usize, char)| {
        Direction::of_letter(letter)
            .ok_or(format!("move {} is {letter:?}; expected R and D, or the word keep", index + 1))
    };
    if text.eq_ignore_ascii_case("keep") {
        return Ok(RouteChoice::Keep);
    }
    text.chars().enumerate().map(direction).collect::<Result<_, _>>().map(RouteChoice::Follow)
}

fn size(text: &str) -> Result<Size, String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) =
        sides.ok_or("expected rows and columns, such as 8x12, each from 1 to 8,192")?;
    Size::new(rows, columns).map_err(|cause| cause.to_string())
}
