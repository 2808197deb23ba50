//! One thread's depth-first search with nogoods.

use std::ops::ControlFlow::{self, Break, Continue};

use super::frame::{Child, Frame};
use super::landmarks::{Distances, Landmarks};
use super::log::ProofLog;
use super::nogood::Nogood;
use super::store::Store;
use super::team::{Member, News};
use crate::bits::{Bits, ones};
use crate::flood::graph::{Flood, Graph};
use crate::flood::heuristics::{Heuristic, layers};
use crate::flood::{Color, Variant};
use crate::search::{Clock, Counts, Pacer, Pass, PassEnd, Status};

/// What all the workers of a run are given.
#[derive(Clone, Copy)]
pub(super) struct Task<'a, const N: usize> {
    pub graph: &'a Graph<'a, N>,
    pub variant: &'a Variant,
    pub log: Option<&'a ProofLog>,
    /// Present under `+order`.
    pub landmarks: Option<&'a Landmarks>,
    pub clock: Clock<'a>,
    pub root: Flood<N>,
}

pub(super) struct Worker<'a, const N: usize> {
    task: Task<'a, N>,
    store: Store<N>,
    /// The nodes on the path, by the slack that their children have left.
    frames: Vec<Frame<N>>,
    /// The unseen sets and colours after each colour-blind step of the last estimate.
    trail: Vec<(Bits<N>, u64)>,
    premises: Vec<u32>,
    news: Vec<News<N>>,
    outbox: Vec<News<N>>,
    counts: Counts,
    pacer: Pacer,
}

impl<'a, const N: usize> Worker<'a, N> {
    pub fn new(task: &Task<'a, N>, memory: u64) -> Self {
        Self {
            task: *task,
            store: Store::new(memory, task.graph.cpu),
            frames: Vec::new(),
            trail: Vec::new(),
            premises: Vec::new(),
            news: Vec::new(),
            outbox: Vec::new(),
            counts: Counts::default(),
            pacer: Pacer::new(),
        }
    }

    /// A worker that knows what this one knows.
    pub fn fork(&self) -> Self {
        Self { store: self.store.clone(), ..Self::new(&self.task, 0) }
    }

    pub fn shrink(&mut self, memory: u64) {
        self.store.set_memory(memory);
    }

    /// The root's estimate. The log gets the reason that there is no solution below it.
    pub fn root_slack(&mut self) -> u32 {
        let root = self.task.root;
        if root.colors == 0 {
            return 0;
        }
        let slack = self.estimate(&root, usize::MAX);
        if let Some(log) = self.task.log {
            log.conclude(log.record(root.unseen.words(), slack - 1, &mut self.premises));
        }
        slack.min(self.task.graph.regions.len()) as u32
    }

    /// One iteration, alone or as a member of a team.
    pub fn search(&mut self, slack: u32, pass: Pass, team: Option<&Member<N>>) -> (PassEnd<Color>, Counts) {
        let root = self.task.root;
        self.frames.resize_with(slack as usize, || Frame::new(root));
        let Break(end) = self.task.graph.cpu.run(
            #[inline(always)]
            || self.walk(pass, team),
        );
        (end, std::mem::take(&mut self.counts))
    }

    #[inline(always)]
    fn walk(
        &mut self,
        pass: Pass,
        team: Option<&Member<N>>,
    ) -> ControlFlow<PassEnd<Color>, std::convert::Infallible> {
        let top = self.frames.len() - 1;
        let (mut level, mut entering) = (top, Some(self.root()));
        loop {
            if let Some(node) = &entering {
                self.claim_expansion(pass, team)?;
                self.expand(level, node, team)?;
            }
            if let Some(team) = team {
                level = self.take_news(level, team);
            }
            entering = self.next_child(level, team);
            if entering.is_some() {
                level -= 1;
                continue;
            }
            let premises = self.task.log.map(|_| &mut self.premises);
            let nogood = self.frames[level].conclude(self.task.graph, premises);
            level += 1;
            let id = self.learn(level, nogood, team);
            if level > top {
                self.task.log.inspect(|log| log.conclude(id));
                return Break(PassEnd::Failed(pass.bound + 1));
            }
        }
    }

    #[inline(always)]
    fn claim_expansion(&mut self, pass: Pass, team: Option<&Member<N>>) -> ControlFlow<PassEnd<Color>> {
        let late = if self.pacer.is_due() { self.must_stop() } else { None };
        let stop = late.or_else(|| match team {
            Some(team) => team.claim(),
            None => (self.counts.expanded == pass.allowance).then_some(Status::NodeLimit),
        });
        stop.map_or(Continue(()), |status| Break(PassEnd::Stopped(status)))
    }

    #[cold]
    fn must_stop(&self) -> Option<Status> {
        self.task
            .clock
            .stop()
            .or_else(|| self.task.log.is_some_and(ProofLog::is_full).then_some(Status::MemoryLimit))
    }

    /// Makes the children that no stored nogood refutes. They have `slack` left.
    #[inline(always)]
    fn expand(
        &mut self,
        slack: usize,
        node: &Child<N>,
        team: Option<&Member<N>>,
    ) -> ControlFlow<PassEnd<Color>> {
        let (graph, flood) = (self.task.graph, node.flood);
        self.counts.expanded += 1;
        let frame = &mut self.frames[slack];
        frame.reset(flood);
        self.store.for_each_within(
            slack,
            &flood.unseen,
            #[inline(always)]
            |nogood| frame.consider(graph, nogood),
        );
        for color in ones(flood.colors & !frame.refuted) {
            if self.frames[slack].is_refuted(color) {
                continue;
            }
            let Some(child) = self.child(node, color) else { continue };
            self.counts.generated += 1;
            if child.flood.colors == 0 {
                self.frames[slack].current = color;
                let path = self.frames[slack..].iter().rev();
                return Break(PassEnd::Found(path.map(|frame| frame.current as Color).collect()));
            }
            if (slack == 0 || !self.task.variant.lazy) && self.estimate(&child.flood, slack) > slack {
                self.learn(slack, self.reason_for_cut(&child.flood), team);
                continue;
            }
            let open = &mut self.frames[slack].open;
            let place = open.iter().take_while(|elder| elder.rank > child.rank).count();
            open.insert(place, child);
        }
        Continue(())
    }

    fn root(&self) -> Child<N> {
        let distances = self.task.landmarks.map_or(Distances::UNKNOWN, |landmarks| *landmarks.from(0));
        Child { flood: self.task.root, distances, color: 0, rank: 0, deferred: false }
    }

    /// The child after `color`, if that uncovers anything.
    #[inline(always)]
    fn child(&self, parent: &Child<N>, color: usize) -> Option<Child<N>> {
        let Task { graph, landmarks, .. } = self.task;
        let mut distances = parent.distances;
        let flood = graph.play_closed(
            &parent.flood,
            color,
            #[inline(always)]
            |region| {
                if let Some(landmarks) = landmarks {
                    distances.shorten(landmarks.from(region));
                }
            },
        )?;
        let rank = if landmarks.is_some() { distances.sum() + flood.unseen.len() } else { 0 };
        Some(Child { flood, distances, color, rank, deferred: false })
    }

    /// A lower bound on the slack of a closed, unsolved position. It may stop just past `enough`.
    #[inline(always)]
    fn estimate(&mut self, flood: &Flood<N>, enough: usize) -> usize {
        let Task { graph, variant, .. } = self.task;
        let mut flood = *flood;
        self.trail.clear();
        if enough > 0 && !matches!(variant.heuristic, Heuristic::Layers) {
            let moves = variant.heuristic.estimate_cold(graph, &flood);
            return moves.saturating_sub(flood.colors.count_ones()).max(1) as usize;
        }
        while flood.colors != 0 {
            self.trail.push((flood.unseen, flood.colors));
            if self.trail.len() > enough {
                break;
            }
            layers::step(graph, &mut flood);
        }
        self.trail.len()
    }

    /// Why the last estimate was too high. Without a trail, the whole position is the reason.
    #[inline(always)]
    fn reason_for_cut(&self, flood: &Flood<N>) -> Nogood<N> {
        if !self.trail.is_empty() {
            return Nogood::from_trail(self.task.graph, &self.trail);
        }
        let mut whole = Nogood::EMPTY;
        whole.add(self.task.graph, flood.unseen);
        whole
    }

    /// The next child that nothing has refuted in the meantime.
    #[inline(always)]
    fn next_child(&mut self, slack: usize, team: Option<&Member<N>>) -> Option<Child<N>> {
        let frame = &mut self.frames[slack];
        loop {
            let child = frame.open.pop()?;
            if frame.is_refuted(child.color) {
                continue;
            }
            if !child.deferred && team.is_some_and(|team| team.mark_busy(&child.flood.unseen, slack)) {
                frame.open.insert(0, Child { deferred: true, ..child });
                continue;
            }
            frame.current = child.color;
            return Some(child);
        }
    }

    /// Hands a new nogood to the log, the store, the team and the node above, and returns its id.
    #[inline(always)]
    fn learn(&mut self, slack: usize, mut nogood: Nogood<N>, team: Option<&Member<N>>) -> u32 {
        if let Some(log) = self.task.log {
            nogood.id = log.record(nogood.regions.words(), slack, &mut self.premises);
        }
        self.store.insert(slack, &nogood);
        if let Some(team) = team {
            team.publish((slack, nogood), &mut self.outbox);
        }
        if let Some(parent) = self.frames.get_mut(slack) {
            parent.consider(self.task.graph, &nogood);
        }
        nogood.id
    }

    /// Takes in the team's nogoods, and returns the level to go on from: a higher one if they
    /// refute a node on the path.
    #[inline(always)]
    fn take_news(&mut self, mut level: usize, team: &Member<N>) -> usize {
        team.receive(&mut self.news);
        for (slack, nogood) in self.news.drain(..) {
            self.store.insert(slack, &nogood);
            if slack >= level
                && let Some(frame) = self.frames.get_mut(slack)
                && nogood.regions.is_subset(&frame.flood.unseen)
            {
                frame.consider(self.task.graph, &nogood);
                if frame.is_refuted(frame.current) {
                    level = slack;
                }
            }
        }
        level
    }
}
