//! An expression over the elements of some arrays, as a front end would hand it over.

use crate::backend::Op;

/// One value for each element. Its operands are earlier nodes.
pub enum Node {
    /// The element of the array with this index.
    Input(usize),
    /// The entry for the element's index, modulo the length, which is a power of two.
    Table(Vec<f32>),
    Binary(Op, usize, Argument),
}

pub enum Argument {
    Node(usize),
    Constant(f32),
}

/// The last node is the result.
pub struct Graph {
    pub inputs: usize,
    pub nodes: Vec<Node>,
}

impl Graph {
    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// `max(x * TABLE[i & 7] + y / 2, 0)`
    pub fn example() -> Self {
        let mut graph = Self { inputs: 2, nodes: Vec::new() };
        let factor = graph.add(Node::Table(vec![1.0, 2.0, 3.0, 5.0, 8.0, 13.0, 21.0, -34.0]));
        let x = graph.add(Node::Input(0));
        let y = graph.add(Node::Input(1));
        let product = graph.add(Node::Binary(Op::MultiplyFloats, x, Argument::Node(factor)));
        let half = graph.add(Node::Binary(Op::MultiplyFloats, y, Argument::Constant(0.5)));
        let sum = graph.add(Node::Binary(Op::AddFloats, product, Argument::Node(half)));
        graph.add(Node::Binary(Op::LargerFloat, sum, Argument::Constant(0.0)));
        graph
    }
}
