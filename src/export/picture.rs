//! A dungeon in one of its views, as SVG.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::dungeon::{Contents, Details, Dungeon, Hp};
use crate::format::png;
use crate::progress::Progress;
use crate::render::{
    Diagram, Layer, MarginLayer, Palette, PlainLayer, RequiredLayer, Scale, SurvivalLayer,
    ValuesLayer, View, WithIcons, WithWaste,
};
use crate::solver::{Bottleneck, Margins, Survival, Table, Verdict};

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub view: View,
    pub scale: Scale,
    pub shows_route: bool,
    /// The starting HP of the Survival and Margin views. Without it, they use the minimum.
    pub hp: Option<Hp>,
}

impl Look {
    /// The default look, which gives nothing away in a puzzle.
    pub fn usual_for(contents: &Contents) -> Self {
        let is_puzzle = contents.is_puzzle();
        let view = if is_puzzle { View::Values } else { View::Required };
        Self { view, scale: Scale::Linear, shows_route: !is_puzzle, hp: None }
    }
}

/// The line under the title: the puzzle's task, the starting HP that is shown, or the answer.
fn subtitle(details: &Details, table: &Table, look: Look) -> String {
    let minimum = table.min_hp();
    let rules = table.rules();
    if look.view.has_starting_hp()
        && let Some(hp) = look.hp.or(minimum)
    {
        return format!("Starting with {} HP", rules.start(hp));
    }
    if details.puzzle {
        let hp = rules.start(details.start_hp.or(minimum).unwrap_or(Hp::MIN));
        return format!("Start with {hp} HP. Move right or down to the end, and never fall to 0.");
    }
    minimum.map_or("No route".into(), |hp| format!("Minimum starting HP: {hp}"))
}

/// The line on the maximum HP, if there is one. `verdict` is that of the route that is drawn.
fn maximum_line(dungeon: &Dungeon, table: &Table, verdict: Option<&Verdict>) -> Option<String> {
    let max_hp = table.max_hp()?;
    let more = if let Some(waste) = verdict.and_then(Verdict::waste_sentence) {
        format!(", so {waste}")
    } else if dungeon.details.puzzle {
        ". Healing above it is wasted.".into()
    } else if table.min_hp().is_none()
        && let Ok(Some(bottleneck)) = Bottleneck::find(&dungeon.grid, &Progress::default())
    {
        format!(", and {} would open a route", bottleneck.least_max_hp)
    } else {
        String::new()
    };
    Some(format!("The maximum is {max_hp} HP{more}"))
}

pub(super) fn svg(dungeon: &Dungeon, look: Look) -> io::Result<String> {
    let Dungeon { grid, details } = dungeon;
    let table = Table::of(dungeon);
    let palette = &Palette::DARK;
    // With no route, the picture shows how far the most HP gets him.
    let hp = look.hp.or(table.min_hp()).unwrap_or(Hp::MAX);
    let start = look.view.has_starting_hp().then_some(hp);
    let verdict = if look.shows_route { Verdict::new(grid, &table, start) } else { None };
    let mut subtitles = vec![subtitle(details, &table, look)];
    subtitles.extend(maximum_line(dungeon, &table, verdict.as_ref()));

    let (classic, survival, margins);
    let layer: Box<dyn Layer> = match look.view {
        View::Required => {
            classic = details.max_hp.map(|_| Table::new(grid));
            let layer = RequiredLayer::new(grid, &table, palette, look.scale);
            Box::new(layer.with_classic(classic.as_ref()))
        }
        View::Values => Box::new(ValuesLayer::new(grid, palette, look.scale)),
        View::None => Box::new(PlainLayer { grid, palette }),
        View::Survival => {
            survival = Survival::new(grid, &table, hp);
            Box::new(SurvivalLayer { grid, survival: &survival, palette })
        }
        View::Margin => {
            margins = Margins::new(grid, &table, hp);
            Box::new(MarginLayer::new(grid, &margins, margins.range, palette, look.scale))
        }
    };
    let layer = WithWaste::wrap(layer, look.view, verdict.as_ref(), palette);
    let layer = &WithIcons { layer, kinds: &details.kinds };
    let route = if look.shows_route { table.route() } else { None };
    let wasted = WithWaste::marked(look.view, verdict.as_ref());
    Diagram {
        layer,
        route: route.as_ref(),
        wasted,
        palette,
        title: &details.title,
        subtitles: &subtitles,
    }
    .svg(|image| {
        let mut bytes = Vec::new();
        png::write(image, None, &mut bytes, &Progress::default())?;
        Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)))
    })
}
