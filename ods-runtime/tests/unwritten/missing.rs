// Each hook that is left out is named, with what to write.

mod oven {
    include!("../../../tests/golden/oven.rs");
}

fn main() {}
