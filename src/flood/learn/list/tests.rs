use super::*;
use crate::bits::Cpu;
use crate::flood::graph::Flood;
use crate::random::Random;

fn random_set(random: &mut Random, members: usize) -> Bits<2> {
    let mut set = Bits::EMPTY;
    (0..members).for_each(|_| set.insert(random.below(128)));
    set
}

fn ids_within(list: &List<2>, flood: &Flood<2>, cpu: Cpu) -> Vec<u32> {
    let mut found = Vec::new();
    list.for_each_within(
        flood,
        cpu,
        |_| Bits::EMPTY,
        |nogood, _| {
            found.push(nogood.id);
            ANY_COLOR
        },
    );
    found
}

#[test]
fn the_index_finds_what_a_scan_finds_newest_first() {
    let mut random = Random::new([1, 0, 0, 0]);
    for cpu in [Cpu::Portable, Cpu::detect()] {
        let (mut list, mut plain) = (List::new(), Vec::new());
        for id in 0..1200 {
            let nogood = Nogood { regions: random_set(&mut random, 4), id, ..Nogood::EMPTY };
            list.push(&nogood, Usage::default());
            plain.push(nogood);
            if id % 50 == 0 {
                let part = random_set(&mut random, 1);
                list.remove_holding(&part);
                plain.retain(|nogood| !part.is_subset(&nogood.regions));
            }
            let unseen = random_set(&mut random, 150);
            let flood = Flood { unseen, border: random_set(&mut random, 60) - unseen, colors: 0 };
            let within = plain.iter().rev().filter(|nogood| nogood.regions.is_subset(&unseen));
            assert_eq!(ids_within(&list, &flood, cpu), Vec::from_iter(within.map(|nogood| nogood.id)));
        }
    }
}

#[test]
fn the_sieve_spares_a_lookup_only_what_refutes_no_wanted_colour() {
    let (mut random, mut list, mut plain) = (Random::new([2, 0, 0, 0]), List::<8>::new(), Vec::new());
    let mut draw = |members| {
        let mut set = Bits::<8>::EMPTY;
        (0..members).for_each(|_| set.insert(random.below(512)));
        set
    };
    for id in 0..1024 {
        plain.push(Nogood { regions: draw(6), id, ..Nogood::EMPTY });
        list.push(&plain[id as usize], Usage::default());
    }
    let (uncovered, wanted) = ([draw(100), draw(0), draw(100)], 0b101);
    let (flood, mut shown) =
        (Flood { unseen: [u64::MAX; 8].into(), border: Bits::EMPTY, colors: 0 }, Vec::new());
    list.for_each_within(
        &flood,
        Cpu::detect(),
        |color| uncovered[color],
        |nogood, _| {
            shown.push(nogood.id);
            wanted
        },
    );
    let refutes =
        |nogood: &&Nogood<8>| ones(wanted).any(|color| !nogood.regions.intersects(&uncovered[color]));
    assert_eq!(
        shown[1..],
        Vec::from_iter(plain[..1023].iter().rev().filter(refutes).map(|nogood| nogood.id))
    );
}

#[test]
fn halving_keeps_what_was_used_last_and_voids_the_tickets() {
    let mut list = List::new();
    let tickets =
        Vec::from_iter((0..100).map(|id| list.push(&Nogood { id, ..Nogood::EMPTY }, Usage::new(id.into()))));
    list.usage(tickets[3]).unwrap().note_use(99, 0);
    list.keep_useful_half();
    let anywhere = Flood { unseen: Bits::EMPTY, border: Bits::EMPTY, colors: 0 };
    let expected = Vec::from_iter([3].into_iter().chain((51..100).rev()));
    assert_eq!(ids_within(&list, &anywhere, Cpu::Portable), expected);
    assert!(tickets.iter().all(|&ticket| list.usage(ticket).is_none()));
}

#[test]
fn a_tally_outranks_a_later_use_until_it_has_faded() {
    let anywhere = Flood { unseen: Bits::EMPTY, border: Bits::EMPTY, colors: 0 };
    let mut list = List::new();
    let used = |time: u32, uses| {
        let usage = Usage::default();
        usage.note_use(time.into(), uses * Usage::ONE_USE);
        usage
    };
    list.push(&Nogood::EMPTY, used(0, 2));
    let survivors = [1, 2, 3, 4].map(|id| {
        let used_once = used(id, 1);
        list.push(&Nogood { id, ..Nogood::EMPTY }, used_once);
        list.keep_useful_half();
        ids_within(&list, &anywhere, Cpu::Portable)
    });
    assert_eq!(survivors, [[0], [0], [0], [4]]);
}
