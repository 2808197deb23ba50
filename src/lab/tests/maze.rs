//! Unequal costs, cycles and inconsistent heuristics, on random graphs.

use std::fmt;

use super::*;
use crate::Error;

/// A random directed graph with unequal costs. Node 0 is the goal.
#[derive(Clone)]
struct Maze {
    /// From each node, its targets and their costs.
    edges: Vec<Vec<(usize, u32)>>,
    /// Anything up to the true distance, so far from consistent.
    estimates: Vec<u32>,
    start: usize,
}

impl Maze {
    const NODES: usize = 9;

    fn random(random: &mut Random) -> Self {
        let mut edges_from = |_| {
            (0..random.below(4)).map(|_| (random.below(Self::NODES), 2 + random.below(6) as u32)).collect()
        };
        let edges = (0..Self::NODES).map(&mut edges_from).collect();
        let mut this = Self { edges, estimates: Vec::new(), start: Self::NODES - 1 };
        this.estimates = (0..Self::NODES)
            .map(|node| random.below(1 + this.dijkstra(node).unwrap_or(50) as usize) as u32)
            .collect();
        this
    }

    fn dijkstra(&self, from: usize) -> Option<u32> {
        let (mut queue, mut costs) = (BinaryHeap::from([Reverse((0, from))]), HashMap::new());
        while let Some(Reverse((cost, node))) = queue.pop() {
            if *costs.entry(node).or_insert(cost) == cost {
                queue.extend(self.edges[node].iter().map(|&(target, step)| Reverse((cost + step, target))));
            }
        }
        costs.get(&0).copied()
    }
}

impl Domain for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.start
    }

    fn is_goal(&self, node: &usize) -> bool {
        *node == 0
    }

    fn children(&self, node: &usize, mut child: impl FnMut(usize, usize, u32)) {
        self.edges[*node].iter().enumerate().for_each(|(edge, &(target, cost))| child(edge, target, cost));
    }

    fn cost_ceiling(&self) -> u32 {
        self.dijkstra(self.start).unwrap_or(0) + 8
    }
}

impl Keyed for Maze {
    type Key = usize;

    fn key(&self, node: &usize) -> usize {
        *node
    }
}

impl Puzzle for Maze {
    fn size(&self) -> String {
        Self::NODES.to_string()
    }

    fn starting_at(&self, &start: &usize) -> Self {
        Self { start, ..self.clone() }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.edges, self.estimates)
    }
}

fn maze_lab() -> Lab<Maze> {
    Lab::<Maze>::new("maze", "").generator("9", |_, _, random| Ok(Maze::random(random))).heuristic(
        "erratic",
        "",
        |maze, &node| maze.estimates[node],
    )
}

#[test]
fn unequal_costs_and_an_inconsistent_heuristic_agree_with_dijkstra() {
    let (lab, mut random, mut solvable) = (maze_lab().admissible(), Random::new([3, 0, 0, 0]), 0);
    for _ in 0..400 {
        let maze = Maze::random(&mut random);
        let optimum = maze.dijkstra(maze.start);
        // Without a solution, a weighted search goes round every cycle up to its ceiling.
        if optimum.is_some() || maze.estimates[maze.start] < 8 {
            solvable += u32::from(optimum.is_some());
            check_searches(&lab, "erratic", maze, optimum, &mut random);
        }
    }
    assert!(solvable > 100);
}

#[test]
fn a_star_expands_a_position_again_when_it_finds_a_cheaper_way_to_it() {
    // From 3, the cheap way to 1 leads through 2, whose estimate puts it off until 1 has been expanded.
    let edges = vec![vec![], vec![(0, 10)], vec![(1, 1)], vec![(1, 5), (2, 1)]];
    let instance = instance_of(&maze_lab(), Maze { edges, estimates: vec![0, 0, 11, 0], start: 3 });
    let record = with_bench(&Limits::default(), 1, |bench| {
        instance.run(&variant_of(&maze_lab(), "erratic+astar").unwrap(), bench)
    })
    .unwrap();
    assert_eq!((record.cost(), record.expanded, record.expanded_before_last), (Some(12), Some(4), Some(2)));
    assert_eq!(record.counters, [("reopened", 1)]);
}

#[test]
fn an_optimum_of_an_unproved_heuristic_is_checked_unless_a_limit_prevents_it() {
    let edges = vec![vec![], vec![(0, 1)], vec![(1, 1), (0, 5)]];
    let instance = instance_of(&maze_lab(), Maze { edges, estimates: vec![0, 9, 5], start: 2 });
    let checked = |limits: &Limits| {
        let variant = variant_of(&maze_lab(), "erratic").unwrap();
        with_bench(limits, 1, |bench| {
            let mut record = instance.run(&variant, bench).unwrap();
            assert_eq!((record.status, record.cost()), (RunStatus::Optimal, Some(5)));
            record.ask_referee(&instance, &variant, &maze_lab().erased(), bench).map(|()| record)
        })
    };
    assert!(matches!(checked(&Limits::default()), Err(Error::Check(fault)) if fault.contains("a cost of 2")));
    let unconfirmed = checked(&Limits { nodes: Some(1), ..Limits::default() }).unwrap();
    assert_eq!((unconfirmed.status, unconfirmed.lower_bound), (RunStatus::Solved, Some(2)));
    assert!(unconfirmed.note.unwrap().contains("node_limit"));
}
