//! The macro behind the list of commands.

/// Declares [`Command`](super::Command) and all that is known of each. `$w` names the workspace in
/// the expressions. A command is written as
///
/// ```text
/// Name(value: Type) in values => {   one command for each of the values, if it takes one
///     label:   its name in a menu or on a button,
///     context: what goes before that where it stands alone,
///     keys:    its default shortcuts, of which menus show the first,
///     menu:    its place in its group's menu,
///     scope:   the modes that have it, if not all,
///     when:    what else must hold for it to run,
///     on:      whether it is the present choice, if it is one,
///     input:   what becomes of a stroke or typing, if it isn't finished first,
///     run:     the action or the effect that it has,
/// }
/// ```
///
/// Only `label` and `run` are required.
macro_rules! commands {
    (@or $default:expr) => { $default };
    (@or $default:expr, $given:expr) => { $given };
    (@each $name:ident) => { [Self::$name] };
    (@each $name:ident, $values:expr) => { $values.into_iter().map(Self::$name) };
    (|$w:ident| $($group:ident {$(
        $name:ident $(($value:ident: $type:ty) in $values:expr =>)? {
            label: $label:expr,
            $(context: $context:literal,)?
            $(keys: $keys:expr,)?
            $(menu: $menu:expr,)?
            $(scope: $scope:ident,)?
            $(when: $when:expr,)?
            $(on: $on:expr,)?
            $(input: $input:ident,)?
            run: $run:expr $(,)?
        }
    )*})*) => {
        /// Something that a menu, a key or the search can run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($($name $(($type))?,)*)*
        }

        /// The commands of one menu, or of one part of the shortcut sheet.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Group {
            $($group,)*
        }

        impl Group {
            pub const ALL: &[Self] = &[$(Self::$group,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$group => stringify!($group),)* }
            }

            pub fn commands(self) -> Vec<Command> {
                Command::of_group(self)
            }
        }

        #[allow(unused_variables, reason = "each arm binds the value, and few need it")]
        #[allow(clippy::useless_conversion, reason = "some commands give an effect already")]
        impl Command {
            fn of_group(group: Group) -> Vec<Self> {
                let mut all = Vec::new();
                match group {
                    $(Group::$group => { $(all.extend(commands!(@each $name $(, $values)?));)* })*
                }
                all
            }

            /// The name in a menu or on a button, where its neighbours give the context.
            pub fn label(self) -> String {
                match self { $($(Self::$name $(($value))? => $label.to_string(),)*)* }
            }

            pub(super) fn context(self) -> &'static str {
                match self { $($(Self::$name $(($value))? => commands!(@or "" $(, $context)?),)*)* }
            }

            /// Its default keys, as they are written: `Ctrl+Shift+S`.
            pub fn declared_keys(self) -> &'static [&'static str] {
                match self { $($(Self::$name $(($value))? => commands!(@or &[] $(, $keys)?),)*)* }
            }

            pub fn menu(self) -> MenuPlace {
                match self {
                    $($(Self::$name $(($value))? => commands!(@or MenuPlace::Unlisted $(, $menu)?),)*)*
                }
            }

            pub(super) fn scope(self) -> Scope {
                match self {
                    $($(Self::$name $(($value))? => commands!(@or Scope::Everywhere $(, Scope::$scope)?),)*)*
                }
            }

            pub(super) fn is_possible(self, $w: &Workspace) -> bool {
                match self { $($(Self::$name $(($value))? => commands!(@or true $(, $when)?),)*)* }
            }

            pub(super) fn state(self, $w: &Workspace) -> Option<bool> {
                match self { $($(Self::$name $(($value))? => commands!(@or None $(, Some($on))?),)*)* }
            }

            pub(super) fn input(self) -> OpenInput {
                match self {
                    $($(Self::$name $(($value))? => commands!(@or OpenInput::Finished $(, OpenInput::$input)?),)*)*
                }
            }

            pub(in crate::editor) fn effect(self, $w: &Workspace) -> Effect {
                match self { $($(Self::$name $(($value))? => Effect::from($run),)*)* }
            }
        }
    };
}

pub(super) use commands;
