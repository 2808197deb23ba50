use super::*;
use crate::bits::Cpu;
use crate::flood::Board;
use crate::flood::graph::Graph;
use crate::flood::learn::Tuning;
use crate::flood::learn::landmarks::Landmarks;
use crate::flood::regions::Regions;
use crate::search::{Limits, Threads};

#[test]
fn every_rung_is_where_its_moves_lead_and_a_helper_changes_none() {
    let (variant, limits, cpu) = ("best".parse().unwrap(), Limits::default(), Cpu::detect());
    for (number, width) in (1..).zip([1, PARENTS, WIDTH_PER_HELPER, WIDTH_PER_HELPER + 1, 150]) {
        let regions = Regions::new(&Board::random(14, 14, 6, 1, number).unwrap());
        let (graph, landmarks) = (Graph::<4>::new(&regions, 6, cpu), Landmarks::new(&regions, cpu));
        let task = Task {
            graph: &graph,
            evaluator: None,
            switches: crate::flood::switches::Switches::of(&variant),
            tuning: &Tuning::MEASURED,
            log: None,
            landmarks: Some(&landmarks),
        };
        let [alone, helped] = [1, 3].map(|count| {
            let threads = Threads::new(count);
            let beam = Beam::search(&task, &task.root(), width, 20, &Crew::new(&limits, &threads)).unwrap();
            assert_eq!(beam.threads, count.min(1 + width / WIDTH_PER_HELPER));
            for rung in &beam.rungs {
                let play = |node, &color: &Color| task.child(&node, color.into()).unwrap();
                let reached = beam.moves_to(rung).iter().fold(task.root(), play);
                assert!(reached.flood.unseen == rung.node.flood.unseen);
            }
            let widest = beam.rungs.chunk_by(|one, next| one.depth == next.depth).map(<[_]>::len).max();
            assert_eq!(widest, Some(width));
            Vec::from_iter(beam.rungs.iter().map(|rung| (rung.parent, rung.color)))
        });
        assert_eq!(alone, helped);
    }
}
