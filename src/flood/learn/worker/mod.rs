//! One thread's depth-first search with nogoods.

mod meet;
mod news;
mod shrink;

use super::frame::{Frame, Reason};
use super::list::Ticket;
use super::nogood::Nogood;
use super::store::Store;
use super::task::{Layer, Node, Task};
use super::team::Member;
use crate::bits::ones;
use crate::flood::Color;
use crate::search::{Counts, Limits, Pacer, Status};

/// On sets of up to this many words, a path stays near its free share of memory.
const WIDEST_SHORT_PATH: usize = 48;

/// A worker looks for news once in this many expansions, since each look reads what the others have written.
const EXPANSIONS_PER_LOOK: u64 = 8;

/// Where a search goes on after the news.
enum Backjump<const N: usize> {
    To(usize),
    RootRefuted(Nogood<N>),
}

/// Why a search did not end in a nogood.
pub(super) enum Unrefuted {
    /// By these moves, without the finishing ones.
    Solved(Vec<Color>),
    Stopped(Status),
    /// A trial ran out of expansions.
    TrialTooLong,
}

/// A short search of `+shrink` or `+meet`, in the middle of another.
#[derive(Clone, Copy)]
struct Trial {
    /// The count of expansions at which it gives up.
    end: u64,
    is_meet: bool,
}

/// A worker's ties to the rest of its pass.
pub(super) struct Link<'a, 'team, const N: usize> {
    pub member: Option<Member<'team>>,
    /// The node limit of a worker that has no team, as a value of its own count.
    pub last_expansion: u64,
    /// Is called every millisecond or so with the store and the count. Returns why to stop.
    pub poll: &'a mut dyn FnMut(&mut Store<N>, u64) -> Option<Status>,
}

pub(super) struct Child<const N: usize> {
    node: Node<N>,
    /// Lower is tried first.
    rank: u32,
}

pub(super) struct Worker<'a, const N: usize> {
    pub task: Task<'a, N>,
    pub store: Store<N>,
    pub counts: Counts,
    /// The nogoods that it has made itself.
    pub learned: u64,
    /// The most that its path has held.
    pub path_bytes: u64,
    /// The memory of the whole run, if the path is to be paid from it. A helper's is set aside when it joins.
    pub memory: Option<u64>,
    /// The nodes on the path, by the slack that their children have left.
    frames: Vec<Frame<N>>,
    /// The children of the nodes on the path.
    children: Vec<Child<N>>,
    trial: Option<Trial>,
    trail: Vec<Layer<N>>,
    /// By slack, the first nogood that the frame there has not seen.
    unread: Vec<Ticket>,
    pacer: Pacer,
}

impl<'a, const N: usize> Worker<'a, N> {
    pub fn new(task: &Task<'a, N>, store: Store<N>) -> Self {
        Self {
            task: *task,
            store,
            counts: Counts::default(),
            learned: 0,
            path_bytes: 0,
            memory: None,
            frames: Vec::new(),
            children: Vec::new(),
            trial: None,
            trail: Vec::new(),
            unread: Vec::new(),
            pacer: Pacer::new(),
        }
    }

    /// A stored nogood that refutes `node` with `slack`, or else the result of searching it.
    pub fn recall_or_refute(
        &mut self,
        node: &Node<N>,
        slack: usize,
        link: &mut Link<N>,
    ) -> Result<Nogood<N>, Unrefuted> {
        let stored = self.store.list(slack).find_within(&node.flood, self.task.graph.cpu).copied();
        stored.map_or_else(|| self.refute(node, slack, link), Ok)
    }

    /// Searches an unsolved `node` with a `slack` of at least 1, and returns its nogood.
    #[inline(never)]
    pub fn refute(
        &mut self,
        node: &Node<N>,
        slack: usize,
        link: &mut Link<N>,
    ) -> Result<Nogood<N>, Unrefuted> {
        if self.frames.len() < slack {
            self.frames.resize_with(slack, || Frame::new(node.flood, self.task.switches));
            self.unread.resize(slack + 1, Ticket::default());
        }
        // A trial runs in the middle of another search, whose children stay.
        let outer_children = self.children.len();
        let result = self.task.graph.cpu.run(
            #[inline(always)]
            || self.walk(node, slack - 1, link),
        );
        self.children.truncate(outer_children);
        result
    }

    /// The search proper. A node's *level* is the slack that its children have left.
    #[inline(always)]
    fn walk(&mut self, root: &Node<N>, top: usize, link: &mut Link<N>) -> Result<Nogood<N>, Unrefuted> {
        let (mut level, mut node, mut must_expand) = (top, *root, true);
        loop {
            if must_expand {
                self.claim_expansion(link)?;
                self.expand(&node, level, top, link)?;
                if N > WIDEST_SHORT_PATH {
                    self.pay_for_path()?;
                }
            }
            if must_expand
                && link.member.is_some()
                && self.trial.is_none()
                && self.counts.expanded.is_multiple_of(EXPANSIONS_PER_LOOK)
            {
                match self.apply_news(level, top) {
                    Backjump::To(higher) => level = higher,
                    Backjump::RootRefuted(nogood) => return Ok(nogood),
                }
            }
            must_expand = self.enter_next_child(level, &mut node, link);
            if must_expand {
                if self.task.switches.meet
                    && self.store.inserted >= self.task.tuning.nogoods_before_meeting
                    && self.trial.is_none()
                    && self.refute_by_meet(&node, level, link)?
                {
                    must_expand = false;
                    continue;
                }
                level -= 1;
                continue;
            }
            let (mut nogood, chosen) = self.frames[level].conclude(self.task.graph);
            let popular = self.note_uses(level, chosen);
            if popular != 0 && self.shrink_reasons(level, popular, link)? {
                // Conclude again, from the smaller reasons.
                continue;
            }
            let slack = level + 1;
            if let Some(log) = self.task.log {
                let premises = &mut ones(chosen).map(|index| self.frames[level].reasons[index].nogood.id);
                nogood.id = log.record(nogood.regions.words(), slack, premises);
            }
            self.learned += 1;
            let is_meet = level == top && self.trial.is_some_and(|trial| trial.is_meet);
            let ticket = self.store(&nogood, slack, is_meet, link);
            if level == top {
                return Ok(nogood);
            }
            // Back in the parent, whose level is this node's slack.
            level = slack;
            self.frames[level].consider(self.task.graph, &nogood, ticket);
        }
    }

    #[inline(always)]
    fn claim_expansion(&mut self, link: &mut Link<N>) -> Result<(), Unrefuted> {
        let expanded = self.counts.expanded;
        if self.trial.is_some_and(|trial| trial.end == expanded) {
            return Err(Unrefuted::TrialTooLong);
        }
        let late = if self.pacer.is_due() { (link.poll)(&mut self.store, expanded) } else { None };
        let stop = late.or_else(|| match &link.member {
            Some(member) => member.claim(),
            None => (expanded == link.last_expansion).then_some(Status::NodeLimit),
        });
        self.counts.expanded += u64::from(stop.is_none());
        stop.map_or(Ok(()), |status| Err(Unrefuted::Stopped(status)))
    }

    /// Takes what the path holds beyond its free share from the store, and stops once that is not enough.
    #[inline(never)]
    fn pay_for_path(&mut self) -> Result<(), Unrefuted> {
        let reasons: usize = self.frames.iter().map(|frame| frame.reasons.len()).sum();
        let bytes = size_of_val(&self.frames[..])
            + size_of_val(&self.children[..])
            + reasons * size_of::<Reason<N>>();
        let Some(memory) = self.memory.filter(|_| bytes as u64 > self.path_bytes) else { return Ok(()) };
        self.path_bytes = bytes as u64;
        self.store.lend(self.path_bytes.saturating_sub(Limits::FREE_PATH_BYTES));
        match self.path_bytes > memory.max(Limits::FREE_PATH_BYTES) {
            true => Err(Unrefuted::Stopped(Status::MemoryLimit)),
            false => Ok(()),
        }
    }

    /// Makes the children that no stored nogood refutes.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node<N>,
        level: usize,
        top: usize,
        link: &mut Link<N>,
    ) -> Result<(), Unrefuted> {
        let Task { graph, switches, .. } = self.task;
        let frame = &mut self.frames[level];
        frame.reset(graph, &node.flood, self.children.len());
        let list = self.store.list(level);
        self.unread[level] = list.end();
        list.for_each_within(
            &node.flood,
            graph.cpu,
            #[inline(always)]
            |color| graph.neighbors(&(node.flood.border & graph.by_color[color])) & node.flood.unseen,
            #[inline(always)]
            |nogood, ticket| frame.consider(graph, nogood, ticket),
        );
        drop(list);
        // No game need reach the positions of a trial, so a heuristic may be wrong about them.
        // At level 0 the estimate only asks whether the child is solved, which is always safe.
        let should_estimate = level == 0 || !(switches.lazy || self.trial.is_some());
        for color in ones(node.flood.colors & !frame.refuted) {
            if self.frames[level].is_refuted(color) {
                continue;
            }
            // A colour that uncovers nothing has no child. Any sibling's reason refutes it.
            let Some(child) = self.task.child(node, color) else { continue };
            self.counts.generated += 1;
            if child.is_solved() {
                self.frames[level].current = color;
                return Err(self.solved(level, top));
            }
            if should_estimate && self.task.estimate(&child.flood, level, &mut self.trail) > level {
                self.learn_from_cut(&child, level, link);
                continue;
            }
            let rank = if switches.order { child.rank() } else { 0 };
            self.frames[level].made |= 1 << color;
            self.children.push(Child { node: child, rank });
        }
        Ok(())
    }

    #[cold]
    fn solved(&self, level: usize, top: usize) -> Unrefuted {
        Unrefuted::Solved(self.frames[level..=top].iter().rev().map(|frame| frame.current as Color).collect())
    }

    /// Makes a nogood of the reason that the last estimate was too high.
    #[inline(never)]
    fn learn_from_cut(&mut self, child: &Node<N>, level: usize, link: &mut Link<N>) {
        let graph = self.task.graph;
        graph.cpu.run(
            #[inline(always)]
            || {
                let mut nogood = Nogood::from_cut(graph, &child.flood.unseen, &self.trail);
                if let Some(log) = self.task.log {
                    nogood.id = log.record(nogood.regions.words(), level, &mut std::iter::empty());
                }
                self.learned += 1;
                let ticket = self.store(&nogood, level, false, link);
                self.frames[level].consider(graph, &nogood, ticket);
            },
        );
    }

    /// Sets `node` to the next child that nothing has refuted in the meantime, if there is one.
    #[inline(always)]
    fn enter_next_child(&mut self, level: usize, node: &mut Node<N>, link: &Link<N>) -> bool {
        let team = link.member.as_ref().filter(|_| self.trial.is_none());
        let frame = &mut self.frames[level];
        loop {
            let open = frame.made & !frame.refuted;
            let fresh = open & !frame.deferred;
            let mut colors = ones(if fresh != 0 { fresh } else { open });
            let Some(mut color) = colors.next() else { return false };
            let mut least = self.children[frame.place_of(color)].rank;
            for other in colors {
                let rank = self.children[frame.place_of(other)].rank;
                (color, least) = std::hint::select_unpredictable(rank < least, (other, rank), (color, least));
            }
            let child = &self.children[frame.place_of(color)].node;
            if fresh != 0 && team.is_some_and(|team| team.mark_busy(&child.flood.unseen, level)) {
                frame.deferred |= 1 << color;
                continue;
            }
            (frame.current, *node) = (color, *child);
            self.children.truncate(frame.children_end());
            return true;
        }
    }

    /// Stores a nogood. One that `is_shrunk` takes the place of those that hold it.
    #[inline(always)]
    fn store(&mut self, nogood: &Nogood<N>, slack: usize, is_shrunk: bool, link: &Link<N>) -> Ticket {
        let ticket = self.store.insert(slack, nogood, is_shrunk);
        // The others store about as many meanwhile.
        self.store.inserted += link.member.as_ref().map_or(1, |member| member.team.size() as u64);
        self.unread[slack].0 += u64::from(self.unread[slack].0 == ticket.0);
        ticket
    }
}
