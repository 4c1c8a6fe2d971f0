//! The layer that the editor's mode and view call for.

use std::ops::RangeInclusive;

use super::trace::TraceLayer;
use crate::dungeon::{Pos, Region};
use crate::editor::{Mode, Revision, ViewKey, Workspace};
use crate::lesson::{Family, Method};
use crate::render::{
    Layer, LessonLayer, MarginLayer, Palette, PlainLayer, PlayLayer, ReportLayer, RequiredLayer,
    ResultsLayer, Scale, SurvivalLayer, ValuesLayer, View, WithIcons, WithWaste,
};

/// All that a layer's colours depend on, besides each cell's own value and entry. While it stays
/// the same, only the cells that have changed need new colours.
#[derive(Clone, PartialEq, Eq)]
enum Coloring {
    /// Under a maximum HP, with a hash of which cells are walled in.
    Required(Scale, Option<RangeInclusive<i32>>, Option<u64>),
    /// The table with no maximum HP, as Inspect shows it.
    Classic(Revision, Scale, Option<RangeInclusive<i32>>),
    Values(Scale, i32),
    Survival(ViewKey),
    Margin(ViewKey, Scale, [i32; 2]),
    Plain,
    Lesson {
        revision: Revision,
        method: Method,
        taken: u64,
        asked: Option<Pos>,
        scale: Scale,
        range: RangeInclusive<i32>,
    },
    Report(Revision),
    /// With the id of the replay, and the steps that it has taken.
    Trace(Revision, usize),
    /// With the index of the level.
    Results(Option<Revision>, usize),
    Play,
}

#[derive(Clone, PartialEq, Eq)]
pub struct LayerKey(Coloring, Palette);

pub struct ShownLayer<'a> {
    pub layer: Box<dyn Layer + 'a>,
    pub key: LayerKey,
}

/// The range of the numbers in `region`. It is exact while cells are large enough to show them, and
/// beyond that comes from an even sample.
fn sampled_range(
    region: Region,
    number: &dyn Fn(Pos) -> Option<i32>,
) -> Option<RangeInclusive<i32>> {
    const MOST_A_SIDE: usize = 256;
    let sample =
        |lines: std::ops::Range<usize>| lines.clone().step_by(lines.len().div_ceil(MOST_A_SIDE));
    let cells = sample(region.rows())
        .flat_map(|row| sample(region.columns()).map(move |column| Pos::new(row, column)));
    let ends = cells.filter_map(number).map(|number| (number, number));
    ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(low, high)| low..=high)
}

impl<'a> ShownLayer<'a> {
    pub fn of(workspace: &'a Workspace, palette: &'a Palette, visible: Region) -> Self {
        let (grid, table, revision) = (
            workspace.grid(),
            workspace.level().shown_table(),
            workspace.level().document().revision(),
        );
        let scale = workspace.settings().scale;
        let in_view = |number: &dyn Fn(Pos) -> Option<i32>| {
            if workspace.settings().scales_to_view { sampled_range(visible, number) } else { None }
        };
        let (layer, coloring): (Box<dyn Layer>, _) =
            match (workspace.level().mode(), workspace.level().display().view) {
                (Mode::Play(_), _) => (Box::new(PlayLayer::new(grid, palette)), Coloring::Play),
                (Mode::Inspect(_), _)
                    if let Some(replay) = workspace.replay()
                        && let Some(layer) = TraceLayer::of(replay, grid, palette) =>
                {
                    (Box::new(layer), Coloring::Trace(replay.id(), replay.taken()))
                }
                (Mode::Inspect(_), _) if workspace.own_code().is_some() => {
                    (Box::new(PlainLayer { grid, palette }), Coloring::Plain)
                }
                (Mode::Inspect(lesson), _) if let Some((report, id)) = lesson.check() => {
                    (Box::new(ReportLayer { grid, table, report, palette }), Coloring::Report(*id))
                }
                (Mode::Inspect(_), _) if workspace.is_asking_why() => {
                    let range =
                        in_view(&|pos| table.required(pos).finite()).or(table.finite_range());
                    let layer = RequiredLayer::spanning(range.clone(), grid, table, palette, scale);
                    (Box::new(layer), Coloring::Classic(revision, scale, range))
                }
                (Mode::Inspect(lesson), _) => {
                    let (stepper, asked) =
                        (lesson.stepper(), lesson.question().map(|step| step.pos));
                    let (method, taken) = (stepper.method(), stepper.taken());
                    let outcome = lesson.outcome(method).and_then(Result::ok);
                    let range = in_view(&|pos| stepper.mark(pos)?.magnitude());
                    let range = range.unwrap_or_else(|| method.range(table, outcome));
                    // The visits of a search grow exponentially.
                    let counts_visits =
                        method.family() == Family::EveryRoute || method == Method::Recursive;
                    let scale = if counts_visits { Scale::Log } else { scale };
                    let layer =
                        LessonLayer::new(stepper, scale, range.clone(), palette).asking_for(asked);
                    (
                        Box::new(layer),
                        Coloring::Lesson { revision, method, taken, asked, scale, range },
                    )
                }
                (Mode::Design(_), _) if let Some(tally) = workspace.shown_results() => {
                    let coloring = Coloring::Results(
                        workspace.playtests().shown_revision(),
                        workspace.file().level_index(),
                    );
                    (Box::new(ResultsLayer::new(grid, tally, palette)), coloring)
                }
                (Mode::Design(design), View::Required) => {
                    let range =
                        in_view(&|pos| table.required(pos).finite()).or(table.finite_range());
                    let layer = RequiredLayer::spanning(range.clone(), grid, table, palette, scale);
                    let classic = design.analysis().classic(grid.size());
                    let layer = layer.with_classic(classic.map(|(_, it)| &it.table));
                    (
                        Box::new(layer),
                        Coloring::Required(scale, range, classic.map(|(_, it)| it.walled_in)),
                    )
                }
                (Mode::Design(_), View::Values) => {
                    let extent = in_view(&|pos| grid.value(pos).map(i32::abs));
                    let extent = extent.map_or_else(|| grid.extent(), |range| *range.end());
                    (
                        Box::new(ValuesLayer::spanning(extent, grid, palette, scale)),
                        Coloring::Values(scale, extent),
                    )
                }
                (Mode::Design(design), View::Margin)
                    if let Some((key, margins)) = design.analysis().margins(grid.size()) =>
                {
                    let range = in_view(&|pos| margins.at(pos));
                    let range =
                        range.map_or(margins.range, |it| [0.min(*it.start()), 0.max(*it.end())]);
                    let coloring = Coloring::Margin(*key, scale, range);
                    (Box::new(MarginLayer::new(grid, margins, range, palette, scale)), coloring)
                }
                (Mode::Design(design), View::Survival)
                    if let Some((key, survival)) = design.analysis().survival(grid.size()) =>
                {
                    (Box::new(SurvivalLayer { grid, survival, palette }), Coloring::Survival(*key))
                }
                (Mode::Design(_), View::Survival | View::Margin | View::None) => {
                    (Box::new(PlainLayer { grid, palette }), Coloring::Plain)
                }
            };
        let level = workspace.level();
        let shows_route = level.design().is_some() && workspace.shows_route();
        let verdict = if shows_route { level.shown_verdict() } else { None };
        let layer = WithWaste::wrap(layer, level.display().view, verdict, palette);
        let layer = Box::new(WithIcons { layer, kinds: workspace.file().kinds() });
        Self { layer, key: LayerKey(coloring, *palette) }
    }
}
