include!("../toy.isa");

fn main() {
    let _ = mov(r![0], r![1]).round(Round::Zero);
}
