// Each hook that is left out is named, with what to write.

mod oven {
    include!("../golden/oven.rs");
}

fn main() {}
