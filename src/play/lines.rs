//! Play without a screen: a typed move or command on each line.

use std::io;
use std::time::Duration;

use super::request::HELP;
use super::sitting::Sitting;
use crate::console::print;
use crate::games::Picture;
use crate::text;

const MAX_LINE: usize = 4096;

pub(super) fn run(sitting: &mut Sitting) -> anyhow::Result<()> {
    let mut input = text::lines(io::stdin().lock(), MAX_LINE);
    print(format_args!("{}\n{HELP}", sitting.title()))?;
    let (mut shown_board, mut shown_thought) = (String::new(), Vec::new());
    while !sitting.has_quit {
        sitting.listen(Duration::MAX)?;
        for message in sitting.messages.drain(..) {
            print(message)?;
        }
        if sitting.thought != shown_thought && !sitting.thought.is_empty() {
            print(format_args!("({})", sitting.thought.join("; ")))?;
        }
        shown_thought.clone_from(&sitting.thought);
        let board = Picture::of_game(&sitting.game, sitting.hint).to_string();
        if board != shown_board {
            print(&board)?;
            sitting.game.tallies().map_or(Ok(()), print)?;
            shown_board = board;
        }
        if let [Some(black), Some(white)] = [0, 1].map(|player| sitting.time_left(player)) {
            let people = &sitting.game.people;
            print(format_args!("{}: {black}. {}: {white}.", people[0].name, people[1].name))?;
        }
        print(sitting.game.status())?;
        let Some(line) = input.next().transpose()? else { break };
        sitting.obey_line(&line.text);
    }
    Ok(())
}
