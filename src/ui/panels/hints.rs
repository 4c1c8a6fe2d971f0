//! The hint in the status bar, with the keys that are in force.

use crate::editor::{Command, Mode, Tool, Workspace};
use crate::ui::keymap;

/// A phrase, and the commands whose keys fill its gaps.
type Part = (&'static str, &'static [Command]);

const BY_KEYS: Part = ("Or {}, arrows, {}", &[Command::UseTool, Command::UseTool]);
const TYPING: Part = ("Type a number to set the cell", &[]);

/// What can be done now. A phrase about a command that has no key is left out.
pub fn hint(workspace: &Workspace) -> String {
    let filled =
        |&(template, commands): &Part| keymap::hint(workspace.keymap(), template, commands);
    parts(workspace).iter().filter_map(filled).collect::<Vec<_>>().join("  ·  ")
}

fn parts(workspace: &Workspace) -> &'static [Part] {
    let (level, tools) = (workspace.level(), workspace.tools());
    match level.mode() {
        Mode::Inspect(lesson) if lesson.picked().is_some() => &[
            ("Click the cells that it reads", &[]),
            ("Or use the arrows and {}", &[Command::PickCell]),
            ("{} skips the question", &[Command::StepForward]),
        ],
        Mode::Inspect(lesson) if lesson.question().is_some() => &[
            ("Type the number, or i for ∞, then Enter", &[]),
            ("{} skips the question", &[Command::StepForward]),
        ],
        _ if level.entry().text().is_some() => {
            &[("Enter goes down", &[]), ("Tab goes right", &[]), ("Esc cancels", &[])]
        }
        Mode::Design(design) if design.floating().is_some() => &[
            ("Drag or Alt+arrows move the block", &[]),
            ("{} turns it", &[Command::Rotate(crate::dungeon::Turn::Clockwise)]),
            ("{} drops it", &[Command::UseTool]),
            ("Esc puts all back", &[]),
        ],
        Mode::Design(design) if design.is_in_gesture() => &[("Esc cancels", &[])],
        Mode::Design(_) if tools.tool() == Tool::Raise && tools.brush(&[]).cell.is_wall() => {
            &[("Choose a number as the brush value: a wall can't be added", &[])]
        }
        Mode::Design(_) => parts_of_tool(tools.tool()),
        Mode::Inspect(_) if workspace.is_asking_why() => &[
            ("Yellow is the chain that the cursor's number comes from", &[]),
            ("{} goes to its step", &[Command::GoToStepOfCell]),
            TYPING,
        ],
        Mode::Inspect(_) => &[
            ("{} and {} step", &[Command::StepBack, Command::StepForward]),
            ("{} plays", &[Command::PlayPause]),
            TYPING,
            ("{} checks your code or table", &[Command::CheckPasted]),
        ],
        Mode::Play(_) => &[
            ("Right and down move", &[]),
            ("Left or up steps back", &[]),
            ("{} restarts", &[Command::Restart]),
            ("{} gives a hint", &[Command::Hint]),
        ],
    }
}

fn parts_of_tool(tool: Tool) -> &'static [Part] {
    match tool {
        Tool::Brush => &[
            ("Drag to paint", &[]),
            ("Shift+click draws a line", &[]),
            ("Right-click picks a value", &[]),
            TYPING,
        ],
        Tool::Eraser => &[("Drag to clear cells to 0", &[]), ("Space+drag pans", &[])],
        Tool::Raise => {
            &[("Drag to add the brush value, once a cell", &[]), ("Walls stay as they are", &[])]
        }
        Tool::Line => &[("Drag from one end to the other", &[]), BY_KEYS],
        Tool::Rectangle => &[("Drag from corner to corner", &[]), BY_KEYS],
        Tool::Fill => &[("Click to fill the touching cells that have the same value", &[])],
        Tool::Select => &[
            ("Drag to select", &[]),
            ("Drag the selection to move it, or with Ctrl to copy it", &[]),
            ("Double-click to type", &[]),
        ],
        Tool::Stamp => &[
            ("Click or drag to paint with the stamp", &[]),
            ("Select cells and press {} to make one", &[Command::MakeStamp]),
        ],
        Tool::Route => &[
            ("Drag the way that the player should take, from K to P", &[]),
            ("With a selection, only that changes", &[]),
        ],
        Tool::Pick => &[("Click a cell to take its value for the brush", &[])],
    }
}
