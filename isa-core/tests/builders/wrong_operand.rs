include!("../toy.isa");

fn main() {
    let _ = mov(r![0], r![2:3]);
    let _ = mov(Flag::new(0).unwrap(), r![2]);
    let _ = fneg(r![0], r![1]).round(Cache::Skip);
}
