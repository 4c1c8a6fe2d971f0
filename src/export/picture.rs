//! A dungeon in one of its views, as SVG.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::dungeon::{Contents, Dungeon, Hp};
use crate::format::png;
use crate::progress::Progress;
use crate::render::{
    Diagram, Layer, MarginLayer, Palette, PlainLayer, RequiredLayer, Scale, SurvivalLayer,
    ValuesLayer, View, WithIcons,
};
use crate::solver::{Margins, Survival, Table};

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

pub(super) fn svg(Dungeon { grid, details }: &Dungeon, look: Look) -> io::Result<String> {
    let table = Table::new(grid);
    let palette = &Palette::DARK;
    let minimum = table.min_hp();
    let mut subtitle = match (details.puzzle, minimum) {
        (true, _) => format!(
            "Start with {} HP. Move right or down to the end, and never fall to 0.",
            details.start_hp.or(minimum).unwrap_or(Hp::MIN)
        ),
        (false, Some(hp)) => format!("Minimum starting HP: {hp}"),
        (false, None) => "No route".into(),
    };
    // With no route, the picture shows how far the walls let him get.
    let hp = look.hp.or(minimum).unwrap_or(Hp::MAX);
    if look.view.has_starting_hp() && look.hp.or(minimum).is_some() {
        subtitle = format!("Starting with {hp} HP");
    }
    let (survival, margins);
    let layer: Box<dyn Layer> = match look.view {
        View::Required => Box::new(RequiredLayer::new(grid, &table, palette, look.scale)),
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
    let layer = &WithIcons { layer, kinds: &details.kinds };
    let route = if look.shows_route { table.route() } else { None };
    Diagram { layer, route: route.as_ref(), palette, title: &details.title, subtitles: &[subtitle] }
        .svg(|image| {
            let mut bytes = Vec::new();
            png::write(image, None, &mut bytes, &Progress::default())?;
            Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(bytes)))
        })
}
