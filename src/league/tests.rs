//! Pairings and standings at every size, with seeded results and drop-outs.

use itertools::Itertools;

use super::season::{Person, Season, SlotHolder, Verdict};
use super::standings::{Movement, Placing};
use super::state::{DropOuts, FEWEST_PLAYERS, League, MOST_PLAYERS, Member, Terms};
use crate::dragon_dice::RuleSet;
use crate::game::Stream;
use crate::store::{RequestId, UserId};
use crate::table::Entropy;

fn member(number: i64) -> Member {
    Member { user: UserId(number), name: number.to_string(), kit: None, joined_by: RequestId(number) }
}

fn begun(players: usize, drop_outs: DropOuts) -> League {
    let mut league = League {
        name: "Cup".to_owned(),
        organiser: Person::named(UserId(1), "1"),
        terms: Terms { rules: RuleSet::default(), size: 24, each_turn: 1, days: 7, drop_outs },
        members: (1..=players as i64).map(member).collect(),
        season: None,
        champions: Vec::new(),
        removed: Vec::new(),
        secret: players.to_string(),
        hindrance: None,
        is_closed: false,
    };
    league.begin_season(0, Entropy::default());
    league
}

fn play_out(season: &mut Season, luck: &mut Stream) {
    for at in 0..season.fixtures.len() {
        let played = luck.pick(&[
            Verdict::Won(0),
            Verdict::Won(1),
            Verdict::Won(0),
            Verdict::Won(1),
            Verdict::Drawn,
            Verdict::Unplayed,
        ]);
        season.fixtures[at].verdict = season.walkover(&season.fixtures[at]).or(played);
        season.fixtures[at].captures = [luck.below(2) as u8, luck.below(2) as u8];
    }
    season.is_over = true;
}

#[test]
fn at_every_size_divisions_are_even_and_each_pair_in_one_meets_once() {
    for players in FEWEST_PLAYERS..=MOST_PLAYERS {
        let season = begun(players, DropOuts::Forfeit).season.unwrap();
        let sizes =
            season.slots.iter().map(|slot| slot.division).dedup_with_count().map(|(size, _)| size).collect_vec();
        assert!(season.is_sound() && sizes.iter().all(|size| (3..=6).contains(size)), "{sizes:?}");
        assert!(sizes.len() == players.div_ceil(6) && sizes[0] - sizes[sizes.len() - 1] <= 1, "{sizes:?}");
        assert!(season.slots.iter().filter_map(|slot| slot.person.user).sorted().eq((1..=players as i64).map(UserId)));
        let together =
            (0..players).array_combinations().filter(|&[a, b]| season.slots[a].division == season.slots[b].division);
        assert!(season.fixtures.iter().map(|fixture| fixture.slots).sorted().eq(together), "{players}");
    }
}

#[test]
fn at_every_size_the_standings_hold_each_result_once_and_follow_the_tie_breaks() {
    for (players, seed) in (FEWEST_PLAYERS..=MOST_PLAYERS).cartesian_product(0..4) {
        let (mut league, mut luck) = (
            begun(players, [DropOuts::Forfeit, DropOuts::Computer][seed % 2]),
            Stream::seeded(seed as u64, players as u64),
        );
        for _ in 0..seed {
            league.drop_out(UserId(1 + luck.below(players) as i64), None);
        }
        let season = league.season.as_mut().unwrap();
        play_out(season, &mut luck);
        let all = (0..season.divisions()).map(|division| season.standings(division)).collect_vec();
        assert!(all.iter().flatten().map(|placing| placing.slot).sorted().eq(0..players));
        let played = season.fixtures.iter().filter(|fixture| fixture.verdict != Some(Verdict::Unplayed)).count() as u32;
        let sum = |of: fn(&Placing) -> u32| all.iter().flatten().map(of).sum::<u32>();
        assert_eq!((sum(|own| own.points), sum(|own| own.won + own.drawn + own.lost)), (2 * played, 2 * played));
        assert_eq!(sum(|own| own.won), sum(|own| own.lost));
        for (upper, lower) in all.iter().flat_map(|placings| placings.iter().tuple_windows()) {
            let [is_upper_in, is_lower_in] =
                [upper, lower].map(|own: &Placing| season.slots[own.slot].holder == SlotHolder::Person);
            let key = |own: &Placing| (own.points, own.head_to_head, own.terrains);
            assert!(if is_upper_in == is_lower_in { key(upper) >= key(lower) } else { is_upper_in });
            assert_eq!(upper.points, 2 * upper.won + upper.drawn);
        }
        assert!(season.champion().is_none_or(|slot| slot.division == 0 && slot.player().is_some()));
    }
}

#[test]
fn at_every_size_each_winner_goes_up_one_division_each_last_goes_down_and_the_rest_stay() {
    for players in FEWEST_PLAYERS..=MOST_PLAYERS {
        let mut league = begun(players, DropOuts::Forfeit);
        play_out(league.season.as_mut().unwrap(), &mut Stream::seeded(players as u64, 0));
        let last = league.season.clone().unwrap();
        league.begin_season(0, Entropy::default());
        let next = league.season.unwrap();
        for division in 0..last.divisions() {
            let placings = last.standings(division);
            assert_eq!(placings[0].movement == Movement::Promoted, division > 0 && placings[0].points > 0);
            for placing in placings {
                let wanted = match placing.movement {
                    Movement::Promoted => division - 1,
                    Movement::Relegated => division + 1,
                    _ => division,
                };
                let user = last.slots[placing.slot].person.user.unwrap();
                assert_eq!(next.slots[next.slot_of(user).unwrap()].division, wanted, "{players} players");
            }
        }
    }
}

#[test]
fn whoever_joins_or_leaves_between_seasons_nobody_loses_a_promotion() {
    for (players, joining, leaving) in itertools::iproduct!(7..=60, [0, 1, 4], [0, 1]) {
        let (mut league, mut luck) =
            (begun(players, DropOuts::Forfeit), Stream::seeded(players as u64, joining as u64));
        play_out(league.season.as_mut().unwrap(), &mut luck);
        let ladder = league.season.as_ref().unwrap().ladder();
        for _ in 0..leaving {
            league.members.remove(luck.below(players));
        }
        league.members.extend((100..100 + joining).map(member));
        league.begin_season(0, Entropy::default());
        let next = league.season.unwrap();
        assert!(next.is_sound() && next.slots.len() == league.members.len());
        for rung in ladder.iter().filter(|rung| rung.movement == Movement::Promoted) {
            assert!(next.slot_of(rung.user).is_none_or(|slot| next.slots[slot].division <= rung.division), "{players}");
        }
    }
}

#[test]
fn a_tie_goes_to_head_to_head_before_terrains() {
    let mut season = begun(4, DropOuts::Forfeit).season.unwrap();
    // Slots 2 and 3 have 4 points, and 0 and 1 have 2. In each pair, the one with fewer terrains won their game.
    let results = [
        ([2, 3], 1, [1, 0]),
        ([0, 2], 1, [1, 0]),
        ([1, 2], 1, [0, 0]),
        ([0, 3], 0, [0, 0]),
        ([1, 3], 1, [0, 0]),
        ([0, 1], 1, [1, 0]),
    ];
    for (slots, winner, captures) in results {
        let fixture = season.fixtures.iter_mut().find(|fixture| fixture.slots == slots).unwrap();
        (fixture.verdict, fixture.captures) = (Some(Verdict::Won(winner)), captures);
    }
    let table =
        season.standings(0).iter().map(|own| (own.slot, own.points, own.head_to_head, own.terrains)).collect_vec();
    assert_eq!(table, [(3, 4, Some(2), 4), (2, 4, Some(0), 5), (1, 2, Some(2), 2), (0, 2, Some(0), 4)]);
}

#[test]
fn a_substitute_is_the_first_who_waits_and_never_someone_who_has_had_a_place_or_made_one() {
    let mut league = begun(3, DropOuts::Substitute);
    league.members.extend([member(4), member(5)]);
    let first = league.drop_out(UserId(1), Some(UserId(4))).unwrap();
    league.members.push(member(1));
    let others = [2, 3].map(|user| league.drop_out(UserId(user), None).unwrap());
    let slots = league.season.unwrap().slots;
    assert_eq!(
        [first, others[0], others[1]].map(|slot| slots[slot].player()),
        [Some(UserId(5)), Some(UserId(4)), None]
    );
}
