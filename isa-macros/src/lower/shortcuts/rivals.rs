//! What the parser would try first. A shortcut stays only if its text is sure to make all of that fail.
//!
//! A rival is an automaton that takes every text that some steps could read, however it is spaced or capitalized. It may
//! take more, which only costs shortcuts.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use isa_tables::{Digits, ones};

use super::fork::Fork;
use super::hop::{BLANKS, DIGITS, Hop, Tail, WORD};
use crate::model::{Alternative, File, Kind, Starts, Step, Ty};

pub type Rival<'m> = Rc<Node<'m>>;

pub enum Node<'m> {
    Accept,
    /// It accepts if one of these bytes is next.
    OneOf(u128),
    Text(&'m [u8], Rival<'m>),
    /// No word goes on here.
    Break(Rival<'m>),
    /// An integer, or a register's number.
    Number(Tail, Rival<'m>),
    Either(Vec<Rival<'m>>),
    /// It does not accept without text.
    Some(Rival<'m>),
    /// Few get as far as a type, so its automaton is made only then.
    Value(&'m Ty, Rival<'m>, OnceCell<Rival<'m>>),
}

/// A node, and how much of its text has been read.
type State<'m> = (Rival<'m>, usize);

/// Makes the rivals of one syntax, which has this word to negate a flag.
#[derive(Clone, Copy)]
pub struct Rivals<'m>(pub &'m str);

pub fn accept<'m>() -> Rival<'m> {
    Rc::new(Node::Accept)
}

pub fn either<'m>(all: impl Iterator<Item = Rival<'m>>) -> Rival<'m> {
    Rc::new(Node::Either(all.collect()))
}

pub fn text<'m>(text: &'m str, then: &Rival<'m>) -> Rival<'m> {
    Rc::new(Node::Text(text.as_bytes(), then.clone()))
}

/// A spelling that has to end where a word does.
pub fn name<'m>(spelling: &'m str, then: &Rival<'m>) -> Rival<'m> {
    let ends_word = spelling.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '_');
    text(spelling, &if ends_word { Rc::new(Node::Break(then.clone())) } else { then.clone() })
}

/// Anything that starts so.
fn roughly<'m>(starts: Starts, then: &Rival<'m>) -> Rival<'m> {
    either([Rc::new(Node::OneOf(starts.bytes()))].into_iter().chain(starts.may_be_empty().then(|| then.clone())))
}

fn register<'m>(file: &'m File, then: &Rival<'m>) -> Rival<'m> {
    let index = Rc::new(Node::Number(Tail::Number(Digits::Register), then.clone()));
    let numbers = match &file.range {
        Some([open, ..]) => either([index, text(open, &accept())].into_iter()),
        None => index,
    };
    let prefixes = file.other_prefixes.iter().chain([&file.prefix]).filter(|_| file.numbered > 0);
    let names = file.names.iter().flat_map(|it| &it.spellings).map(|it| name(it, then));
    let list = file.range.as_ref().map(|_| text("[", &accept()));
    either(prefixes.map(|prefix| text(prefix, &numbers)).chain(names).chain(list))
}

impl<'m> Rivals<'m> {
    pub fn value(ty: &'m Ty, then: &Rival<'m>) -> Rival<'m> {
        Rc::new(Node::Value(ty, then.clone(), OnceCell::new()))
    }

    fn of_kind(self, ty: &'m Ty, then: &Rival<'m>) -> Rival<'m> {
        match &ty.kind {
            Kind::Flag | Kind::Integer { .. } => Rc::new(Node::Number(Tail::Number(Digits::Integer), then.clone())),
            Kind::Modifier { group, allowed } => {
                // Another spelling may stand for an allowed code.
                let is_allowed = |code: u32| allowed.iter().any(|&at| group.members[at].code == code);
                let members =
                    group.members.iter().filter(|it| allowed.len() == group.members.len() || is_allowed(it.code));
                either(members.flat_map(|it| &it.spellings).map(|it| name(it, then)))
            }
            Kind::Register { file, .. } => register(file, then),
            Kind::Input(inner) => Self::value(inner, then),
            Kind::Union(members) => either(members.iter().map(|it| Self::value(it, then))),
            Kind::Layout { cases, .. } => either(cases.iter().map(|it| self.steps(&it.frame.steps, then))),
            Kind::List { .. } | Kind::Offset { .. } | Kind::Custom { .. } => roughly(ty.starts, then),
        }
    }

    pub fn steps(self, steps: &'m [Step], then: &Rival<'m>) -> Rival<'m> {
        steps.iter().rev().fold(then.clone(), |then, step| self.step(step, &then))
    }

    /// For steps that count only if they have text.
    pub fn item(self, steps: &'m [Step]) -> Rival<'m> {
        Rc::new(Node::Some(self.steps(steps, &accept())))
    }

    /// The flag's text, or that after the negation.
    pub fn flag(self, flag: &'m Alternative, then: &Rival<'m>) -> Rival<'m> {
        let negated = match &flag.steps[..] {
            [Step::Text(word)] if !self.0.is_empty() => word.strip_prefix(' '),
            _ => None,
        };
        let negated = negated.map(|word| text(" ", &text(self.0, &text(word, then))));
        either([self.steps(&flag.steps, then)].into_iter().chain(negated))
    }

    fn step(self, step: &'m Step, then: &Rival<'m>) -> Rival<'m> {
        match step {
            Step::Text(words) => text(words, then),
            Step::Field(field, _) => Self::value(&field.ty, then),
            Step::Optional(it) => either([self.steps(&it.steps, then), then.clone()].into_iter()),
            Step::Flag(it) => either([self.flag(it, then), then.clone()].into_iter()),
            Step::Choice(all) => {
                either(all.iter().filter(|it| it.mode.is_read()).map(|it| self.steps(&it.steps, then)))
            }
            Step::AnyOrder(items) => either(items.iter().map(|it| self.item(it)).chain([then.clone()])),
            Step::Mnemonic | Step::List(..) | Step::Glued(_) => {
                roughly(Starts::steps(std::slice::from_ref(step)), then)
            }
        }
    }

    /// The shortcuts at whose start the rival fails.
    pub fn beat(self, rival: &Rival<'m>, fork: &Fork) -> Fork {
        self.filter(fork, &[(rival.clone(), 0)], &mut Vec::new())
    }

    fn filter(self, fork: &Fork, states: &[State<'m>], done: &mut Vec<(Fork, Vec<State<'m>>, Fork)>) -> Fork {
        let is_same = |a: &State<'m>, b: &State<'m>| Rc::ptr_eq(&a.0, &b.0) && a.1 == b.1;
        let covers =
            |known: &[State<'m>]| known.len() == states.len() && known.iter().zip(states).all(|(a, b)| is_same(a, b));
        if let Some((.., new)) = done.iter().rfind(|(old, known, _)| old.address() == fork.address() && covers(known)) {
            return new.clone();
        }
        let takes = self.moves(states, 0, Tail::Nothing).takes;
        let mut known = HashMap::new();
        let mut hops = Vec::new();
        for hop in fork.iter() {
            let is_clear = hop.bytes_at(0) & takes == 0;
            let Some(left) = (if is_clear { Some(Vec::new()) } else { self.after(hop, states, &mut known) }) else {
                continue;
            };
            let mut hop = hop.clone();
            match &hop.then {
                _ if left.is_empty() => {}
                Some(then) => hop.then = Some(self.filter(then, &left, done)),
                None => hop.stops |= self.moves(&left, 0, Tail::Nothing).takes,
            }
            if hop.stops != u128::MAX && hop.then.as_ref().is_none_or(|then| !then.is_empty()) {
                hops.push(hop);
            }
        }
        let new = Fork::from(hops);
        done.push((fork.clone(), states.to_vec(), new.clone()));
        new
    }

    /// The states that are left after a hop's text, unless a rival may have accepted by then. Many names start alike,
    /// so `known` keeps the moves after each start of a head.
    fn after(
        self,
        hop: &Hop,
        states: &[State<'m>],
        known: &mut HashMap<(u64, u8), Rc<Moves<'m>>>,
    ) -> Option<Vec<State<'m>>> {
        let mut last: Option<Rc<Moves<'m>>> = None;
        for at in 0..hop.len {
            let left = last.as_ref().map_or(states, |it| &it.states);
            if left.is_empty() {
                break;
            }
            let start = known.entry((hop.head & ones(8 * (at + 1)), at));
            let moves = start.or_insert_with(|| self.moves(left, hop.bytes_at(at), Tail::Nothing).into());
            last = Some((!moves.may_accept).then(|| moves.clone())?);
        }
        let left = last.as_ref().map_or(states, |it| &it.states);
        let Tail::Number(_) = hop.tail else { return Some(left.to_vec()) };
        Some(self.moves(left, DIGITS, hop.tail)).filter(|it| !it.may_accept).map(|it| it.states)
    }

    fn moves(self, states: &[State<'m>], bytes: u128, tail: Tail) -> Moves<'m> {
        let mut moves = Moves { rivals: self, bytes, tail, states: Vec::new(), takes: 0, may_accept: false };
        for (rival, at) in states {
            moves.visit(rival, *at, u128::MAX, false);
        }
        moves
    }
}

/// What becomes of rivals at one byte, or at one number.
struct Moves<'m> {
    rivals: Rivals<'m>,
    bytes: u128,
    tail: Tail,
    states: Vec<State<'m>>,
    may_accept: bool,
    /// All the bytes at which some rival would accept or go on.
    takes: u128,
}

impl<'m> Moves<'m> {
    fn accepts_at(&mut self, bytes: u128) {
        self.takes |= bytes;
        self.may_accept |= bytes & self.bytes != 0;
    }

    fn goes_at(&mut self, bytes: u128, rival: &Rival<'m>, at: usize) {
        self.takes |= bytes;
        if bytes & self.bytes != 0 && !self.states.last().is_some_and(|it| Rc::ptr_eq(&it.0, rival) && it.1 == at) {
            self.states.push((rival.clone(), at));
        }
    }

    /// Only the `allowed` bytes can be next.
    fn visit(&mut self, rival: &Rival<'m>, at: usize, allowed: u128, needs_text: bool) {
        match &**rival {
            Node::Accept if needs_text => {}
            Node::Accept => self.accepts_at(allowed),
            Node::OneOf(bytes) => {
                self.goes_at(BLANKS, rival, 0);
                self.accepts_at(bytes & allowed & !BLANKS);
            }
            Node::Text(text, then) => match text.get(at) {
                None => self.visit(then, 0, allowed, needs_text),
                // Where commas are optional, either may be missing or stand for the other.
                Some(b' ' | b',') => {
                    self.goes_at(1 << b',', rival, at + 1);
                    self.visit(rival, at + 1, allowed, needs_text);
                }
                Some(wanted) => {
                    let bytes = 1 << (wanted.to_ascii_lowercase() & 127) | 1 << (wanted.to_ascii_uppercase() & 127);
                    let is_word = |byte: u8| byte < 128 && WORD >> byte & 1 != 0;
                    if at == 0 || !is_word(*wanted) || !is_word(text[at - 1]) {
                        self.goes_at(BLANKS, rival, at);
                    }
                    self.goes_at(bytes & allowed, rival, at + 1);
                    self.may_accept |= bytes & DIGITS != 0 && self.tail != Tail::Nothing;
                }
            },
            Node::Break(then) => self.visit(then, 0, allowed & !WORD, needs_text),
            Node::Number(tail, then) if *tail == self.tail => self.goes_at(DIGITS, then, 0),
            Node::Number(Tail::Number(Digits::Integer), _) => {
                self.goes_at(BLANKS | 1 << b'-', rival, 0);
                self.accepts_at(Starts::INTEGER.bytes() & allowed & !(1 << b'-'));
            }
            Node::Number(..) => self.accepts_at(DIGITS),
            Node::Either(all) => all.iter().for_each(|it| self.visit(it, 0, allowed, needs_text)),
            Node::Some(inner) => self.visit(inner, 0, allowed, true),
            Node::Value(ty, then, _) if (ty.starts.bytes() | BLANKS) & self.bytes == 0 => {
                self.takes |= ty.starts.bytes() | BLANKS;
                if ty.starts.may_be_empty() {
                    self.visit(then, 0, allowed, needs_text);
                }
            }
            Node::Value(ty, then, made) => {
                let rivals = self.rivals;
                self.visit(made.get_or_init(|| rivals.of_kind(ty, then)), 0, allowed, needs_text);
            }
        }
    }
}
