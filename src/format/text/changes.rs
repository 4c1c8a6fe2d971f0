//! Statements that change a grid after its literal, which is then not the grid that was meant.

use super::candidate::{Broken, Candidate};
use super::code::{base_name, is_name_char, makes_list, name_at_end};
use super::sheet::Sheet;

/// How the names of the methods that add or remove rows start.
const RESIZERS: &str = "add append prepend push emplace insert extend shift unshift splice pop \
                        remove erase delete truncate resize";
/// How the names of the methods and functions that move or replace rows start.
const REWRITERS: &str = "reverse sort swap shuffle rotate fill";
/// The keywords whose brackets hold no parameters.
const CONTROLS: &str = "if elif else for foreach while switch with";

/// `sheet`, unless the text `after` its literal changes it. The literal ends on line `end`.
pub(super) fn unless_changed(sheet: Sheet, before: &str, after: &str, end: usize) -> Candidate {
    let Some(lines) = variable(before).and_then(|name| first_change(name, after)) else {
        return Ok(sheet);
    };
    // A queue or a table of zeros must not stand in the way of the dungeon beside it.
    let is_dungeon = sheet.is_two_dimensional() && !sheet.could_be_moves();
    let cells = if is_dungeon { Broken::UNKNOWN_SIZE } else { (sheet.cells() - 1).max(1) };
    let cause = format!("this changes the grid of line {}; write it as one list", sheet.line);
    Err(Broken::new(cells, end + lines, cause))
}

/// Whether a method changes the list that it is called on.
pub(super) fn is_changer(method: &str) -> bool {
    starts_with_any(method, RESIZERS) || starts_with_any(method, REWRITERS) || method == "set"
}

/// Whether a name starts with one of `verbs`, but gives no copy as `sorted` does.
fn starts_with_any(name: &str, verbs: &str) -> bool {
    !name.ends_with("ed") && verbs.split(' ').any(|verb| name.starts_with(verb))
}

/// The variable that gets the literal which `before` leads up to.
fn variable(before: &str) -> Option<&str> {
    let line = before.trim_end().rsplit(['\n', ';']).next()?;
    let (head, maker) = line.rsplit_once('=').unwrap_or((line, ""));
    let is_argument = maker.split('(').rev().skip(1).any(|it| !makes_list(name_at_end(it)));
    let target = head.trim_end_matches([' ', ':', '(']).split(": ").next()?;
    let name = name_at_end(target.split_whitespace().last()?.split('[').next()?);
    (!name.is_empty() && !is_argument).then_some(name)
}

/// How many lines into `text` the variable `name` is changed, before it gets another value.
fn first_change(name: &str, text: &str) -> Option<usize> {
    // The indent of a function that has a parameter of this name.
    let mut function = None;
    for (index, line) in text.lines().enumerate().filter(|it| it.1.contains(char::is_alphabetic)) {
        let indent = line.len() - line.trim_start().len();
        if function.is_some_and(|outer| indent > outer) {
            continue;
        }
        function = None;
        for (head, tail) in line.split(';').flat_map(|code| uses(name, code)) {
            let value = tail.strip_prefix('=').filter(|value| !value.starts_with(['=', '>']));
            if let Some(value) = value.filter(|_| !head.contains('(')) {
                // `d = np.array(d)` keeps the cells, unlike `d = d[1:]`.
                let (maker, rest) = uses(name, value).next()?;
                let maker = name_at_end(maker.trim_end_matches('('));
                if !rest.starts_with(')') || !makes_list(maker) && !maker.ends_with("copy") {
                    return Some(index);
                }
            } else if is_change(head, tail) {
                return Some(index);
            } else if !head.contains('(')
                && (tail == "," || head.is_empty() && tail.starts_with(':'))
            {
                // A parameter on a line of its own, or a new declaration.
                return None;
            }
            let keyword = head.split(|c| !is_name_char(c)).find(|word| !word.is_empty());
            let is_control = CONTROLS.split(' ').any(|it| Some(it) == keyword);
            if head.contains('(') && !is_control || tail.starts_with("=>") {
                function = Some(indent);
            }
        }
    }
    None
}

/// The text before and after each of the first few uses of `name` in a statement.
fn uses<'a>(name: &'a str, code: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let around = move |(at, _)| (&code[..at], &code[at + name.len()..]);
    let is_whole = |(head, tail): &(&str, &str)| {
        let is_member = head.ends_with('.') && !head.ends_with("..");
        !is_member && !head.ends_with(is_name_char) && !tail.starts_with(is_name_char)
    };
    let found = code.match_indices(name).map(around).filter(is_whole).take(8);
    found.map(|(head, tail)| (head.trim(), tail.trim()))
}

/// Whether a variable is changed between `head` and `tail`. An index that is computed belongs to a
/// solution that works in place.
fn is_change(head: &str, tail: &str) -> bool {
    let mut rest = tail;
    while let Some(inside) = rest.strip_prefix('[').or(rest.strip_prefix(".get(")) {
        let end = inside.trim_start_matches(|c: char| c.is_ascii_digit() || "-:, ".contains(c));
        let Some(end) = end.strip_prefix([']', ')']) else { return false };
        rest = end.trim_start();
    }
    let operator = rest.strip_prefix(['+', '-', '*', '/']).or((rest != tail).then_some(rest));
    let assigns = operator.is_some_and(|it| it.starts_with('=') && !it.starts_with("=="));
    let steps = rest.starts_with("++") || rest.starts_with("--") || rest.starts_with("<< [");
    let member = rest.strip_prefix('.').or(rest.strip_prefix("->")).unwrap_or_default();
    let method = member.split(|c| !is_name_char(c)).next().unwrap_or_default();
    let function = head.strip_suffix('(').map_or("", name_at_end);
    // After a word, it is prose: "so d[0][0] = -2 costs 2".
    (assigns || steps) && !head.ends_with(|c| is_name_char(c) || c == '`')
        || is_changer(&method.to_ascii_lowercase())
        || starts_with_any(&base_name(function), REWRITERS)
        || ["del", "delete"].contains(&name_at_end(head))
}
