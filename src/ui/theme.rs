//! Colours, fonts and spacing.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::style::{HandleShape, ScrollStyle};
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Stroke,
    Style, TextStyle, Theme, vec2,
};

use crate::dungeon::Cell;
use crate::render::{FONT, Palette, Rgb};

pub const RADIUS: u8 = 6;

pub struct Colors {
    pub palette: &'static Palette,
    pub panel: Color32,
    /// Sunken areas, such as the plot's.
    pub well: Color32,
    pub control: Color32,
    pub control_hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Tone,
    pub bad: Tone,
    pub good: Tone,
    pub healing: Tone,
    pub warning: Tone,
}

/// A colour for text, and a background on which that text can be read.
#[derive(Clone, Copy)]
pub struct Tone {
    pub ink: Color32,
    pub fill: Color32,
}

pub const fn color([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const fn hex(value: u32) -> Color32 {
    let [_, red, green, blue] = value.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const fn tone(ink: u32, fill: u32) -> Tone {
    Tone { ink: hex(ink), fill: hex(fill) }
}

/// Goes under and around bright marks on the canvas, so that they show on any cell.
pub const OUTLINE: Color32 = color(Palette::DARK.background);

impl Colors {
    const DARK: Self = Self {
        palette: &Palette::DARK,
        panel: hex(0x1B1D24),
        well: color(Palette::DARK.background),
        control: hex(0x2A2D38),
        control_hovered: hex(0x373B49),
        border: hex(0x2C2F3A),
        text: color(Palette::DARK.text),
        faint: color(Palette::DARK.faint_text),
        accent: tone(0x54DCC8, 0x24413F),
        bad: tone(0xFFA08F, 0x4A2628),
        good: tone(0x93E2AE, 0x1F4031),
        healing: tone(0x8FC6FF, 0x1C3A5C),
        warning: tone(0xFFD166, 0x453A1C),
    };

    const LIGHT: Self = Self {
        palette: &Palette::LIGHT,
        panel: hex(0xFBFBFD),
        well: hex(0xEFF1F5),
        control: hex(0xE5E8EE),
        control_hovered: hex(0xD5D9E3),
        border: hex(0xD8DBE3),
        text: color(Palette::LIGHT.text),
        faint: color(Palette::LIGHT.faint_text),
        accent: tone(0x066A5D, 0xCDF0EA),
        bad: tone(0xA62C12, 0xFBDDD5),
        good: tone(0x14663D, 0xD3F0DE),
        healing: tone(0x0F529E, 0xD6E8FC),
        warning: tone(0x7A5200, 0xFCEDC2),
    };

    pub fn of(theme: Theme) -> &'static Self {
        if theme == Theme::Dark { &Self::DARK } else { &Self::LIGHT }
    }

    pub fn of_cell(&self, cell: Cell) -> Tone {
        match cell.value() {
            Some(..0) => self.bad,
            Some(1..) => self.healing,
            Some(0) => Tone { ink: self.text, fill: self.control },
            None => Tone { ink: self.text, fill: self.control_hovered },
        }
    }
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// A family of their own, because Inter has other glyphs at the same private code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            space(style);
            tint(style, Colors::of(theme));
        });
    }
    // The keys that zoom and quit are our own, and can be changed.
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let inter = |weight: f32| {
        FontData::from_static(FONT).tweak(FontTweak {
            coords: VariationCoords::new([(b"wght", weight)]),
            ..FontTweak::default()
        })
    };
    for (family, name, data) in [
        (FontFamily::Monospace, "Hack", FontData::from_static(epaint_default_fonts::HACK_REGULAR)),
        (regular(1.0).family, "Inter", inter(400.0)),
        (bold(1.0).family, "Inter Bold", inter(620.0)),
        (icons(1.0).family, "Lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        let fallback = (name != "Hack").then_some("Hack");
        fonts.families.insert(family, [name].into_iter().chain(fallback).map(Into::into).collect());
    }
    fonts
}

fn space(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Body, regular(13.5)),
        (TextStyle::Button, regular(13.5)),
        (TextStyle::Heading, bold(17.0)),
        (TextStyle::Monospace, FontId::monospace(11.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(40.0, 26.0);
    spacing.menu_margin = Margin::same(6);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 8.0;
    spacing.tooltip_width = 320.0;
    // A bar that shows only under the pointer would hide that there is more to see.
    spacing.scroll = ScrollStyle {
        bar_width: 6.0,
        floating_allocated_width: 0.0,
        foreground_color: true,
        dormant_handle_opacity: 0.25,
        active_handle_opacity: 0.35,
        interact_handle_opacity: 0.6,
        ..ScrollStyle::thin()
    };
}

fn tint(style: &mut Style, colors: &Colors) {
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (colors.panel, colors.panel);
    (visuals.extreme_bg_color, visuals.text_edit_bg_color) = (colors.well, Some(colors.control));
    visuals.window_stroke = Stroke::new(1.0, colors.control_hovered);
    visuals.menu_corner_radius = (RADIUS + 2).into();
    visuals.weak_text_color = Some(colors.faint);
    visuals.selection.bg_fill = colors.accent.fill;
    visuals.selection.stroke = Stroke::new(1.0, colors.accent.ink);
    visuals.handle_shape = HandleShape::Circle;
    // A blinking cursor would repaint for ever.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = colors.accent.ink;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, colors.panel, colors.border),
        (&mut widgets.inactive, colors.control, Color32::TRANSPARENT),
        (&mut widgets.hovered, colors.control_hovered, Color32::TRANSPARENT),
        (&mut widgets.active, colors.control_hovered, Color32::TRANSPARENT),
        (&mut widgets.open, colors.control, Color32::TRANSPARENT),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, colors.text);
        (widget.corner_radius, widget.expansion) = (RADIUS.into(), 0.0);
    }
    widgets.inactive.bg_fill = colors.control_hovered;
}
