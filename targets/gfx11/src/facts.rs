//! How this generation spells its waits.

isa_amdgpu::rdna_spelling!(SWaitcntDepctr);

fn read_waitcnt<T: Own>(wait: &Instruction<T>) -> Option<Counts> {
    let [vm, exp, lgkm] = [Field::Vmcnt, Field::Expcnt, Field::Lgkmcnt].map(|field| wait.get(field));
    Some(Counts::of(&[(Load, vm?), (Exp, exp?), (Ds, lgkm?)]))
}

fn waitcnt<T: Own>(counts: &Counts) -> Built<T> {
    let wait = Dynamic::new(Opcode::SWaitcnt, []).with(Field::Vmcnt, counts[Load]);
    Instruction::new(wait.with(Field::Expcnt, counts[Exp]).with(Field::Lgkmcnt, counts[Ds]))
}

/// Any register but `null` adds an unknown number to the count.
fn read_one<T: Own>(wait: &Instruction<T>, counter: Counter) -> Option<Counts> {
    let count = wait.get(Simm16).filter(|_| wait.accesses().is_empty())?;
    Some(Counts::of(&[(counter, count)]))
}

fn stores<T: Own>(counts: &Counts) -> Built<T> {
    Instruction::new(Dynamic::new(Opcode::SWaitcntVscnt, [crate::NULL.into_operand(), counts[Store].into_operand()]))
}

/// The facts of a target with this hardware, which are the same for both wave sizes.
pub const fn facts<T: Own>(chip: &'static facts::Chip) -> Facts<T> {
    use Opcode::{SWaitIdle, SWaitcnt, SWaitcntExpcnt, SWaitcntLgkmcnt, SWaitcntVmcnt, SWaitcntVscnt};
    let waits = const {
        &[
            Wait { opcode: SWaitcnt, counters: &[Load, Exp, Ds], read: read_waitcnt, build: Some(waitcnt) },
            Wait { opcode: SWaitcntVscnt, counters: &[Store], read: |it| read_one(it, Store), build: Some(stores) },
            alu(),
            Wait { opcode: SWaitcntVmcnt, counters: &[], read: |it| read_one(it, Load), build: None },
            Wait { opcode: SWaitcntExpcnt, counters: &[], read: |it| read_one(it, Exp), build: None },
            Wait { opcode: SWaitcntLgkmcnt, counters: &[], read: |it| read_one(it, Ds), build: None },
            Wait { opcode: SWaitIdle, counters: &[], read: |_| Some(Counts::ZERO), build: None },
        ]
    };
    rdna(chip, waits, None)
}
