//! The notices of the fonts and icons in the binary.

pub struct Notice {
    pub name: &'static str,
    pub role: &'static str,
    pub text: &'static str,
}

pub const NOTICES: &[Notice] = &[
    Notice {
        name: "Inter",
        role: "the typeface",
        text: include_str!("../assets/notices/inter.txt"),
    },
    #[cfg(feature = "gui")]
    Notice {
        name: "Hack",
        role: "the typeface for code",
        text: include_str!("../assets/notices/hack.txt"),
    },
    #[cfg(feature = "gui")]
    Notice {
        name: "Lucide",
        role: "the icons",
        text: include_str!("../assets/notices/lucide.txt"),
    },
    #[cfg(all(feature = "gui", unix, not(target_os = "macos")))]
    Notice {
        name: "Cantarell",
        role: "the title bar's typeface on Wayland",
        text: include_str!("../assets/notices/cantarell.txt"),
    },
];

impl Notice {
    pub fn heading(&self) -> String {
        format!("{}, {}", self.name, self.role)
    }
}
