//! One definition with thousands of parts is checked as a small one is.

use crate::{DEMO, Run, folder_with};

const COUNT: usize = 2000;

/// `template` for each number below `count`, which stands for `#` as the next does for `@`.
fn each(count: usize, template: &str, separator: &str) -> String {
    let fill = |n: usize| template.replace('#', &n.to_string()).replace('@', &(n + 1).to_string());
    (0..count).map(fill).collect::<Vec<_>>().join(separator)
}

fn generate(definition: &str) -> Run {
    Run::new(folder_with(&[("wide.td", &format!("{DEMO}{definition}"))]), &["wide.td"])
}

fn op(traits: &str, arguments: &str, format: &str) -> Run {
    generate(&format!(
        "def Demo_WideOp : Op<Demo, \"wide\", [{traits}]> {{
           let arguments = (ins {arguments});
           let assemblyFormat = \"{format} attr-dict\";
         }}"
    ))
}

fn optional_attributes(format: &str) -> Run {
    op("", &each(COUNT, "OptionalAttr<I32Attr>:$a#", ", "), format)
}

#[test]
fn groups_that_start_alike_are_told_apart() {
    let rust = optional_attributes(&each(COUNT, "(`,` `k#` $a#^)?", " ")).output();
    let rust: String = rust.split_whitespace().collect();
    let test = |n| format!("parser.sees(&[rt::Unit::COMMA,rt::Unit::Keywords(&[\"k{n}\"])])");
    assert!(rust.contains(&test(0)) && rust.contains(&test(COUNT - 2)));
    // Nothing after the last group starts with a comma.
    assert!(!rust.contains(&test(COUNT - 1)));
}

#[test]
fn a_clash_between_distant_groups_is_found() {
    let (last, groups) = (COUNT - 1, each(COUNT - 1, "(`k#` $a#^)?", " "));
    let errors = optional_attributes(&format!("{groups} (`k7` $a{last}^)?")).errors();
    assert_eq!(errors.matches(": error: ").count(), 1, "{errors}");
    assert!(errors.contains(&format!("when `$a7` is absent, `$a{last}` is taken")), "{errors}");
}

#[test]
fn a_format_gives_up_after_fifty_errors() {
    for (element, cause) in [("$a#", "does not read back"), ("$b#", "has no operand")] {
        let errors = optional_attributes(&each(COUNT, element, " ")).errors();
        assert_eq!(errors.matches(cause).count(), 50, "{errors}");
        assert!(!errors.contains("... and"), "{errors}");
    }
}

#[test]
fn a_type_follows_through_a_long_chain() {
    let traits = each(COUNT, "AllTypesMatch<[\"a#\", \"a@\"]>", ", ");
    let format = format!("{} `:` type($a{COUNT})", each(COUNT + 1, "$a#", " "));
    let rust = op(&traits, &each(COUNT + 1, "AnyType:$a#", ", "), &format).output();
    assert!(rust.contains(&format!("let operand_type_{} = operand_type_{COUNT};", COUNT - 1)));
    assert!(rust.contains("parser.resolve(operand_0, operand_type_1)"));
}

#[test]
fn a_long_list_of_parameters_needs_a_required_one() {
    let optional = each(101, "DefaultValuedParameter<\"int\", \"0\">:$p#", ", ");
    let definition = format!(
        "def Demo_WideType : TypeDef<Demo, \"Wide\"> {{
           let mnemonic = \"wide\";
           let parameters = (ins {optional});
           let assemblyFormat = \"`<` params `>`\";
         }}"
    );
    let errors = generate(&definition).errors();
    assert!(errors.contains("more than 100 parameters, of which none is required"), "{errors}");
}
