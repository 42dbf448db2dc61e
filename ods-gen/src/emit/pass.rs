//! Passes: a struct of options for each, its entry for drivers, and the list of them all.

use super::items::{self, Items, doc};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Anchor, Module, OptionForm, Pass, PassOption};
use crate::rust::{Fragment, Ty, code, commas, each, word};

pub fn emit(out: &mut Items, module: &Module, pass: &Pass) {
    let title = format!("The pass {}", rustdoc::code(&format!("--{}", pass.name)));
    out.push_documented(&rustdoc::lines(&title, &pass.docs), structure(pass));
    out.push(defaults(pass));
    out.push(info(module, pass));
    out.push(declaration(pass));
}

/// The constant that a driver takes.
pub fn list(out: &mut Items, module: &Module) {
    if module.passes.is_empty() {
        return;
    }
    let infos: Vec<_> =
        module.passes.iter().map(|pass| format!("{}::INFO", pass.rust_name)).collect();
    let mut lines = Lines::docs(&["The passes that are declared here.".to_owned()]);
    lines.append(&Lines::filled(0, "pub const PASSES: &[rt::pass::PassInfo] = &[", &infos, "];"));
    out.push_lines(&lines);
}

fn derives_default(pass: &Pass) -> bool {
    pass.statistics.is_empty() && pass.options.iter().all(|option| option.default.is_none())
}

/// The Rust type of the option's field.
pub fn field_type(option: &PassOption) -> Ty {
    let ty = option.ty.clone();
    match option.form {
        OptionForm::Switch | OptionForm::Single => ty,
        OptionForm::Optional => ty.option(),
        OptionForm::List => ty.vec(),
    }
}

fn structure(pass: &Pass) -> Fragment {
    let field = |label: &str, description: &str, name: &str, ty: Ty| {
        let (docs, name) =
            (doc(&rustdoc::sentence(&rustdoc::code(label), description)), word(name));
        code!("$docs pub $name: $ty,", docs, name, ty)
    };
    let options = (pass.options.iter()).map(|option| {
        field(&option.name, &option.description, &option.rust_name, field_type(option))
    });
    let statistics = pass.statistics.iter().map(|counter| {
        field(&counter.name, &counter.description, &counter.rust_name, "rt::pass::Statistic".into())
    });
    let fields: Fragment = options.chain(statistics).collect();
    let body = if fields.is_empty() { code!(";") } else { code!(" {\n$fields }", fields) };
    let default = derives_default(pass).then(|| code!(", Default"));
    let (name, lints) = (word(&pass.rust_name), items::type_name_lints([pass.rust_name.as_str()]));
    code!(
        "#[derive(Clone, Debug$default)] $lints pub struct $name$body",
        default,
        lints,
        name,
        body
    )
}

fn defaults(pass: &Pass) -> Fragment {
    if derives_default(pass) {
        return Fragment::default();
    }
    let options = pass.options.iter().map(|option| {
        let name = word(&option.rust_name);
        match (&option.default, option.form) {
            (Some((value, _)), OptionForm::Optional) => code!("$name: Some($value)", name, value),
            (Some((value, _)), OptionForm::List) => {
                code!("$name: Vec::from([$value])", name, value)
            }
            (Some((value, _)), _) => code!("$name: $value", name, value),
            (None, OptionForm::Switch) => code!("$name: false", name),
            (None, _) => code!("$name: Default::default()", name),
        }
    });
    let statistics = pass.statistics.iter().map(|counter| {
        let (field, name) = (word(&counter.rust_name), &counter.name);
        let description = one_line(&counter.description);
        code!("$field: rt::pass::Statistic::new($name, $description)", field, name, description)
    });
    let (name, fields) = (word(&pass.rust_name), options.chain(statistics));
    code!(
        "impl Default for $name { fn default() -> Self { Self { $fields } } }",
        name,
        fields = commas(fields)
    )
}

fn info(module: &Module, pass: &Pass) -> Fragment {
    let (name, flag, summary) = (word(&pass.rust_name), &pass.name, one_line(&pass.docs.summary));
    let create = match module.hooks_are_optional {
        true => code!("rt::hooks::IfWritten::<Self>::CREATE_PASS"),
        false => code!("rt::pass::create::<Self>"),
    };
    let anchor = match &pass.anchor {
        Anchor::Op { name, .. } => Some(code!(".on($name)", name)),
        Anchor::Any | Anchor::Interface { .. } => None,
    };
    let options = pass.options.iter().map(|option| {
        let (name, help) = (&option.name, help(option));
        code!("($name, $help)", name, help)
    });
    let options = (!pass.options.is_empty())
        .then(|| code!(".with_options(&[$options])", options = commas(options)));
    code!(
        "impl $name {
            /// What drivers and pipelines know of the pass.
            pub const INFO: rt::pass::PassInfo =
                rt::pass::PassInfo::new($flag, $summary, $create).in_parallel()$anchor$options;
        }",
        name,
        flag,
        summary,
        create,
        anchor,
        options
    )
}

/// The option's line in `--help`.
fn help(option: &PassOption) -> String {
    let cases = (!option.cases.is_empty()).then(|| format!("[{}]", option.cases.join(", ")));
    let default = option.default.as_ref().map(|(_, written)| format!("(default: {written})"));
    let parts = [Some(option.description.clone()), cases, default];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn declaration(pass: &Pass) -> Fragment {
    let (name, root) = (word(&pass.rust_name), word(pass.anchor.root_type()));
    let reads = pass.options.iter().map(|option| {
        let (field, flag) = (word(&option.rust_name), &option.name);
        let read = word(match option.form {
            OptionForm::Switch => "read_flag",
            OptionForm::Single => "read",
            OptionForm::Optional => "read_optional",
            OptionForm::List => "read_list",
        });
        code!("options.$read($flag, &mut self.$field)?;", read, flag, field)
    });
    let read_options = (!pass.options.is_empty()).then(|| {
        code!(
            "fn read_options(&mut self, options: &rt::pass::Options<'_>) -> Result {
                $reads
                Ok(())
            }",
            reads = each(reads)
        )
    });
    let counters = pass
        .statistics
        .iter()
        .map(|counter| Fragment::word(format!("&self.{}", counter.rust_name)));
    let statistics = (!pass.statistics.is_empty()).then(|| {
        code!(
            "fn statistics(&self) -> Vec<&rt::pass::Statistic> {
                Vec::from([$counters])
            }",
            counters = commas(counters)
        )
    });
    code!(
        "impl rt::pass::DeclaredPass for $name {
            type Root = $root;
            $read_options
            $statistics
        }",
        name,
        root,
        read_options,
        statistics
    )
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
