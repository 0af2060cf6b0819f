//! A machine that runs one path at a time through a listing in IGA's syntax, and stops at a race.
//!
//! It shares nothing with the crate: it reads SWSB, pipes and branches from the text, and is told the bytes that each
//! instruction uses. Nothing finishes until it is waited for, or ten more instructions have entered its pipe.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use isa_harness::Random;

/// For each register, such as `r2` or `f0`, a bit for each of its bytes.
pub type Bytes = BTreeMap<String, u32>;

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub offset: i64,
    pub text: String,
    pub reads: Bytes,
    pub writes: Bytes,
}

fn common<'a>(a: &'a Bytes, b: &'a Bytes) -> impl Iterator<Item = &'a String> {
    a.iter().filter(|(name, bytes)| b.get(*name).is_some_and(|other| other & *bytes != 0)).map(|(name, _)| name)
}

fn pipe_of(operand: &str) -> usize {
    usize::from([":f", ":hf", ":bf", ":vf"].iter().any(|ty| operand.ends_with(ty)))
}

impl Line {
    /// The words from the mnemonic up to the options.
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split('{').next().unwrap().split_whitespace().skip_while(|word| word.starts_with('('))
    }

    fn mnemonic(&self) -> &str {
        self.words().next().unwrap().split('.').next().unwrap()
    }

    fn options(&self) -> impl Iterator<Item = &str> {
        self.text.split(['{', '}']).nth(1).unwrap_or("").split(',')
    }

    /// The pipe of each operand that has a type: 0 for integers and 1 for floats.
    fn types(&self) -> impl Iterator<Item = usize> {
        self.words().filter(|word| word.contains(':')).map(pipe_of)
    }

    fn pipe(&self) -> Option<usize> {
        let others = ["send", "sendc", "math", "dpas", "dpasw", "sync", "nop", "illegal"];
        (!others.contains(&self.mnemonic())).then(|| self.types().next().unwrap_or(0))
    }
}

#[derive(Default)]
struct Machine<'a> {
    /// The newest come first.
    pipes: [VecDeque<&'a Line>; 2],
    /// Each with its token, and whether it may still read. In a chain of `dpas`, the token comes with the last.
    flying: Vec<(&'a Line, Option<u32>, bool)>,
}

impl<'a> Machine<'a> {
    fn wait_for(&mut self, tokens: impl Fn(u32) -> bool, only_reads: bool) {
        self.flying.retain_mut(|(_, token, reads)| {
            let is_meant = token.is_some_and(&tokens);
            *reads &= !is_meant;
            only_reads || !is_meant
        });
    }

    /// Returns the token that it takes.
    fn wait(&mut self, line: &Line) -> Option<u32> {
        if let [kind @ ("sync.allrd" | "sync.allwr"), set] = Vec::from_iter(line.words())[..] {
            let named = BTreeSet::from_iter(set.split(['(', '$', ',', ')']).filter_map(|it| it.parse::<u32>().ok()));
            self.wait_for(|token| set == "null" || named.contains(&token), kind == "sync.allrd");
        }
        let mut taken = None;
        for option in line.options() {
            if let Some((letter, distance)) = option.split_once('@') {
                let inferred = line.types().skip(1).min();
                for (pipe, name) in ["I", "F"].into_iter().enumerate() {
                    if letter == name || letter == "A" || letter.is_empty() && inferred == Some(pipe) {
                        self.pipes[pipe].truncate(distance.parse::<usize>().unwrap() - 1);
                    }
                }
            } else if let Some(token) = option.strip_prefix('$') {
                let (number, kind) = token.split_once('.').unwrap_or((token, ""));
                let number = number.parse().unwrap();
                self.wait_for(|token| token == number, kind == "src");
                taken = kind.is_empty().then_some(number);
            }
        }
        taken
    }

    fn run(&mut self, line: &'a Line) -> Result<(), String> {
        let taken = self.wait(line);
        let pipe = line.pipe();
        let race = |earlier: &Line, register: Option<&String>| {
            register.map_or(Ok(()), |it| {
                Err(format!("`{}` at {} races with `{}` on {it}", line.text, line.offset, earlier.text))
            })
        };
        let overwritten = |earlier: &'a Line, reads: bool| {
            common(&earlier.writes, &line.writes).chain(common(&earlier.reads, &line.writes).filter(|_| reads)).next()
        };
        for (own, earlier) in self.pipes.iter().enumerate().flat_map(|(own, all)| all.iter().map(move |it| (own, it))) {
            let is_forwarded = |name: &String| pipe == Some(own) && (name.starts_with("acc") || name.starts_with('f'));
            race(earlier, common(&earlier.writes, &line.reads).find(|name| !is_forwarded(name)))?;
            race(earlier, overwritten(earlier, true).filter(|_| pipe != Some(own)))?;
        }
        let is_dpas = line.mnemonic().starts_with("dpas");
        for &(earlier, token, reads) in &self.flying {
            race(earlier, common(&earlier.writes, &line.reads).next())?;
            race(earlier, overwritten(earlier, reads).filter(|_| !(is_dpas && token.is_none())))?;
        }
        if let Some(pipe) = pipe {
            self.pipes[pipe].push_front(line);
            self.pipes[pipe].truncate(10);
        } else if !["sync", "nop"].contains(&line.mnemonic()) {
            let chain = self
                .flying
                .iter_mut()
                .filter(|(earlier, token, _)| is_dpas && token.is_none() && earlier.text.contains("Atomic"));
            chain.for_each(|(_, token, _)| *token = taken);
            self.flying.push((line, taken, true));
        }
        Ok(())
    }
}

/// Runs so many random paths from the line `start`, and returns the offsets that they have reached.
pub fn run(lines: &[Line], start: usize, paths: usize, random: &mut Random) -> Result<BTreeSet<i64>, String> {
    let mut reached = BTreeSet::new();
    for _ in 0..paths {
        let mut machine = Machine::default();
        let mut callers = Vec::new();
        let mut visits = BTreeMap::<i64, u32>::new();
        let mut at = start;
        while let Some(line) = lines.get(at).filter(|line| line.mnemonic() != "illegal") {
            machine.run(line)?;
            reached.insert(line.offset);
            let turns = visits.entry(line.offset).or_default();
            *turns += 1;
            if *turns > 20 || line.options().any(|option| option == "EOT") {
                break;
            }
            let index = |distance: i64| lines.partition_point(|other| other.offset < line.offset + distance);
            let mut ways = Vec::from_iter(line.words().filter_map(|word| word.parse().ok()).map(index));
            match line.mnemonic() {
                "call" => callers.push(at + 1),
                "ret" => ways.push(callers.pop().unwrap_or(lines.len())),
                "jmpi" if !line.text.contains('&') => {}
                _ => ways.push(at + 1),
            }
            at = ways[random.bits() as usize % ways.len()];
        }
    }
    Ok(reached)
}
