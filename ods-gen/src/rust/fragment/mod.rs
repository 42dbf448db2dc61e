//! Rust code as a tree of stencils, whose holes hold more code.
//!
//! A fragment knows its width and the variables that it uses as soon as it is made, so nothing has
//! to look through it before it is printed.

mod layout;
mod stencil;

use std::fmt;
use std::rc::Rc;

pub use self::layout::{INDENT, WIDTH};
pub use self::stencil::Stencil;

/// Makes a [`Fragment`] of Rust with `$name` holes. The names follow it, as `name` or as
/// `name = value`. A string fills its hole as a literal, and `None` with nothing.
macro_rules! code {
    (@value $hole:ident) => { $hole };
    (@value $hole:ident $value:expr) => { $value };
    ($text:literal $(, $hole:ident $(= $value:expr)?)* $(,)?) => {{
        static STENCIL: $crate::rust::Stencil =
            $crate::rust::Stencil::new($text, &[$(stringify!($hole)),*]);
        STENCIL.fill(&[$(&$crate::rust::code!(@value $hole $($value)?)),*])
    }};
}
pub(crate) use code;

/// The variables that generated code declares only where they are used.
const VARIABLES: [&str; 9] =
    ["attr", "ctx", "ir", "op", "parser", "printer", "state", "this", "ty"];

/// What holds of some code because of its parts.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// Its length on one line.
    width: usize,
    /// Whether it cannot stand on one line.
    is_tall: bool,
    /// Whether some of it is a user's tokens, which only `prettyplease` can lay out.
    is_written: bool,
    /// A bit for each of the [`VARIABLES`] that it uses.
    variables: u16,
}

impl Facts {
    fn add(&mut self, part: &Self) {
        self.width += part.width;
        self.is_tall |= part.is_tall;
        self.is_written |= part.is_written;
        self.variables |= part.variables;
    }
}

/// The bit for `name` in [`Facts::variables`], if it has one.
fn variable_bit(name: &str) -> u16 {
    VARIABLES.iter().position(|known| *known == name).map_or(0, |index| 1 << index)
}

/// Items, statements, an expression, or any part of those.
#[derive(Clone, Default)]
pub struct Fragment {
    shape: Option<Rc<Shape>>,
    facts: Facts,
}

enum Shape {
    /// Text that is never broken.
    Word(String),
    /// The same, which ends its line.
    Line(String),
    Filled(&'static [stencil::Part], Vec<Fragment>),
    Joined(Separator, Vec<Fragment>),
    /// Parameters between bars, and a body that gets braces if it needs lines of its own.
    Closure(String, Fragment),
}

/// What stands between the members of a list.
#[derive(Clone, Copy)]
pub enum Separator {
    /// Nothing, as between statements.
    None,
    /// `, `, where a line ends if the brackets around the list are broken.
    Comma,
    /// An operator and a space, which start a line if the list is too long for one.
    Operator(&'static str),
}

impl Fragment {
    /// A name, a path, a type or a literal.
    pub fn word(text: impl Into<String>) -> Self {
        let text = text.into();
        let facts = Facts { width: text.len(), ..Facts::default() };
        Self { shape: (facts.width > 0).then(|| Rc::new(Shape::Word(text))), facts }
    }

    /// A use of the variable `name`.
    pub fn variable(name: &str) -> Self {
        let mut word = Self::word(name);
        word.facts.variables = variable_bit(name);
        word
    }

    /// A comment, or other text after which a line ends.
    pub fn line(text: String) -> Self {
        let facts = Facts { width: text.len(), is_tall: true, ..Facts::default() };
        Self { shape: Some(Rc::new(Shape::Line(text))), facts }
    }

    /// The tokens `text` of a user, among which are these `names`.
    pub(super) fn written(text: &str, names: &[String]) -> Self {
        let mut word = Self::word(text);
        word.facts.is_written = !text.is_empty();
        word.facts.variables = names.iter().fold(0, |bits, name| bits | variable_bit(name));
        word
    }

    /// The closure `|parameters| body`.
    pub fn closure(parameters: &str, body: Self) -> Self {
        let head = format!("|{parameters}|");
        let facts = Facts { width: head.len() + 1 + body.facts.width, ..body.facts };
        Self { shape: Some(Rc::new(Shape::Closure(head, body))), facts }
    }

    /// `members` with `separator` between them.
    pub fn joined(separator: Separator, members: impl IntoIterator<Item: ToFragment>) -> Self {
        let mut list = Vec::new();
        for member in members {
            list.push(member.to_fragment());
        }
        Self::of_list(separator, list)
    }

    fn of_list(separator: Separator, mut members: Vec<Self>) -> Self {
        if members.len() < 2 {
            return members.pop().unwrap_or_default();
        }
        let gap = match separator {
            Separator::None => 0,
            Separator::Comma => ", ".len(),
            Separator::Operator(operator) => " ".len() + operator.len(),
        };
        let mut facts = Facts { width: gap * (members.len() - 1), ..Facts::default() };
        for member in &members {
            facts.add(&member.facts);
        }
        Self { shape: Some(Rc::new(Shape::Joined(separator, members))), facts }
    }

    /// Adds `next` at the end.
    pub fn push(&mut self, next: Self) {
        match self.shape.as_mut().map(Rc::get_mut) {
            _ if next.is_empty() => {}
            None => *self = next,
            Some(Some(Shape::Joined(Separator::None, members))) => {
                self.facts.add(&next.facts);
                members.push(next);
            }
            Some(_) => *self = Self::of_list(Separator::None, vec![std::mem::take(self), next]),
        }
    }

    /// Whether there is no code in it.
    pub fn is_empty(&self) -> bool {
        self.facts.width == 0
    }

    /// Whether it uses `variable`, which is one of those that are declared only where they are used.
    pub fn uses(&self, variable: &str) -> bool {
        let bit = variable_bit(variable);
        assert!(bit != 0, "the uses of `{variable}` are not tracked");
        self.facts.variables & bit != 0
    }

    /// Whether some of it is a user's tokens, with a space after each.
    pub fn is_written(&self) -> bool {
        self.facts.is_written
    }

    /// The whole lines of its items or statements, `depth` levels in.
    pub fn lines(&self, depth: usize) -> String {
        layout::lines(self, depth)
    }
}

impl FromIterator<Self> for Fragment {
    fn from_iter<I: IntoIterator<Item = Self>>(members: I) -> Self {
        Self::of_list(Separator::None, members.into_iter().collect())
    }
}

/// On one line.
impl fmt::Display for Fragment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&layout::one_line(self))
    }
}

/// A name, a path or a type that the model holds as text.
pub fn word(text: &str) -> Fragment {
    Fragment::word(text)
}

/// `members` with commas between them.
pub fn commas(members: impl IntoIterator<Item: ToFragment>) -> Fragment {
    Fragment::joined(Separator::Comma, members)
}

/// `members`, one after the other.
pub fn each(members: impl IntoIterator<Item: ToFragment>) -> Fragment {
    Fragment::joined(Separator::None, members)
}

/// `members` with a comma before each, to go on with a list.
pub fn after_commas(members: impl IntoIterator<Item: ToFragment>) -> Fragment {
    match commas(members) {
        list if list.is_empty() => list,
        list => code!(", $list", list),
    }
}

/// The condition that all of `tests` hold; nothing if there are none.
pub fn all_of(tests: impl IntoIterator<Item: ToFragment>) -> Fragment {
    Fragment::joined(Separator::Operator("&& "), tests)
}

/// The condition that any of `tests` holds; nothing if there are none.
pub fn any_of(tests: impl IntoIterator<Item: ToFragment>) -> Fragment {
    Fragment::joined(Separator::Operator("|| "), tests)
}

/// What can fill a hole of [`code!`].
pub trait ToFragment {
    /// Its code.
    fn to_fragment(&self) -> Fragment;
}

impl ToFragment for Fragment {
    fn to_fragment(&self) -> Fragment {
        self.clone()
    }
}

impl<T: ToFragment + ?Sized> ToFragment for &T {
    fn to_fragment(&self) -> Fragment {
        T::to_fragment(self)
    }
}

impl<T: ToFragment> ToFragment for Option<T> {
    fn to_fragment(&self) -> Fragment {
        self.as_ref().map(T::to_fragment).unwrap_or_default()
    }
}

impl ToFragment for str {
    fn to_fragment(&self) -> Fragment {
        Fragment::word(format!("{self:?}"))
    }
}

impl ToFragment for String {
    fn to_fragment(&self) -> Fragment {
        self.as_str().to_fragment()
    }
}

macro_rules! words {
    ($($ty:ty),*) => {$(
        impl ToFragment for $ty {
            fn to_fragment(&self) -> Fragment {
                Fragment::word(self.to_string())
            }
        }
    )*};
}

words!(bool, i64, usize, super::Path);
