//! Turns the table of options into a struct of values, and an enum that names them.

/// How many values an option takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    Flag,
    One,
    /// It may be repeated.
    Many,
    /// The same, and commas part its values.
    List,
}

/// Each line is `Name field "flag" "VALUE": Arity<Type> = reader { "help", "aide" }`,
/// under its heading.
macro_rules! options {
    (@type Flag $type:ty) => { bool };
    (@type One $type:ty) => { Option<$type> };
    (@type $arity:ident $type:ty) => { Vec<$type> };
    (@put Flag $field:expr, $value:expr) => { $field = $value };
    (@put One $field:expr, $value:expr) => { $field = Some($value) };
    (@put $arity:ident $field:expr, $value:expr) => { $field.push($value) };
    ($($heading:literal, $titre:literal {$(
        $option:ident $field:ident $name:literal $value:literal:
            $arity:ident<$type:ty> = ($reader:expr)
        { $english:literal, $french:literal $(,)? }
    )*})*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opt { $($($option,)*)* }

        /// The value of each option that was given.
        #[derive(Clone, Default)]
        pub struct Options {
            pub(super) given: Vec<Opt>,
            $($(pub $field: options!(@type $arity $type),)*)*
        }

        impl Opt {
            /// Its key in a file, which is its flag without the dashes.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$option => $name,)*)* }
            }

            pub fn arity(self) -> Arity {
                match self { $($(Self::$option => Arity::$arity,)*)* }
            }

            /// The heading that it comes under, what stands for its value, and what it does.
            pub fn help(self) -> (Phrase, &'static str, Phrase) {
                match self {$($(
                    Self::$option => (Phrase($heading, $titre), $value, Phrase($english, $french)),
                )*)*}
            }

            pub fn choices(self) -> Vec<&'static str> {
                match self { $($(Self::$option => ValueParser::<$type>::choices(&$reader),)*)* }
            }
        }

        impl Options {
            pub(super) fn put(&mut self, option: Opt, typed: &OsStr) -> Result<(), Message> {
                match option {
                    $($(Opt::$option => {
                        let value = ValueParser::<$type>::read(&$reader, typed)?;
                        options!(@put $arity self.$field, value)
                    })*)*
                }
                Ok(())
            }
        }
    };
}
pub(super) use options;
