include!("../toy.isa");

fn main() {
    let _ = Code::<Old>::new().push(popcount(r![0], r![1]));
}
