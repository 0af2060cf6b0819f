include!("../toy.isa");

fn count<T: target::Any>(code: &mut Code<T>) {
    let _ = code.push(popcount(r![0], r![1]));
}

fn main() {}
