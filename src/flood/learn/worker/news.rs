//! How a worker hears that another's nogood refutes a node on its path.

use super::{Backjump, Worker};

/// It looks at no more of a list, whose nogoods all seem new after a halving.
const MOST_NEWS: usize = 128;

impl<const N: usize> Worker<'_, N> {
    #[inline(never)]
    pub(super) fn apply_news(&mut self, mut level: usize, top: usize) -> Backjump<N> {
        let graph = self.task.graph;
        graph.cpu.run(
            #[inline(always)]
            || {
                // A frame takes reasons of its own level. One of a slack more may refute the root.
                let slacks = level..top + 2;
                for slack in slacks {
                    if !self.store.shelf.reaches(slack, self.unread[slack]) {
                        continue;
                    }
                    let (list, frame) = (&*self.store.list(slack), &mut self.frames[slack.min(top)]);
                    for (nogood, ticket) in
                        list.since(std::mem::replace(&mut self.unread[slack], list.end()), MOST_NEWS)
                    {
                        if !nogood.regions.is_subset(&frame.flood.unseen) {
                            continue;
                        }
                        if slack > top {
                            return Backjump::RootRefuted(*nogood);
                        }
                        frame.consider(graph, nogood, ticket);
                        if frame.is_refuted(frame.current) {
                            level = slack;
                        }
                    }
                }
                Backjump::To(level)
            },
        )
    }
}
