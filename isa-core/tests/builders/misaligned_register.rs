include!("../toy.isa");

fn main() {
    let _ = r![3:4];
    let _ = r![16];
}
