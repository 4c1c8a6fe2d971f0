//! Speed, as ratios to baselines in the same run. `docs/performance.md` explains the figures.

use std::hint::{black_box, select_unpredictable};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use dungeonlab::authoring::Recipe;
use dungeonlab::internal::{App, fit, held_to_avx2, scrub};
use dungeonlab::{Cell, Dungeon, Grid, Hp, Pos, Size, Table};
use eframe::App as _;
use egui::{Context, Event, Key, Modifiers, PointerButton, RawInput, Rect};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tempfile::TempDir;

fn square(side: usize) -> Size {
    Size::new(side, side).unwrap()
}

fn uniform(side: usize, low: i64, high: i64) -> Grid {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    Grid::from_fn(square(side), |_| {
        Cell::clamped(low + i64::from(random.next_u32()) % (high - low + 1))
    })
}

/// A maximum HP that makes some entries ∞ among values in ±1000, and still leaves a route.
fn max_hp() -> Option<Hp> {
    Hp::new(2000).ok()
}

/// The textbook loop at its best: no walls, no branches, no bounds checks. Plain `min` and `max`
/// compile to branches here, which would make it several times slower.
fn textbook(values: &[i32], table: &mut [i32], side: usize) {
    for row in (0..side).rev() {
        let (entries, below) = table[row * side..].split_at_mut(side);
        let mut right = i32::MAX / 2;
        for ((entry, &down), &value) in
            entries.iter_mut().zip(&below[..side]).zip(&values[row * side..][..side]).rev()
        {
            let through =
                |exit: i32| select_unpredictable(exit > value, exit.wrapping_sub(value), 1);
            right = select_unpredictable(right < down, through(right), through(down));
            *entry = right;
        }
    }
}

fn solving(criterion: &mut Criterion) {
    for side in [1024, 4096] {
        let grid = uniform(side, -1000, 1000);
        let values: Vec<i32> = grid.rows().flatten().filter_map(|cell| cell.value()).collect();
        let mut plain = vec![i32::MAX / 2; side * (side + 1)];
        plain[side * (side + 1) - 1] = 1;
        let (mut table, mut widest) = (held_to_avx2(&grid, None), Table::new(&grid));
        textbook(&values, &mut plain, side);
        assert_eq!(Some(plain[0]), table.min_hp().map(Hp::get));

        let mut limited = held_to_avx2(&grid, max_hp());
        assert!(limited.min_hp().is_some());

        let mut time = |group: &str, work: &mut dyn FnMut()| {
            criterion
                .benchmark_group(group)
                .sampling_mode(SamplingMode::Flat)
                .bench_function(side.to_string(), |bencher| bencher.iter(&mut *work));
        };
        time("solve", &mut || table.solve(black_box(&grid)));
        time("solve-maximum", &mut || limited.solve(black_box(&grid)));
        time("solve-widest", &mut || widest.solve(black_box(&grid)));
        time("copy", &mut || {
            black_box(&mut plain[..values.len()]).copy_from_slice(black_box(&values))
        });
        time("textbook", &mut || textbook(black_box(&values), black_box(&mut plain), side));
    }
}

/// The real app in a window of 1280 × 800, with its recovery writer but without a GPU.
struct Window {
    ctx: Context,
    app: App,
    _recovery: TempDir,
}

impl Window {
    fn new(grid: Grid) -> Self {
        Self::with_levels(vec![grid])
    }

    fn with_max_hp(grid: Grid, max_hp: Option<Hp>) -> Self {
        let mut dungeon = Dungeon::from(grid);
        dungeon.details.max_hp = max_hp;
        Self::open(vec![dungeon])
    }

    fn with_levels(grids: Vec<Grid>) -> Self {
        Self::open(grids.into_iter().map(Dungeon::from).collect())
    }

    fn open(levels: Vec<Dungeon>) -> Self {
        let ctx = Context::default();
        let folder = TempDir::new().unwrap();
        let app = App::detached(&ctx, levels, Some(folder.path().into()));
        let mut window = Self { ctx, app, _recovery: folder };
        (0..3).for_each(|_| window.frame(Vec::new()));
        // Only unsaved work is written for recovery.
        window.enter(Key::Home, 1001);
        window
    }

    /// From the input to the triangles.
    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 800.0)));
        let mut frame = eframe::Frame::_new_kittest();
        let mut output =
            self.ctx.run_ui(RawInput { events, screen_rect, ..RawInput::default() }, |ui| {
                self.app.logic(ui.ctx(), &mut frame);
                self.app.ui(ui, &mut frame);
            });
        output.textures_delta.clear();
        black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    /// Types `value` into the cell that Ctrl and `corner` lead to.
    fn enter(&mut self, corner: Key, value: i64) {
        self.frame(vec![
            press(corner, Modifiers::COMMAND),
            Event::Text(value.to_string()),
            press(Key::Enter, Modifiers::NONE),
            // A key that is never let go repeats, and a repeated Enter is ignored.
            Event::Key {
                key: Key::Enter,
                physical_key: None,
                pressed: false,
                repeat: false,
                modifiers: Modifiers::NONE,
            },
        ]);
    }

    fn grid(&self) -> &Grid {
        self.app.grid()
    }
}

fn press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

/// The brush moves a cell, or a pixel where that is more, in each frame. Only the frames in which it
/// changes a cell are timed. After each sweep across the dungeon, the stroke is cancelled.
fn stroke(window: &mut Window, frames: u64, row: &mut usize) -> Duration {
    let side = window.grid().size().rows();
    let (mut spent, mut timed) = (Duration::ZERO, 0);
    while timed < frames {
        *row = (*row + side * 37 / 100 + 1) % side;
        let points: Vec<_> = (0..side)
            .step_by(side.div_ceil(600))
            .map(|column| window.app.screen_from_cell(Pos::new(*row, column)))
            .collect();
        let button = |pressed| Event::PointerButton {
            pos: points[0],
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        window.frame(vec![Event::PointerMoved(points[0]), button(true)]);
        for &point in points[1..].iter().take((frames - timed) as usize) {
            let before = window.grid().row(*row).to_vec();
            let started = Instant::now();
            window.frame(vec![Event::PointerMoved(point)]);
            let elapsed = started.elapsed();
            if window.grid().row(*row) != before {
                (spent, timed) = (spent + elapsed, timed + 1);
            }
        }
        assert!(timed > 0, "a whole sweep changed no cell");
        window.frame(vec![press(Key::Escape, Modifiers::NONE), button(false), Event::PointerGone]);
    }
    spent
}

/// The pointer jumps to another cell, and frames are drawn until one has the answer.
fn hover(window: &mut Window, random: &mut ChaCha8Rng) {
    let mut line = || random.next_u32() as usize % window.grid().size().rows();
    let point = window.app.screen_from_cell(Pos::new(line(), line()));
    window.frame(vec![Event::PointerMoved(point)]);
    while window.app.what_if().is_none() {
        window.frame(Vec::new());
    }
}

fn frames(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame");
    // Long enough for a large dungeon's recovery file to be written meanwhile.
    group.sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(12));
    for (name, side, max_hp) in [
        ("stroke", 200, None),
        ("stroke", 4096, None),
        ("stroke-maximum", 200, max_hp()),
        ("stroke-maximum", 4096, max_hp()),
        ("survival", 4096, None),
    ] {
        let (mut opened, mut row) = (None, 0);
        group.bench_function(format!("{name}-{side}"), |bencher| {
            let window = opened
                .get_or_insert_with(|| Window::with_max_hp(uniform(side, -1000, 1000), max_hp));
            if name == "survival" {
                window.app.show_survival();
            }
            bencher.iter_custom(|frames| stroke(window, frames, &mut row))
        });
    }

    let (mut opened, mut random) = (None, ChaCha8Rng::seed_from_u64(2));
    group.bench_function("hover-4096", |bencher| {
        let window = opened.get_or_insert_with(|| Window::new(uniform(4096, -1000, 1000)));
        bencher.iter(|| hover(window, &mut random))
    });
    drop(opened);

    let (mut opened, mut values) = (None, [-2000, -3000]);
    group.bench_function("worst-4096", |bencher| {
        let window = opened.get_or_insert_with(|| Window::new(uniform(4096, -1000, -1)));
        bencher.iter(|| {
            values.reverse();
            window.enter(Key::End, values[0]);
            assert_eq!(window.grid().get(square(4096).goal()), Cell::new(values[0]).ok());
        })
    });
}

/// Levels of 30 × 30, with values in ±9.
fn levels(count: usize) -> Vec<Grid> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut level =
        || Grid::from_fn(square(30), |_| Cell::clamped(i64::from(random.next_u32() % 19) - 9));
    (0..count).map(|_| level()).collect()
}

fn packs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pack");
    group.sampling_mode(SamplingMode::Flat);
    for count in [1, 1000] {
        let (mut window, mut row) = (Window::with_levels(levels(count)), 0);
        group.bench_function(format!("stroke-{count}"), |bencher| {
            bencher.iter_custom(|frames| stroke(&mut window, frames, &mut row))
        });
    }
    let grids = levels(1000);
    group.bench_function("solve-1000", |bencher| {
        bencher.iter(|| grids.iter().map(Table::new).collect::<Vec<_>>())
    });
    // One value goes back and forth, and every level has it.
    let (mut window, mut values) = (Window::with_levels(grids), [-3, -12].map(Cell::clamped));
    group.bench_function("rebalance-1000", |bencher| {
        bencher.iter(|| {
            values.reverse();
            window.app.rebalance(values[1], values[0])
        })
    });
}

fn teaching_and_generating(criterion: &mut Criterion) {
    let grid = uniform(1000, -1000, 1000);
    let mut group = criterion.benchmark_group("lesson");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("open-1000", |bencher| bencher.iter(|| scrub(&grid, &[1])));
    group.bench_function("scrub-1000", |bencher| {
        bencher.iter(|| assert_eq!(scrub(&grid, &[1_000_000]), 1_000_000))
    });
    group.finish();

    let mut seeds = (0..20).cycle();
    let mut group = criterion.benchmark_group("generate");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("unique-tricky-30", |bencher| {
        bencher.iter(|| {
            let mut recipe = Recipe::new(square(30), Hp::new(20).unwrap(), seeds.next().unwrap());
            (recipe.wall_percent, recipe.unique, recipe.tricky) = (10, true, true);
            recipe.generate().unwrap()
        });
    });
    group.bench_function("deceptive-foresight-7", |bencher| {
        bencher.iter(|| {
            let mut recipe = Recipe::new(square(8), Hp::new(20).unwrap(), seeds.next().unwrap());
            (recipe.foresight, recipe.unique, recipe.deceptive) = (Some(7), true, true);
            recipe.generate().unwrap()
        });
    });
}

/// A level of kinds that was made with a monster of −5, which has since become −7.
fn rebalanced(seed: u64) -> Option<Dungeon> {
    let values = [-9, -5, -3, -1, 3, 6];
    let mut recipe = Recipe::new(Size::new(10, 12).unwrap(), Hp::new(16).unwrap(), seed);
    (recipe.gap, recipe.values) = (2, values.map(Cell::clamped).into());
    let grid = recipe.generate().ok()?;
    let stronger = |value: i64| if value == -5 { -7 } else { value };
    let cell = |cell: &Cell| cell.value().map(|value| stronger(value.into()));
    let file = serde_json::json!({
        "version": 3,
        "kinds": values.map(|it| serde_json::json!({"name": format!("Kind {it}"), "value": stronger(it)})),
        "intent": {"route": Table::new(&grid).route()?.to_string(), "hp": 16, "gap": 2},
        "dungeon": grid.rows().map(|row| row.iter().map(cell).collect()).collect::<Vec<Vec<_>>>(),
    });
    Some(dungeonlab::format::read(file.to_string().as_bytes()).unwrap().swap_remove(0).dungeon)
}

fn fitting(criterion: &mut Criterion) {
    let is_broken = |level: &Dungeon| fit(level).unwrap() != level.grid;
    let levels: Vec<_> = (0..).filter_map(rebalanced).filter(is_broken).take(100).collect();
    criterion
        .benchmark_group("fit")
        .sampling_mode(SamplingMode::Flat)
        .bench_function("broken-100", |bencher| {
            bencher.iter(|| levels.iter().map(fit).collect::<Vec<_>>())
        });
}

/// Input that repeats one thing, as the start, the part to repeat, and the end.
const REPEATED: [(&str, [&str; 3]); 10] = [
    ("quotes", ["x = ", "\\\"", "\n[[1,2],[3,4]]"]),
    ("calls", ["", "f(g(1), \"[\")\n", "[[1,2],[3,4]]"]),
    ("brackets", ["", "[1] ) :-( ", "\n[[1,2],[3,4]]"]),
    ("comments", ["", "/* [ */ // ]\n", "[[1,2],[3,4]]"]),
    ("statements", ["", "d.add({1,2}); ", ""]),
    ("html", ["<table>", "<tr><td><b", "</table>"]),
    ("tables", ["", "<!-- --><table><td>1</table>", ""]),
    ("captions", ["", "1 2\nsee 3 and 4\n", ""]),
    ("latex", ["", "\\begin{bmatrix}1&", ""]),
    ("layers", ["{\"type\":\"map\",\"tilesets\":[],\"layers\":[", "{},", "{}]}"]),
];

/// Ten times the input should take about ten times as long.
fn reading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    let mut file = Vec::new();
    dungeonlab::format::write_json(&uniform(4096, -1000, 1000).into(), &mut file).unwrap();
    let cells = &file[file.iter().position(|&byte| byte == b'[').unwrap()..];
    let cells = &cells[..=cells.iter().rposition(|&byte| byte == b']').unwrap()];
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("json-4096", |bencher| {
        bencher.iter(|| dungeonlab::format::read(black_box(&file)).unwrap())
    });
    group.bench_function("serde-4096", |bencher| {
        bencher.iter(|| serde_json::from_slice::<Vec<Vec<Option<i32>>>>(black_box(cells)).unwrap())
    });
    for (name, [start, part, end]) in REPEATED {
        for times in [8_000, 80_000] {
            let text = format!("{start}{}{end}", part.repeat(times));
            group.bench_function(format!("{name}-{times}"), |bencher| {
                bencher.iter(|| dungeonlab::format::read(black_box(text.as_bytes())));
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(30)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3));
    targets = solving, frames, packs, teaching_and_generating, fitting, reading
}
criterion_main!(benches);
