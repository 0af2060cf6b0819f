include!("../toy.isa");

fn main() {
    let _ = mov(r![0], 1.0);
}
