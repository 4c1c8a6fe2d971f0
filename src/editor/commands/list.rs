//! Every command, in the order of the menus.

use super::MenuPlace::{Divided, DividedUnder, Item, Under};
use super::declare::commands;
use super::{Input, MenuPlace, Scope};
use crate::authoring::RouteChoice;
use crate::built_in::EXAMPLES;
use crate::dungeon::{Anchor, Axis, Grid, Size, Turn};
use crate::editor::Difficulty;
use crate::editor::file::Way;
use crate::editor::workspace::Write;
use crate::editor::{
    Adjustment, Closing, Dialog, Game, Lesson, Level, LineEdit, ModeKind, OpenFile, Opening, Pick,
    Tool, WindowRequest, Workspace, Zoom,
};
use crate::format::Format;
use crate::format::snippet::Language;
use crate::lesson::{Method, listing};
use crate::play::RunState;
use crate::render::{Scale, View};
use crate::storage::settings::{Settings, Theme};

commands! { |w|
    File {
        New { label: "New…", keys: &["Ctrl+N"], menu: Item, run: w.ask(Dialog::New(Size::clamped(8, 12))) }
        NewFromClipboard { label: "New from Clipboard", menu: Item, run: w.request(WindowRequest::PasteAsNew) }
        Open { label: "Open…", keys: &["Ctrl+O"], menu: Item, run: w.pick(Pick::Open) }
        Example(index: usize) in 0..EXAMPLES.len() => {
            label: EXAMPLES[index].title(), context: "Example: ", menu: Under("Examples"),
            run: w.open(Opening::BuiltIn(&EXAMPLES[index])),
        }
        Gallery { label: "Puzzle Gallery…", menu: Item, run: w.ask(Dialog::Gallery) }
        Recover {
            label: "Recover Unsaved Work…", menu: Item,
            run: if !w.offer_recovery() { w.inform("There is no unsaved work to recover") },
        }
        NewPuzzle(difficulty: Difficulty) in Difficulty::ALL => {
            label: difficulty.name(), context: "New Puzzle: ", menu: Under("New Puzzle"),
            run: w.new_puzzle(difficulty),
        }
        Save { label: "Save", keys: &["Ctrl+S"], menu: Divided, run: w.save(w.file().id) }
        SaveAs {
            label: "Save As…", keys: &["Ctrl+Shift+S"], menu: Item,
            run: w.pick(Pick::Write(Write::Save(w.file().id))),
        }
        Export(format: Format) in Format::all().filter(|&format| format != Format::Json) => {
            label: format!("{}…", format.name()), context: "Export: ", menu: Under("Export"),
            scope: DesignAndInspect, run: w.export(format),
        }
        ExportPuzzle {
            label: "Export as Puzzle…", keys: &["Ctrl+E"], menu: Item, scope: DesignAndInspect,
            run: w.ask(Dialog::export_puzzle(w.file())),
        }
        TileValues {
            label: "Tile Values…", menu: Item, scope: DesignAndInspect, when: w.can_change_tiles(),
            run: w.change_tiles(),
        }
        CloseTab { label: "Close Tab", keys: &["Ctrl+W"], menu: Divided, run: w.close(Closing::Tab(w.file().id)) }
        CloseOtherTabs {
            label: "Close Other Tabs", menu: Item, when: w.tabs.files().len() > 1,
            run: w.close(Closing::OtherTabs(w.file().id)),
        }
        Quit { label: "Quit", keys: &["Ctrl+Q"], menu: Item, run: w.close(Closing::Window) }
    }
    Edit {
        Undo { label: "Undo", keys: &["Ctrl+Z"], menu: Item, when: w.can_undo(), input: LeftOpen, run: w.undo() }
        Redo {
            label: "Redo", keys: &["Ctrl+Shift+Z", "Ctrl+Y"], menu: Item, scope: DesignAndInspect,
            when: w.file().history().redo_label().is_some(), run: w.travel(Way::Redo),
        }
        Cut { label: "Cut", keys: &["Ctrl+X"], menu: Divided, scope: Design, input: BlockKept, run: w.cut() }
        Copy {
            label: "Copy", keys: &["Ctrl+C"], menu: Item, scope: DesignAndInspect, input: BlockKept,
            run: w.do_on_level(Level::copy),
        }
        Paste {
            label: "Paste", keys: &["Ctrl+V"], menu: Item,
            run: w.request(WindowRequest::Paste),
        }
        CopyDungeon(language: Language) in Language::ALL => {
            label: language.name(), context: "Copy Dungeon As ", menu: Under("Copy Dungeon As"),
            scope: DesignAndInspect, run: w.do_on_level(|level| level.copy_dungeon(language)),
        }
        CopyTable(language: Language) in Language::ALL => {
            label: language.name(), context: "Copy Required HP As ", menu: Under("Copy Required HP As"),
            scope: DesignAndInspect, run: w.do_on_level(|level| level.copy_table(language)),
        }
        SelectAll {
            label: "Select All", keys: &["Ctrl+A"], menu: Divided, scope: Design,
            run: w.with_level(|level| level.selection = Some(level.grid().size().region())),
        }
        GoTo {
            label: "Go to Cell…", keys: &["Ctrl+L"], menu: Item, scope: DesignAndInspect,
            run: w.ask(Dialog::GoTo(w.level().cursor)),
        }
        EditCell {
            label: "Edit Cell", keys: &["F2"], menu: Item, scope: DesignAndInspect,
            when: !w.level().is_quizzing(), run: w.with_level(Level::edit_cell),
        }
        ToggleWall {
            label: "Toggle Wall", keys: &["X"], menu: Item, scope: DesignAndInspect,
            run: w.do_on_level(Level::toggle_wall),
        }
        Clear {
            label: "Clear to 0", keys: &["Delete", "Backspace"], menu: Item, scope: DesignAndInspect,
            input: BlockKept, run: w.do_on_level(|level| level.clear("Clear")),
        }
        FillSelection {
            label: "Fill with Brush Value", menu: Item, scope: Design,
            run: w.fill_selection(),
        }
        MakeStamp {
            label: "Make Stamp", keys: &["Ctrl+B"], menu: Item, scope: Design,
            when: w.level().selection.is_some(), run: w.make_stamp(),
        }
        Add { label: "Add a Number…", menu: Divided, scope: Design, run: w.ask(Dialog::Adjust(Adjustment::Add, -1)) }
        Scale {
            label: "Scale by a Percentage…", menu: Item, scope: Design,
            run: w.ask(Dialog::Adjust(Adjustment::Percent, 150)),
        }
        ReplaceValue {
            label: "Replace Value…", keys: &["Ctrl+H"], menu: Item, scope: Design, run: w.ask_to_replace(),
        }
        NameValue {
            label: "Name a Value…", context: "New Kind: ", menu: Item, scope: Design,
            run: w.ask_for_new_kind(),
        }
        Flip(axis: Axis) in [Axis::Columns, Axis::Rows] => {
            label: if axis == Axis::Rows { "Flip Top to Bottom" } else { "Flip Left to Right" },
            menu: Item, scope: Design, input: BlockKept,
            run: w.do_on_level(|level| level.rearrange("Flip", move |cells| cells.flipped(axis))),
        }
        Rotate(turn: Turn) in [Turn::Clockwise, Turn::Anticlockwise] => {
            label: if turn == Turn::Clockwise { "Rotate Clockwise" } else { "Rotate Anticlockwise" },
            keys: if turn == Turn::Clockwise { &["Z"] } else { &["Shift+Z"] },
            menu: Item, scope: Design, input: BlockKept,
            run: w.do_on_level(|level| level.rearrange("Rotate", move |cells| cells.rotated(turn))),
        }
        Transpose {
            label: "Transpose", menu: Item, scope: Design, input: BlockKept,
            run: w.do_on_level(|level| level.rearrange("Transpose", Grid::transposed)),
        }
        Crop {
            label: "Crop to Selection", menu: Item, scope: Design, when: w.level().selection.is_some(),
            run: w.do_on_level(Level::crop),
        }
    }
    Tools {
        Tool(tool: Tool) in Tool::ALL => {
            label: tool.name(), context: "Tool: ", keys: tool.keys(), scope: Design,
            on: tool == w.tools.tool, input: BlockKept, run: w.tools.tool = tool,
        }
        UseTool {
            label: "Use Tool at Cursor", keys: &["Enter"], scope: Design, input: LeftOpen,
            run: w.with_tools(Level::use_tool_at_cursor),
        }
        ToggleScatter {
            label: "Scatter", context: "Brush: ", keys: &["C"], scope: Design, on: w.tools.scatter.is_on,
            run: w.tools.scatter.is_on ^= true,
        }
        ForgetStamp {
            label: "Forget Stamp", scope: Design, when: w.tools.current_stamp().is_some(), run: w.forget_stamp(),
        }
        BrushSmaller { label: "Smaller Brush", keys: &["["], scope: Design, input: LeftOpen, run: w.tools.shrink() }
        BrushLarger { label: "Larger Brush", keys: &["]"], scope: Design, input: LeftOpen, run: w.tools.grow() }
    }
    View {
        Mode(mode: ModeKind) in ModeKind::ALL => {
            label: mode.name(), context: "Mode: ",
            keys: match mode {
                ModeKind::Design => &["Ctrl+1"],
                ModeKind::Inspect => &["Ctrl+2"],
                ModeKind::Play => &["Ctrl+3"],
            },
            on: mode == w.level().mode_kind(), run: w.switch_mode(mode),
        }
        View(view: View) in View::ALL => {
            label: view.name(), context: "View: ", menu: Item, scope: Design, on: view == w.level().view,
            input: BlockKept,
            run: {
                w.with_level(|level| level.view = view);
                w.change_settings(|settings| settings.view = view);
            },
        }
        ToggleRoute {
            label: "Route", context: "View: ", menu: Divided, scope: Design, on: w.settings.shows_route,
            run: w.change_settings(|settings| settings.shows_route ^= true),
        }
        ToggleRunnerUp {
            label: "Runner-up", context: "View: ", menu: Item, scope: Design, on: w.settings.shows_runner_up,
            input: BlockKept, run: w.change_settings(|settings| settings.shows_runner_up ^= true),
        }
        ToggleGreedy {
            label: "Greedy play", context: "View: ", menu: Item, scope: Design, on: w.settings.shows_greedy,
            input: BlockKept, run: w.change_settings(|settings| settings.shows_greedy ^= true),
        }
        ToggleLogScale {
            label: "Log scale", context: "View: ", menu: Item, scope: Design, on: w.settings.scale == Scale::Log,
            run: w.change_settings(|settings| settings.scale = settings.scale.other()),
        }
        ToggleScaleToView {
            label: "Scale to what is visible", context: "View: ", menu: Item, scope: Design,
            on: w.settings.scales_to_view, run: w.change_settings(|settings| settings.scales_to_view ^= true),
        }
        ZoomIn {
            label: "Zoom In", keys: &["Ctrl+=", "Ctrl+Plus"], menu: Divided, input: LeftOpen,
            run: w.request(WindowRequest::Zoom(Zoom::In)),
        }
        ZoomOut {
            label: "Zoom Out", keys: &["Ctrl+-"], menu: Item, input: LeftOpen,
            run: w.request(WindowRequest::Zoom(Zoom::Out)),
        }
        ZoomToFit {
            label: "Fit to Window", keys: &["Ctrl+0"], menu: Item, input: LeftOpen,
            run: w.request(WindowRequest::Zoom(Zoom::Fit)),
        }
        NextTab {
            label: "Next Tab", keys: &["Ctrl+Tab"], menu: Divided, when: w.tabs.files().len() > 1,
            run: w.tabs.show_neighbour(1),
        }
        PreviousTab {
            label: "Previous Tab", keys: &["Ctrl+Shift+Tab"], menu: Item, when: w.tabs.files().len() > 1,
            run: w.tabs.show_neighbour(-1),
        }
        Theme(theme: Theme) in Theme::ALL => {
            label: theme.name(), context: "Theme: ", menu: DividedUnder("Theme"), on: theme == w.settings.theme,
            run: w.change_settings(|settings| settings.theme = theme),
        }
        InterfaceScale(percent: u16) in Settings::INTERFACE_PERCENTS => {
            label: format!("{percent}%"), context: "Interface Scale: ", menu: Under("Interface Scale"),
            on: percent == w.settings.interface_percent,
            run: w.change_settings(|settings| settings.interface_percent = percent),
        }
        SwitchFocus { label: "Switch Canvas and Panels", keys: &["F6"], run: w.request(WindowRequest::SwitchFocus) }
    }
    Dungeon {
        Resize {
            label: "Resize…", keys: &["Ctrl+R"], menu: Item, scope: DesignAndInspect,
            run: w.ask(Dialog::Resize(w.grid().size(), Anchor::default())),
        }
        Tune {
            label: "Tune to…", keys: &["Ctrl+T"], menu: Item, scope: DesignAndInspect,
            run: w.ask(Dialog::tune(w.level(), RouteChoice::Keep)),
        }
        MakeUnique {
            label: "Make Unique", keys: &["Ctrl+U"], menu: Item, scope: Design,
            when: w.level().document.verdict().is_some_and(|verdict| !verdict.is_unique()),
            run: w.make_unique(),
        }
        Generate {
            label: "Generate…", keys: &["Ctrl+G"], menu: Item, scope: DesignAndInspect,
            run: w.ask(Dialog::generate(w.grid().size())),
        }
        Playtest { label: "Playtest", keys: &["P", "F5"], menu: Item, scope: Design, run: w.switch_mode(ModeKind::Play) }
        Rows(edit: LineEdit) in LineEdit::ALL => {
            label: edit.name(Axis::Rows), menu: if edit == LineEdit::InsertBefore { Divided } else { Item },
            scope: DesignAndInspect, run: w.do_on_level(|level| level.edit_lines(Axis::Rows, edit)),
        }
        Columns(edit: LineEdit) in LineEdit::ALL => {
            label: edit.name(Axis::Columns), menu: if edit == LineEdit::InsertBefore { Divided } else { Item },
            scope: DesignAndInspect, run: w.do_on_level(|level| level.edit_lines(Axis::Columns, edit)),
        }
    }
    Levels {
        AddLevel {
            label: "Add Level", keys: &["Ctrl+Shift+N"], menu: Item, scope: DesignAndInspect, run: w.add_blank_level(),
        }
        DuplicateLevel {
            label: "Duplicate Level", keys: &["Ctrl+D"], menu: Item, scope: DesignAndInspect, run: w.duplicate_level(),
        }
        RenameLevel {
            label: "Rename Level…", menu: Item, scope: DesignAndInspect, when: w.file().pack().is_some(),
            run: w.ask(Dialog::RenameLevel(w.level().document.details().title.clone())),
        }
        DeleteLevel {
            label: "Delete Level", menu: Item, scope: DesignAndInspect, when: w.file().levels().len() > 1,
            run: w.with_file(OpenFile::delete_level),
        }
        ImportLevels { label: "Import as Levels…", menu: Divided, scope: DesignAndInspect, run: w.pick(Pick::Levels) }
        ExportLevel {
            label: "Export This Level…", menu: Item, scope: DesignAndInspect, when: w.file().pack().is_some(),
            run: w.export_level(),
        }
        NextLevel {
            label: "Next Level", keys: &["Ctrl+PageDown"], menu: Divided,
            when: w.file().level_index() + 1 < w.file().levels().len(),
            run: w.with_file(|file| file.show_level(file.level_index() + 1)),
        }
        PreviousLevel {
            label: "Previous Level", keys: &["Ctrl+PageUp"], menu: Item, when: w.file().level_index() > 0,
            run: w.with_file(|file| file.show_level(file.level_index() - 1)),
        }
        MoveLevelLater {
            label: "Move Level Later", keys: &["Ctrl+Shift+PageDown"], menu: Item, scope: DesignAndInspect,
            when: w.can_run(Command::NextLevel),
            run: w.with_file(|file| file.move_level(file.level_index(), file.level_index() + 1)),
        }
        MoveLevelEarlier {
            label: "Move Level Earlier", keys: &["Ctrl+Shift+PageUp"], menu: Item, scope: DesignAndInspect,
            when: w.can_run(Command::PreviousLevel),
            run: w.with_file(|file| file.move_level(file.level_index(), file.level_index() - 1)),
        }
        Overview {
            label: "Overview…", keys: &["Ctrl+Shift+O"], menu: Divided, scope: DesignAndInspect,
            when: w.file().pack().is_some(), run: w.ask(Dialog::Overview),
        }
        Compare {
            label: "Compare…", menu: Item, scope: DesignAndInspect, when: w.tabs.comparable().nth(1).is_some(),
            run: w.compare(),
        }
    }
    Inspect {
        FirstStep { label: "First Step", keys: &["Home"], scope: Inspect, run: w.with_lesson(|lesson| lesson.go_to(0)) }
        StepBack {
            label: "Previous Step", keys: &[",", "PageUp"], scope: Inspect,
            run: w.with_lesson(|lesson| lesson.go_to(lesson.target.saturating_sub(1))),
        }
        PlayPause { label: "Play or Pause", keys: &["P"], scope: Inspect, run: w.with_lesson(Lesson::toggle_playback) }
        StepForward {
            label: "Next Step", keys: &[".", "PageDown"], scope: Inspect,
            run: w.with_lesson(|lesson| lesson.go_to(lesson.target + 1)),
        }
        LastStep { label: "Last Step", keys: &["End"], scope: Inspect, run: w.with_level(Level::go_to_last_step) }
        ToggleQuiz {
            label: "Quiz Me", keys: &["Q"], scope: Inspect, on: w.level().is_quizzing(),
            run: w.with_lesson(Lesson::toggle_quiz),
        }
        Present {
            label: "Present", keys: &["F11"], scope: Inspect, on: w.is_presenting(),
            run: w.wants_to_present = !w.is_presenting(),
        }
        Listing(language: listing::Language) in listing::Language::ALL => {
            label: language.name(), context: "Listing: ", scope: Inspect, on: w.language == language,
            run: w.language = language,
        }
        CopyListing { label: "Copy", context: "Listing: ", scope: Inspect, run: w.copy_listing() }
        TestSolution { label: "Test My Solution…", scope: Inspect, run: w.pick(Pick::Solution) }
        StopTesting { label: "Stop Testing", scope: Inspect, when: w.judging.is_some(), run: w.stop_judging() }
        CheckPasted {
            label: "Paste My Table", context: "Check My Table: ", keys: &["Ctrl+V"], scope: Inspect,
            run: w.request(WindowRequest::Paste),
        }
        CheckFile { label: "Open My Table…", context: "Check My Table: ", scope: Inspect, run: w.pick(Pick::Table) }
        CloseCheck {
            label: "Back to the Lesson", scope: Inspect,
            when: w.level().lesson().is_some_and(|lesson| lesson.report.is_some()),
            run: w.with_lesson(|lesson| lesson.report = None),
        }
        Method(method: Method) in Method::ALL => {
            label: method.name(), context: "Method: ", scope: Inspect,
            on: w.level().lesson().is_some_and(|lesson| lesson.stepper.method() == method),
            run: w.with_level(|level| level.choose_method(method)),
        }
    }
    Play {
        MoveBack {
            label: "Step Back", keys: &["Backspace"], scope: Play, when: w.level().can_take_back(),
            run: w.with_level(|level| level.with_game(|game, _| game.undo())),
        }
        Restart {
            label: "Restart", keys: &["Home"], scope: Play, when: w.level().has_moved(),
            run: w.with_level(|level| level.with_game(Game::restart)),
        }
        Hint {
            label: "Hint", keys: &["H"], scope: Play, when: w.level().can_be_helped(),
            run: w.with_level(|level| level.with_game(Game::ask_for_hint)),
        }
        ShowFatalMove {
            label: "Show Where It Went Wrong", keys: &["W"], scope: Play,
            when: w.level().can_be_helped() && w.level().run_state() != Some(RunState::Walking),
            run: w.with_level(|level| level.with_game(Game::show_fatal_move)),
        }
        GiveUp {
            label: "Give Up", scope: Play, when: w.level().can_be_helped(),
            run: w.with_level(|level| level.with_game(|game, _| game.help.has_given_up = true)),
        }
        NextPuzzle {
            label: "Next Puzzle", keys: &["N"], scope: Play,
            when: w.file().is_sealed && w.next_puzzle().is_some(),
            run: if let Some(level) = w.next_puzzle() { w.with_file(|file| file.show_level(level)) },
        }
        GoOn {
            label: "Go On to the Next Level", keys: &["Enter"], scope: Play, when: w.level_after_win().is_some(),
            run: if let Some(level) = w.level_after_win() { w.with_file(|file| file.show_level(level)) },
        }
        EndPlaytest {
            label: "Back to Design", keys: &["Esc", "P", "F5"], scope: Play, when: !w.file().is_sealed,
            run: w.switch_mode(ModeKind::Design),
        }
    }
    Help {
        Search {
            label: "Search Commands…", keys: &["Ctrl+K"], menu: Item, input: BlockKept,
            run: w.ask(Dialog::Search { query: String::new(), chosen: 0 }),
        }
        Shortcuts { label: "Keyboard Shortcuts", keys: &["F1"], menu: Item, run: w.ask(Dialog::Shortcuts) }
        About { label: "About Dungeon Lab", menu: Item, run: w.ask(Dialog::About) }
    }
}
