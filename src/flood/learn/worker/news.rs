//! How a worker takes in the nogoods of the others.

use std::time::Instant;

use super::{Backjump, Link, Worker};
use crate::flood::learn::frame::Frame;
use crate::flood::learn::list::Ticket;
use crate::flood::learn::team::News;

impl<const N: usize> Worker<'_, N> {
    /// Stores the team's nogoods, and shows each to `visit` with the frames.
    #[inline(always)]
    pub fn take_news(&mut self, link: &Link<N>, mut visit: impl FnMut(&mut [Frame<N>], &News<N>, Ticket)) {
        let Some(member) = &link.member else { return };
        let started = self.task.tuning.is_in_lock_step.then(Instant::now);
        member.receive(&mut self.news);
        for news in &self.news {
            let ticket = self.store.insert_news(news);
            visit(&mut self.frames, news, ticket);
        }
        self.teamwork.news += self.news.len() as u64;
        self.teamwork.news_time += started.map(|it| it.elapsed()).unwrap_or_default();
        self.news.clear();
    }

    /// Takes in the team's nogoods, which may refute a node on the path.
    #[inline(never)]
    pub(super) fn apply_news(&mut self, mut level: usize, top: usize, link: &Link<N>) -> Backjump<N> {
        let (graph, mut for_root) = (self.task.graph, None);
        graph.cpu.run(
            #[inline(always)]
            || {
                self.take_news(
                    link,
                    #[inline(always)]
                    |frames, &News { ref nogood, slack, .. }, ticket| {
                        // A frame takes reasons of its own level. One of a slack more may refute the root.
                        if !(level..=top + 1).contains(&slack) {
                            return;
                        }
                        let frame = &mut frames[slack.min(top)];
                        if !nogood.regions.is_subset(&frame.flood.unseen) {
                            return;
                        }
                        if slack > top {
                            for_root = Some(*nogood);
                            return;
                        }
                        frame.consider(graph, nogood, ticket);
                        if frame.is_refuted(frame.current) {
                            level = slack;
                        }
                    },
                )
            },
        );
        for_root.map_or(Backjump::To(level), Backjump::RootRefuted)
    }
}
