//! Generates the dialect from its definition.

fn main() -> Result<(), ods_gen::Error> {
    ods_gen::Build::new().file("Toy.td").generate()
}
