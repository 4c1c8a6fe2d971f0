//! Finding out how a solution keeps its table, by trying every holder, layout and convention.

use std::collections::{BTreeMap, HashSet};

use super::Run;
use super::holder::{Entry, Holder};
use super::layout::Layout;
use super::value::Value;
use crate::dungeon::{Direction, Pos};
use crate::judge::Reply;
use crate::lesson::convention::Quantity;

/// The [`evidence`] of one entry above the floor. One at the floor, which is common, gives 1.
const WEIGHT: usize = 4;
/// The least evidence that is not chance.
const LEAST_EVIDENCE: usize = 4 * WEIGHT;
/// The fewest entries that can't lie on the cells that they read by chance.
const LEAST_ON_OWN_CELL: usize = 6;

/// A holder, and how its entries lie on the dungeon.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub holder: Holder,
    pub layout: Layout,
}

/// How a solution keeps its table. It holds for any dungeon.
pub(super) struct Scheme {
    /// A variable or a function, or a memo and then the function that fills it.
    pub parts: Vec<Part>,
    pub quantity: Quantity,
    /// Whether each cell follows from those before it.
    pub is_forward: bool,
    /// Whether an entry may lie past the floor, because the floor is applied when it is read.
    pub floors_on_reading: bool,
}

/// How well one part explains a run. The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// The evidence, with a little for reaching many cells by their keys, or 0 if it may be chance.
    sure_evidence: usize,
    /// How many entries are worked out from the very cell of the dungeon that they lie on.
    on_own_cell: usize,
    cells: usize,
    /// Whether it goes from one corner to the opposite one.
    is_diagonal: bool,
    evidence: usize,
}

/// What each cell ends with, and the index of that entry. Of a function's results it is the first,
/// since later ones are only looked up.
type Settled<'a> = BTreeMap<Pos, (usize, &'a Value)>;

struct Fit<'a> {
    part: Part,
    quantity: Quantity,
    merit: Merit,
    settled: Settled<'a>,
}

impl Scheme {
    /// The scheme that explains `run` best, if anything in it is a table.
    pub fn find(run: &Run<'_>) -> Option<Self> {
        let fits: Vec<_> =
            Holder::all(run).into_iter().filter_map(|holder| best_fit(run, &holder)).collect();
        let best = first_best(&fits, |fit| fit.merit)?;
        let is_partner = |other: &&Fit<'_>| {
            let is_same = |(pos, (_, value)): &(&Pos, &(usize, &Value))| {
                best.settled.get(pos).is_some_and(|(_, own)| own == value)
            };
            let most = other.settled.len().min(best.settled.len());
            other.part.holder.is_function() != best.part.holder.is_function()
                && 10 * other.settled.iter().filter(is_same).count() >= 9 * most
        };
        let partner = first_best(fits.iter().filter(is_partner), |fit| fit.merit);
        let mut parts: Vec<_> =
            [Some(best), partner].into_iter().flatten().map(|fit| fit.part.clone()).collect();
        parts.sort_by_key(|part| part.holder.is_function());
        let is_forward = best.merit.sure_evidence == 0 && is_forward(run, best);
        let floors_on_reading = floors_on_reading(run, best);
        Some(Self { parts, quantity: best.quantity, is_forward, floors_on_reading })
    }
}

/// The first of the items with the greatest key.
fn first_best<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Option<T> {
    items.into_iter().min_by_key(|item| std::cmp::Reverse(key(item)))
}

fn best_fit<'a>(run: &'a Run<'_>, holder: &Holder) -> Option<Fit<'a>> {
    let entries = holder.entries(run);
    let read: Vec<_> = entries.iter().map(|entry| cells_read(run, entry)).collect();
    let on_own_cell = |cells: &[Option<Pos>]| {
        let is_read = |(cell, read): (&Option<Pos>, &Vec<Pos>)| cell.filter(|it| read.contains(it));
        cells.iter().zip(&read).filter_map(is_read).collect::<HashSet<_>>().len()
    };
    let mut layouts = Layout::all(run, &entries);
    let reach = |cells: &[Option<Pos>]| cells.iter().flatten().collect::<HashSet<_>>().len();
    // An array of just the dungeon's shape has each cell in its own place.
    let is_exact = |(layout, cells): &(Layout, Vec<Option<Pos>>)| {
        layout.is_by_key()
            && entries.iter().all(|entry| entry.key().len() == 2)
            && cells.iter().all(Option::is_some)
            && reach(cells) == run.grid.size().cells()
    };
    if layouts.iter().any(is_exact) {
        layouts.retain(is_exact);
    }
    // One that is shifted by a row or a column loses cells, and may match the rest by chance.
    let widest = layouts.iter().map(|(_, cells)| reach(cells)).max()?;
    let most = layouts.iter().map(|(_, cells)| on_own_cell(cells)).max()?;
    let is_told_by_reads = most >= LEAST_ON_OWN_CELL;
    let mut fits = Vec::new();
    for (layout, cells) in layouts {
        let own = on_own_cell(&cells);
        if 10 * reach(&cells) < 9 * widest && !(is_told_by_reads && own == most) {
            continue;
        }
        let part = Part { holder: holder.clone(), layout };
        let Some(fit) = fit(run, part, &entries, &cells, own) else { continue };
        // An entry is worked out from its own cell, unless it is what he needs on leaving that.
        if !is_told_by_reads || 2 * own > most || fit.quantity == Quantity::OnLeaving {
            fits.push(fit);
        }
    }
    first_best(fits, |fit| fit.merit)
}

/// The cells of the dungeon that the last few lines before `entry` read.
fn cells_read(run: &Run<'_>, entry: &Entry<'_>) -> Vec<Pos> {
    const LINES: usize = 5;
    let (steps, dungeon) = (&run.recording.steps, run.dungeon());
    let depth = steps[entry.step].depth;
    let mut cells = Vec::new();
    for step in steps[..=entry.step].iter().rev().take_while(|it| it.depth == depth).take(LINES) {
        let statement = run.statements.at(step);
        for element in statement.elements(step).filter(|it| Some(it.container) == dungeon) {
            if let [row, column] = element.key[..] {
                cells.push(Pos::new(row as usize, column as usize));
            }
        }
        if !cells.is_empty() || statement.is_loop() {
            break;
        }
    }
    cells
}

/// How well `part` explains `entries`, whose cells it takes to be `cells`.
fn fit<'a>(
    run: &Run<'_>,
    part: Part,
    entries: &[Entry<'a>],
    cells: &[Option<Pos>],
    on_own_cell: usize,
) -> Option<Fit<'a>> {
    let mut settled = BTreeMap::new();
    for (index, (entry, pos)) in entries.iter().zip(cells).enumerate() {
        let Some(pos) = *pos else { continue };
        if !part.holder.is_function() || !settled.contains_key(&pos) {
            settled.insert(pos, (index, entry.value));
        }
    }
    let (mut quantity, evidence) = convention(run, &settled)?;
    let is_sure = evidence >= LEAST_EVIDENCE;
    if !is_sure {
        let is_plausible = part.layout.is_natural() || 2 * on_own_cell > settled.len();
        if !is_plausible || !is_shaped_like_a_table(run, entries, cells) {
            return None;
        }
        // With so little to go by, only the sign of the entries is trusted.
        let negative = settled.values().filter(|(_, value)| value.is_negative()).count();
        let is_negative = 2 * negative > settled.len();
        quantity = match quantity {
            Quantity::Shortfall | Quantity::Negated if is_negative => quantity,
            _ if settled.values().any(|(_, it)| it.is_negative() && it.is_infinite()) => {
                Quantity::Shortfall
            }
            _ => Quantity::Required,
        };
    }
    let ends = (cells.iter().flatten().next()?, cells.iter().flatten().next_back()?);
    let plainness = settled.len() + if part.layout.is_by_key() { WEIGHT } else { 0 };
    let merit = Merit {
        sure_evidence: if is_sure { evidence + plainness + on_own_cell } else { 0 },
        on_own_cell,
        cells: settled.len(),
        is_diagonal: ends.0.row.cmp(&ends.1.row) == ends.0.column.cmp(&ends.1.column),
        evidence,
    };
    Some(Fit { part, quantity, merit, settled })
}

/// The convention that a table is most likely kept in, with the evidence for it.
///
/// Conventions that are 1 apart differ only at the goal, at the floor and in what is returned, so
/// a wrong table can suggest another than was meant. A solution is taken to have one mistake: either
/// its table is right, or it turns the start's entry into HP in the right way.
fn convention(run: &Run<'_>, settled: &Settled<'_>) -> Option<(Quantity, usize)> {
    let entry = |pos: Pos| settled.get(&pos)?.1.number();
    let is_right = |quantity: Quantity| {
        let floored = |pos: Pos| entry(pos).map(|entry| quantity.floored(entry));
        settled.keys().all(|&pos| floored(pos) == quantity.expected(run.grid, &run.right, pos))
    };
    let is_returned = |quantity: Quantity| {
        let start = entry(Pos::START).zip(run.grid.value(Pos::START));
        start.is_some_and(|(it, value)| run.got == Reply::Answer(quantity.required(it, value)))
    };
    let weighed = Quantity::ALL.map(|quantity| (quantity, evidence(run, quantity, settled)));
    first_best(weighed, |&(it, evidence)| (is_right(it), is_returned(it), evidence))
}

/// Whether most cells get a value or two of their own. A search gives them many, and a set of
/// visited cells gives all the same.
fn is_shaped_like_a_table(run: &Run<'_>, entries: &[Entry<'_>], cells: &[Option<Pos>]) -> bool {
    let mut values: BTreeMap<Pos, HashSet<&Value>> = BTreeMap::new();
    for (entry, pos) in entries.iter().zip(cells) {
        if let Some(pos) = pos {
            values.entry(*pos).or_default().insert(entry.value);
        }
    }
    let all_cells = run.grid.size().cells();
    let crowded = values.values().filter(|values| values.len() > 3).count();
    let is_flag = |value: &&Value| matches!(value, Value::Other(it) if it.eq_ignore_ascii_case("true") || it == "False");
    2 * values.len() >= all_cells
        && 10 * crowded < all_cells
        && !values.values().flatten().any(is_flag)
}

/// How strongly a table suggests `quantity`. An entry counts if it is right, or if it follows from
/// the exits that were written before it, as it does after a mistake.
fn evidence(run: &Run<'_>, quantity: Quantity, settled: &Settled<'_>) -> usize {
    let required = |pos: Pos| {
        let entry = settled.get(&pos)?.1.number()?;
        Some(quantity.required(entry, run.grid.value(pos)?))
    };
    let mut evidence = 0;
    for (&pos, &(index, value)) in settled {
        let Some(entry) = value.number().filter(|_| !value.is_infinite()) else { continue };
        let after = if pos == run.grid.size().goal() {
            Some(1)
        } else {
            let is_earlier =
                |exit: &Pos| settled.get(exit).is_some_and(|&(other, _)| other < index);
            let exits = Direction::BOTH.into_iter().map(|way| pos.step(way));
            exits.filter(is_earlier).filter_map(required).min()
        };
        let following = after.zip(run.grid.value(pos)).map(|(after, it)| quantity.entry(after, it));
        let right = quantity.expected(run.grid, &run.right, pos);
        if following == Some(entry) || right == Some(entry) {
            evidence += if entry.saturating_abs() > 1 { WEIGHT } else { 1 };
        }
    }
    evidence
}

/// Whether some entries lie past the floor, and the cells before them take them to be at it.
fn floors_on_reading(run: &Run<'_>, fit: &Fit<'_>) -> bool {
    let quantity = fit.quantity;
    let entry = |pos: Pos| fit.settled.get(&pos)?.1.number();
    let exits = |pos: Pos| Direction::BOTH.into_iter().map(move |way| pos.step(way));
    let is_past_floor = |pos: Pos| entry(pos).is_some_and(|it| quantity.floored(it) != it);
    let required =
        |pos: Pos| Some(quantity.required(quantity.floored(entry(pos)?), run.grid.value(pos)?));
    let follows = |pos: Pos| {
        let after = exits(pos).filter_map(required).min()?;
        Some(quantity.floored(entry(pos)?) == quantity.entry(after, run.grid.value(pos)?))
    };
    let readers: Vec<_> =
        fit.settled.keys().filter(|&&pos| exits(pos).any(is_past_floor)).collect();
    !readers.is_empty() && readers.into_iter().all(|&pos| follows(pos) == Some(true))
}

/// Whether the table is filled from the start, by lines that never look at a later cell.
fn is_forward(run: &Run<'_>, fit: &Fit<'_>) -> bool {
    let order = |pos: Pos| fit.settled.get(&pos).map(|&(index, _)| index);
    let (mut onward, mut backward) = (0, 0);
    for &pos in fit.settled.keys() {
        for next in Direction::BOTH.into_iter().filter_map(|way| order(pos.step(way))) {
            if Some(next) > order(pos) {
                onward += 1;
            } else {
                backward += 1;
            }
        }
    }
    onward > 2 * backward && !only_looks_ahead(run, &fit.part.holder.entries(run))
}

/// Whether the lines that lead to each entry read later places of the table, and no earlier ones.
fn only_looks_ahead(run: &Run<'_>, entries: &[Entry<'_>]) -> bool {
    let (mut ahead, mut behind) = (0, 0);
    for (previous, entry) in entries.iter().zip(entries.iter().skip(1)) {
        let Some(change) = entry.change else { continue };
        for step in run.recording.steps[..=entry.step].iter().skip(previous.step + 1) {
            let elements = run.statements.at(step).elements(step);
            for element in elements.filter(|element| element.container == change.container) {
                ahead += usize::from(element.key > change.key);
                behind += usize::from(element.key < change.key);
            }
        }
    }
    ahead > 2 * behind
}
