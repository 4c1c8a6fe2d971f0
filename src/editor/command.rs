//! The one list of commands. The menus, the keys, the search and the shortcut sheet come from it.

use super::{Adjustment, ModeKind, Tool, Zoom};
use crate::built_in;
use crate::dungeon::Axis;
use crate::format::Format;
use crate::format::snippet::Language;
use crate::lesson::Method;
use crate::render::View;
use crate::storage::settings::{Settings, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    NewFromClipboard,
    Open,
    Example(usize),
    Gallery,
    Recover,
    Save,
    SaveAs,
    Export(Format),
    ExportPuzzle,
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    CopyDungeon(Language),
    CopyTable(Language),
    SelectAll,
    EditCell,
    ToggleWall,
    Clear,
    FillSelection,
    Adjust(Adjustment),
    Flip(Axis),
    Transpose,
    Crop,

    Tool(Tool),
    UseTool,
    BrushSmaller,
    BrushLarger,

    Resize,
    Insert(Axis, Side),
    Remove(Axis),
    Tune,
    Generate,
    Playtest,

    Mode(ModeKind),
    View(View),
    ToggleRoute,
    ToggleLogScale,
    Zoom(Zoom),
    Theme(Theme),
    InterfaceScale(u16),
    SwitchFocus,

    Method(Method),
    FirstStep,
    StepBack,
    PlayPause,
    StepForward,
    LastStep,
    ToggleQuiz,
    CheckPasted,
    CheckFile,
    CloseCheck,

    MoveBack,
    Restart,
    Hint,
    ShowFatalMove,
    GiveUp,
    NextPuzzle,
    EndPlaytest,

    Search,
    Shortcuts,
    About,
}

impl Command {
    pub const THEMES: [Self; 3] =
        [Self::Theme(Theme::System), Self::Theme(Theme::Light), Self::Theme(Theme::Dark)];

    pub fn exports() -> impl Iterator<Item = Self> {
        Format::all().filter(|&format| format != Format::Json).map(Self::Export)
    }

    pub fn examples() -> impl Iterator<Item = Self> {
        (0..built_in::EXAMPLES.len()).map(Self::Example)
    }

    /// What can be done to the rows, or to the columns, of the selection.
    pub fn for_lines(axis: Axis) -> [Self; 3] {
        [Self::Insert(axis, Side::Before), Self::Insert(axis, Side::After), Self::Remove(axis)]
    }

    /// Every command, under the name of its group.
    pub fn groups() -> [(&'static str, Vec<Self>); 8] {
        use Command as C;
        let file = [
            C::New,
            C::NewFromClipboard,
            C::Open,
            C::Save,
            C::SaveAs,
            C::ExportPuzzle,
            C::Gallery,
            C::Recover,
            C::Quit,
        ];
        let edit = [
            C::Undo,
            C::Redo,
            C::Cut,
            C::Copy,
            C::Paste,
            C::SelectAll,
            C::EditCell,
            C::ToggleWall,
            C::Clear,
        ];
        let reshape = [
            C::FillSelection,
            C::Adjust(Adjustment::Add),
            C::Adjust(Adjustment::Percent),
            C::Flip(Axis::Columns),
            C::Flip(Axis::Rows),
            C::Transpose,
            C::Crop,
        ];
        let view = [
            C::ToggleRoute,
            C::ToggleLogScale,
            C::Zoom(Zoom::In),
            C::Zoom(Zoom::Out),
            C::Zoom(Zoom::Fit),
            C::SwitchFocus,
        ];
        let stepper = [
            C::FirstStep,
            C::StepBack,
            C::PlayPause,
            C::StepForward,
            C::LastStep,
            C::ToggleQuiz,
            C::CheckPasted,
            C::CheckFile,
            C::CloseCheck,
        ];
        [
            ("File", file.into_iter().chain(C::exports()).chain(C::examples()).collect()),
            (
                "Edit",
                [
                    &edit[..],
                    &reshape,
                    &Language::ALL.map(C::CopyDungeon),
                    &Language::ALL.map(C::CopyTable),
                ]
                .concat(),
            ),
            (
                "Tools",
                [&Tool::ALL.map(C::Tool)[..], &[C::UseTool, C::BrushSmaller, C::BrushLarger]]
                    .concat(),
            ),
            (
                "Dungeon",
                [
                    &[C::Resize, C::Tune, C::Generate, C::Playtest][..],
                    &C::for_lines(Axis::Rows),
                    &C::for_lines(Axis::Columns),
                ]
                .concat(),
            ),
            (
                "View",
                [
                    &ModeKind::ALL.map(C::Mode)[..],
                    &View::ALL.map(C::View),
                    &view,
                    &C::THEMES,
                    &Settings::INTERFACE_PERCENTS.map(C::InterfaceScale),
                ]
                .concat(),
            ),
            ("Inspect", [&stepper[..], &Method::ALL.map(C::Method)].concat()),
            (
                "Play",
                vec![
                    C::MoveBack,
                    C::Restart,
                    C::Hint,
                    C::ShowFatalMove,
                    C::GiveUp,
                    C::NextPuzzle,
                    C::EndPlaytest,
                ],
            ),
            ("Help", vec![C::Search, C::Shortcuts, C::About]),
        ]
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::groups().into_iter().flat_map(|(_, commands)| commands)
    }

    /// The name in a menu or on a button, where its neighbours give the context.
    pub fn label(self) -> String {
        String::from(match self {
            Self::New => "New…",
            Self::NewFromClipboard => "New from Clipboard",
            Self::Open => "Open…",
            Self::Example(index) => return built_in::EXAMPLES[index].dungeon().details.title,
            Self::Gallery => "Puzzle Gallery…",
            Self::Recover => "Recover Unsaved Work…",
            Self::Save => "Save",
            Self::SaveAs => "Save As…",
            Self::Export(format) => return format!("{}…", format.name()),
            Self::ExportPuzzle => "Export as Puzzle…",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::CopyDungeon(language) | Self::CopyTable(language) => language.name(),
            Self::SelectAll => "Select All",
            Self::EditCell => "Edit Cell",
            Self::ToggleWall => "Toggle Wall",
            Self::Clear => "Clear to 0",
            Self::FillSelection => "Fill with Brush Value",
            Self::Adjust(Adjustment::Add) => "Add a Number…",
            Self::Adjust(Adjustment::Percent) => "Scale by a Percentage…",
            Self::Flip(Axis::Columns) => "Flip Left to Right",
            Self::Flip(Axis::Rows) => "Flip Top to Bottom",
            Self::Transpose => "Transpose",
            Self::Crop => "Crop to Selection",
            Self::Tool(tool) => tool.name(),
            Self::UseTool => "Use Tool at Cursor",
            Self::BrushSmaller => "Smaller Brush",
            Self::BrushLarger => "Larger Brush",
            Self::Resize => "Resize…",
            Self::Insert(Axis::Rows, Side::Before) => "Insert Row Above",
            Self::Insert(Axis::Rows, Side::After) => "Insert Row Below",
            Self::Insert(Axis::Columns, Side::Before) => "Insert Column Left",
            Self::Insert(Axis::Columns, Side::After) => "Insert Column Right",
            Self::Remove(Axis::Rows) => "Delete Row",
            Self::Remove(Axis::Columns) => "Delete Column",
            Self::Tune => "Tune to…",
            Self::Generate => "Generate…",
            Self::Playtest => "Playtest",
            Self::Mode(mode) => mode.name(),
            Self::View(view) => view.name(),
            Self::ToggleRoute => "Route",
            Self::ToggleLogScale => "Log scale",
            Self::Zoom(Zoom::In) => "Zoom In",
            Self::Zoom(Zoom::Out) => "Zoom Out",
            Self::Zoom(Zoom::Fit) => "Fit to Window",
            Self::Theme(Theme::System) => "Follow the System",
            Self::Theme(Theme::Light) => "Light",
            Self::Theme(Theme::Dark) => "Dark",
            Self::InterfaceScale(percent) => return format!("{percent}%"),
            Self::SwitchFocus => "Switch Canvas and Panels",
            Self::Method(method) => method.name(),
            Self::FirstStep => "First Step",
            Self::StepBack => "Previous Step",
            Self::PlayPause => "Play or Pause",
            Self::StepForward => "Next Step",
            Self::LastStep => "Last Step",
            Self::ToggleQuiz => "Quiz Me",
            Self::CheckPasted => "Paste Table",
            Self::CheckFile => "Open Table…",
            Self::CloseCheck => "Back to the Lesson",
            Self::MoveBack => "Step Back",
            Self::Restart => "Restart",
            Self::Hint => "Hint",
            Self::ShowFatalMove => "Show Where It Went Wrong",
            Self::GiveUp => "Give Up",
            Self::NextPuzzle => "Next Puzzle",
            Self::EndPlaytest => "Back to Design",
            Self::Search => "Search Commands…",
            Self::Shortcuts => "Keyboard Shortcuts",
            Self::About => "About Dungeon Lab",
        })
    }

    /// The name where it stands alone.
    pub fn search_name(self) -> String {
        let context = match self {
            Self::Example(_) => "Example: ",
            Self::Export(_) => "Export: ",
            Self::CopyDungeon(_) => "Copy Dungeon As ",
            Self::CopyTable(_) => "Copy Required HP As ",
            Self::Tool(_) => "Tool: ",
            Self::Mode(_) => "Mode: ",
            Self::View(_) | Self::ToggleRoute | Self::ToggleLogScale => "View: ",
            Self::Theme(_) => "Theme: ",
            Self::InterfaceScale(_) => "Interface Scale: ",
            Self::Method(_) => "Method: ",
            Self::CheckPasted | Self::CheckFile => "Check My Table: ",
            _ => "",
        };
        format!("{context}{}", self.label())
    }
}
