//! How cells look, apart from any window: colours, labels, pixels and pictures.

pub mod art;
mod changes;
mod color;
mod diagram;
mod kinds;
mod layer;
mod lesson;
mod margin;
mod modes;
mod raster;
mod results;
mod slide;
mod svg;
mod thumbnail;
mod tile_sheet;
mod views;
mod waste;

pub use changes::ChangesLayer;
pub use color::{Palette, Ramp, Rgb, Scale, Spread};
pub use diagram::Diagram;
pub use kinds::WithIcons;
pub use layer::{Face, Layer, Legend, Pattern};
pub use lesson::{FigureLayer, LessonLayer};
pub use margin::MarginLayer;
pub use modes::{PlayLayer, ReportLayer};
pub use raster::Sampling;
pub use results::ResultsLayer;
pub use slide::{SIZE as SLIDE_SIZE, Slide, StepSlide};
pub use svg::{FONT_FAMILY, css, rasterise};
pub use tile_sheet::draw_tiles;
pub use views::{PlainLayer, RequiredLayer, SurvivalLayer, ValuesLayer, View};
pub use waste::WithWaste;

/// Inter, with a variable weight. The window and the exported pictures share it. It is a `static`,
/// since each code generation unit that used a `const` would get its own copy of 0.9 MB.
pub static FONT: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
