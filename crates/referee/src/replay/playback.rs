//! Plays a replay through the rules, with no bot.

use arena_game::{Game, Refusal, Rules};
use arena_protocol::MAX_ACTIONS;
use serde_json::value::RawValue;

use super::{CHECKPOINT_TICKS, Checkpoint, Header, Reader, ReplayError};
use crate::ledger::{Ledger, Turn};
use crate::{Fault, GameRecord, forfeit};

/// Something that passed between the host and one seat.
#[derive(Clone, Copy, Debug)]
pub enum Exchange<'a> {
    /// Each message is the very line that was sent, with its ending.
    Start(&'a [u8]),
    Tick(u32, &'a [u8]),
    End(u32, &'a [u8]),
    /// The answer to the last message.
    Answer {
        actions: &'a [Box<RawValue>],
        sleep: u32,
        delta: bool,
    },
    Fault(&'a Fault),
}

/// Follows one seat through a replay.
pub struct Listener<'a> {
    pub seat: usize,
    pub hear: &'a mut dyn FnMut(Exchange<'_>),
}

/// Checks that the recorded result follows from the recorded actions and faults, and gives it.
///
/// `rules` must be those of `header`.
pub fn play_back<R: Rules>(
    rules: &R,
    header: &Header,
    reader: &mut Reader,
    mut listener: Option<Listener>,
) -> Result<GameRecord, ReplayError> {
    let count = header.seats.len();
    ensure(R::SEATS.contains(&count), 0, "the game does not have that many seats")?;
    let (mut game, mut ledgers) = Ledger::open(rules, header.position, &header.terms.limits, count);
    let followed = listener.as_ref().map(|listener| listener.seat);
    let mut tell = |seat: usize, exchange: Exchange| {
        listener
            .iter_mut()
            .filter(|listener| listener.seat == seat)
            .for_each(|listener| (listener.hear)(exchange));
    };

    let mut turns = Vec::new();
    for ledger in &ledgers {
        tell(ledger.seat, Exchange::Start(ledger.start_message()));
        turns.push(read_turn(reader, 0, ledger.seat)?);
    }
    forfeit(&mut game, &turns);
    let outcome = loop {
        for turn in turns.drain(..) {
            match &turn.fault {
                Some(fault) => tell(turn.seat, Exchange::Fault(fault)),
                None if turn.missed => {}
                None => tell(
                    turn.seat,
                    Exchange::Answer {
                        actions: &turn.actions,
                        sleep: turn.sleep,
                        delta: turn.delta,
                    },
                ),
            }
            ledgers[turn.seat].book(turn);
        }
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let tick = game.tick();
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            let is_same =
                reader.next::<Checkpoint>()? == Checkpoint { tick, checksum: game.checksum() };
            ensure(is_same, tick, "the state differs from its checksum")?;
        }
        for ledger in &mut ledgers {
            if ledger.has_turn(&mut game) {
                let turn = read_turn(reader, tick, ledger.seat)?;
                match turn.busy {
                    true => {}
                    false if followed == Some(turn.seat) => {
                        tell(turn.seat, Exchange::Tick(tick, ledger.tick_message(&game)))
                    }
                    false => ledger.skip_message(),
                }
                turns.push(turn);
            }
        }
        if !forfeit(&mut game, &turns) {
            advance(&mut game, count, &turns)?;
        }
    };

    for ledger in &mut ledgers {
        let seat = ledger.seat;
        if let Some(line) = ledger.end_message(&mut game, &outcome) {
            tell(seat, Exchange::End(outcome.ticks, line));
        }
    }
    let record = Ledger::close::<R>(ledgers, &game, outcome);
    ensure(
        reader.next::<GameRecord>()? == record,
        record.ticks,
        "the recorded result is not the one that was reached",
    )?;
    reader.expect_end()?;
    Ok(record)
}

fn read_turn(reader: &mut Reader, tick: u32, seat: usize) -> Result<Turn, ReplayError> {
    let turn: Turn = reader.next()?;
    ensure((turn.tick, turn.seat) == (tick, seat), tick, "a turn is missing or out of place")?;
    let most_actions = if turn.missed || turn.fault.is_some() { 0 } else { MAX_ACTIONS };
    ensure(
        turn.actions.len() <= most_actions,
        tick,
        "a seat has more actions than it could have sent",
    )?;
    ensure(
        turn.fault.as_ref().is_none_or(|fault| fault.tick == tick),
        tick,
        "a fault names another tick",
    )?;
    Ok(turn)
}

/// Plays the tick, and checks that the rules reject just what the replay says.
fn advance<G: Game>(game: &mut G, seats: usize, turns: &[Turn]) -> Result<(), ReplayError> {
    let tick = game.tick();
    let mut actions: Vec<Vec<G::Action>> = (0..seats).map(|_| Vec::new()).collect();
    let (mut submitted, mut ill_formed) = (vec![Vec::new(); seats], vec![Vec::new(); seats]);
    for (seat, text) in
        turns.iter().flat_map(|turn| turn.actions.iter().map(|text| (turn.seat, text.get())))
    {
        match serde_json::from_str(text) {
            Ok(action) => {
                actions[seat].push(action);
                submitted[seat].push(text);
            }
            Err(_) => ill_formed[seat].push(text),
        }
    }
    let mut refusals = game.advance(&actions);
    refusals.sort();
    for turn in turns {
        let own = refusals.iter().filter(|refusal| refusal.seat == turn.seat);
        let refused: Vec<&str> =
            own.map(|&Refusal { seat, index, .. }| submitted[seat][index]).collect();
        let recorded: Vec<&str> =
            turn.rejected.iter().map(|rejection| rejection.action.get()).collect();
        // Between the two may stand one thing that was no action at all, such as a surplus one.
        let between = recorded
            .strip_prefix(&ill_formed[turn.seat][..])
            .and_then(|rest| rest.strip_suffix(&refused[..]));
        let has_room_for_one = turn.actions.is_empty() || turn.actions.len() == MAX_ACTIONS;
        let holds = between.is_some_and(|between| between.len() <= usize::from(has_room_for_one));
        ensure(holds, tick, "the rules reject other actions than the recorded ones")?;
    }
    Ok(())
}

fn ensure(holds: bool, tick: u32, cause: &'static str) -> Result<(), ReplayError> {
    if holds { Ok(()) } else { Err(ReplayError::Mismatch { tick, cause }) }
}
