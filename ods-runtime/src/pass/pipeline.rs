//! A tree of passes, built in Rust or read from text such as `builtin.module(func.func(cse))`.
//!
//! A pass that is restricted to one op stands only in a pipeline for that op, or for any op.

use super::options::split_outside_brackets;
use super::{Body, Options, Pass, PassInfo};
use crate::{Error, Result, ensure};

/// How deep the text of a pipeline may nest.
const MAX_DEPTH: usize = 64;

/// The passes to run on one kind of op, in order.
pub struct Pipeline {
    /// The name of the ops to run on; without one, every op that is isolated from above.
    pub(super) anchor: Option<String>,
    pub(super) steps: Vec<Step>,
}

pub(super) enum Step {
    /// With the text of its options.
    Pass(PassInfo, String, Box<dyn Pass>),
    Nested(Pipeline),
}

/// How another thread makes the same pipeline.
pub(super) struct Recipe {
    anchor: Option<String>,
    steps: Vec<RecipeStep>,
}

enum RecipeStep {
    Pass(PassInfo, String),
    Nested(Recipe),
}

impl Recipe {
    pub(super) fn build(&self) -> Result<Pipeline> {
        let mut pipeline = Pipeline { anchor: self.anchor.clone(), steps: Vec::new() };
        for step in &self.steps {
            match step {
                RecipeStep::Pass(pass, options) => pipeline.add(pass, options)?,
                RecipeStep::Nested(nested) => pipeline.nest(nested.build()?),
            };
        }
        Ok(pipeline)
    }
}

impl Pipeline {
    /// An empty pipeline for ops of this name. `any` stands for every op that is isolated from above.
    pub fn on(op_name: &str) -> Self {
        Self { anchor: (op_name != "any").then(|| op_name.to_owned()), steps: Vec::new() }
    }

    /// The name of the ops that the pipeline runs on, unless it is for any.
    pub fn anchor(&self) -> Option<&str> {
        self.anchor.as_deref()
    }

    /// Reads a pipeline whose passes are among `passes`.
    pub fn parse(text: &str, passes: &[PassInfo]) -> Result<Self> {
        match split_outside_brackets(text, |c| c == ',')?[..] {
            [only] if is_nested(only) => Self::parse_nested(only, passes, 0),
            _ => Err(Error::new(
                "expected pass pipeline to be wrapped with the anchor operation type, \
                 e.g. 'builtin.module(...)'",
            )),
        }
    }

    /// Appends a pass, with options such as `limit=4 verbose`.
    ///
    /// A pass that is restricted to another op than this pipeline's is nested.
    pub fn add(&mut self, pass: &PassInfo, options: &str) -> Result<&mut Self> {
        let given = Options::parse(pass, options)?;
        let step = match pass.body {
            Body::Pass(create) => Step::Pass(*pass, options.to_owned(), create(&given)?),
            Body::Pipeline(fill) => return fill(&given, self).map(|()| self),
        };
        self.steps.push(match self.foreign_anchor(pass) {
            Some(anchor) => Step::Nested(Self { steps: vec![step], ..Self::on(anchor) }),
            None => step,
        });
        Ok(self)
    }

    /// Appends a pipeline that runs on the ops directly inside this pipeline's op.
    pub fn nest(&mut self, nested: Pipeline) -> &mut Self {
        self.steps.push(Step::Nested(nested));
        self
    }

    /// The recipe, if all passes may run on several threads.
    pub(super) fn parallel_recipe(&self) -> Option<Recipe> {
        let steps = self.steps.iter().map(|step| match step {
            Step::Pass(pass, options, _) => {
                pass.is_parallel.then(|| RecipeStep::Pass(*pass, options.clone()))
            }
            Step::Nested(nested) => nested.parallel_recipe().map(RecipeStep::Nested),
        });
        Some(Recipe { anchor: self.anchor.clone(), steps: steps.collect::<Option<_>>()? })
    }

    /// The op that `pass` needs, if this pipeline is for a different one.
    fn foreign_anchor(&self, pass: &PassInfo) -> Option<&'static str> {
        pass.anchor.filter(|&needed| self.anchor.as_ref().is_some_and(|own| own != needed))
    }

    fn parse_nested(text: &str, passes: &[PassInfo], depth: usize) -> Result<Self> {
        ensure!(depth < MAX_DEPTH, "pass pipeline nests deeper than {MAX_DEPTH}");
        let (anchor, elements) = name_and_content(text, '(', ')')?;
        let mut pipeline = Self::on(anchor);
        for element in split_outside_brackets(elements, |c| c == ',')? {
            if is_nested(element) {
                pipeline.nest(Self::parse_nested(element, passes, depth + 1)?);
                continue;
            }
            let (name, options) = name_and_content(element, '{', '}')?;
            let pass = passes.iter().find(|pass| pass.name == name);
            let pass = pass.ok_or_else(|| {
                Error::new(format!("'{name}' does not refer to a registered pass"))
            })?;
            if let Some(needed) = pipeline.foreign_anchor(pass) {
                return Err(Error::new(format!(
                    "pass '{name}' runs on '{needed}', not on '{anchor}': write '{needed}({name})'"
                )));
            }
            pipeline.add(pass, options)?;
        }
        Ok(pipeline)
    }
}

fn is_nested(element: &str) -> bool {
    element.chars().find(|c| matches!(c, '(' | '{')) == Some('(')
}

/// Splits `name(content)`. The brackets may be left out.
fn name_and_content(text: &str, open: char, close: char) -> Result<(&str, &str)> {
    let Some((name, rest)) = text.split_once(open) else {
        return Ok((text, ""));
    };
    let content = rest.strip_suffix(close);
    let content =
        content.ok_or_else(|| Error::new(format!("expected ',' after `{close}` in '{text}'")))?;
    Ok((name.trim_end(), content))
}
