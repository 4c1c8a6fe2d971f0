//! The layer that the editor's mode and view call for.

use std::ops::RangeInclusive;

use crate::dungeon::{Hp, Pos};
use crate::editor::{Mode, Revision, Workspace};
use crate::lesson::Method;
use crate::render::{
    Layer, LessonLayer, Palette, PlainLayer, PlayLayer, ReportLayer, RequiredLayer, Scale,
    SurvivalLayer, ValuesLayer, View,
};

/// All that a layer's colours depend on, besides each cell's own value and entry. While it stays
/// the same, only the cells that have changed need new colours.
#[derive(Clone, PartialEq, Eq)]
enum Coloring {
    Required(Scale, Option<RangeInclusive<i32>>),
    Values(Scale, i32),
    Survival(Revision, Hp),
    Plain,
    Lesson { revision: Revision, method: Method, taken: u64, asked: Option<Pos> },
    Report(Revision),
    Play,
}

#[derive(Clone, PartialEq, Eq)]
pub struct LayerKey(Coloring, Palette);

pub struct ShownLayer<'a> {
    pub layer: Box<dyn Layer + 'a>,
    pub key: LayerKey,
}

impl<'a> ShownLayer<'a> {
    pub fn of(workspace: &'a Workspace, palette: &'a Palette) -> Self {
        let (grid, table, revision) = (
            workspace.grid(),
            workspace.level().document.table(),
            workspace.level().document.revision(),
        );
        let scale = workspace.settings.scale;
        let (layer, coloring): (Box<dyn Layer>, _) =
            match (&workspace.level().mode, workspace.level().view) {
                (Mode::Play(_), _) => (Box::new(PlayLayer { grid, palette }), Coloring::Play),
                (Mode::Inspect(lesson), _) if let Some(report) = &lesson.report => (
                    Box::new(ReportLayer { grid, table, report, palette }),
                    Coloring::Report(lesson.checked_at),
                ),
                (Mode::Inspect(lesson), _) => {
                    let (stepper, asked) =
                        (&lesson.stepper, lesson.question().map(|step| step.pos));
                    let coloring = Coloring::Lesson {
                        revision,
                        method: stepper.method(),
                        taken: stepper.taken(),
                        asked,
                    };
                    (Box::new(LessonLayer::new(grid, stepper, palette, asked)), coloring)
                }
                (Mode::Design, View::Required) => (
                    Box::new(RequiredLayer::new(grid, table, palette, scale)),
                    Coloring::Required(scale, table.finite_range()),
                ),
                (Mode::Design, View::Values) => (
                    Box::new(ValuesLayer::new(grid, palette, scale)),
                    Coloring::Values(scale, grid.extent()),
                ),
                (Mode::Design, View::Survival)
                    if let Some((survival, _)) = workspace.level().answers.survival.ready() =>
                {
                    (
                        Box::new(SurvivalLayer { grid, survival, palette }),
                        Coloring::Survival(revision, workspace.level().survival_start()),
                    )
                }
                (Mode::Design, View::Survival | View::None) => {
                    (Box::new(PlainLayer { grid, palette }), Coloring::Plain)
                }
            };
        Self { layer, key: LayerKey(coloring, *palette) }
    }
}
