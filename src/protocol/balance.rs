//! Yixin-Board's searches for an even position.

use super::game::ManagedGame;
use super::refusal::Refusal;
use super::rescue;
use super::session::Session;
use crate::board::{Point, Position};
use crate::opening::{Balance, Effort};
use crate::search::Score;

impl Session<'_> {
    /// Answers with `count` moves after which the side now to move has about `score`.
    pub(super) fn balance(
        &mut self,
        mut game: ManagedGame,
        count: usize,
        score: i32,
    ) -> Result<(), Refusal> {
        game.take_turn();
        let points = self.even_stones(&game, count, score)?;
        self.answer(game, &points);
        Ok(())
    }

    fn even_stones(
        &mut self,
        game: &ManagedGame,
        count: usize,
        score: i32,
    ) -> Result<Vec<Point>, Refusal> {
        let position = game.position(self.settings.rules());
        if game.stone_count() + count > game.size().area() {
            return Err(Refusal::Full);
        }
        let (limits, control) = self.begin_search(&position)?;
        let mut dice = self.settings.dice(&position);
        let balance = Balance { stones: count, target: Score(score) };
        let result = rescue::attempt(|| {
            let effort = &mut Effort::new(&mut self.engine, &limits, &control);
            balance.search(effort, &position, &limits.excluded, &mut dice)
        });
        let Some(line) = self.end_search(result) else {
            return plain_moves(position, count, &limits.excluded).ok_or(Refusal::Full);
        };
        let moves = game.size().names(&line.moves);
        self.output.message(format_args!("balance eval {} pv {moves}", line.score));
        Ok(line.moves)
    }
}

fn plain_moves(mut position: Position, count: usize, mut excluded: &[Point]) -> Option<Vec<Point>> {
    let next = |_| {
        let point = position.plain_move(std::mem::take(&mut excluded))?;
        position.play(point).ok().map(|()| point)
    };
    (0..count).map(next).collect()
}
