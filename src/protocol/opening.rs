//! Swap2, and Yixin-Board's searches for an even position.

use super::command::Pair;
use super::game::{ManagedGame, Owner};
use super::refusal::Refusal;
use super::rescue;
use super::session::Session;
use super::thinking::Goal;
use crate::board::{Point, Position};
use crate::opening::{Balance, Swap2};
use crate::search::Score;

impl Session<'_> {
    pub(super) fn swap2_board(&mut self, points: &[Pair]) -> Result<(), Refusal> {
        // After three stones or five it is White's move, and the engine looks at it as White.
        let owners = [Owner::Opponent, Owner::Engine].into_iter().cycle();
        let mut game = self.game_of(points.iter().copied().zip(owners).collect())?;
        let found = points.len();
        match Swap2::at(found) {
            Some(Swap2::Offer) => self.balance(game, 3, 0)?,
            Some(Swap2::FirstChoice | Swap2::SecondChoice) => {
                if let Some(point) = self.move_if_white_is_better(&game)? {
                    self.answer(game, &[point]);
                } else {
                    game.swap_sides();
                    game.mark_answered();
                    self.game = Some(game);
                    self.output.line("SWAP");
                }
            }
            None => return Err(Refusal::Swap2Stones { expected: "0, 3 or 5", found }),
        }
        Ok(())
    }

    pub(super) fn yixin_swap2_offer(&mut self) -> Result<(), Refusal> {
        let mut game = self.game_of(Vec::new())?;
        let points = self.even_stones(&game, 3, 0)?;
        for (number, &point) in (1..).zip(&points) {
            let Pair(first, second) = self.settings.dialect.pair(point);
            self.output.message(format_args!("SWAP2 MOVE{number} {first} {second}"));
        }
        game.answer(&points);
        self.game = Some(game);
        Ok(())
    }

    pub(super) fn yixin_swap2_choice(&mut self, step: &str, stones: usize) -> Result<(), Refusal> {
        let mut game = self.game()?;
        if game.stone_count() != stones {
            let expected = if stones == 3 { "3" } else { "5" };
            return Err(Refusal::Swap2Stones { expected, found: game.stone_count() });
        }
        game.take_turn();
        let swaps = if self.move_if_white_is_better(&game)?.is_some() { "NO" } else { "YES" };
        self.output.message(format_args!("SWAP2 {step} {swaps}"));
        Ok(())
    }

    /// The engine never adds two stones instead: that would hand this choice to the opponent.
    fn move_if_white_is_better(&mut self, game: &ManagedGame) -> Result<Option<Point>, Refusal> {
        let (point, score) = self.search(&game.position(self.settings.rules()), Goal::Move)?;
        Ok((score > Score(0)).then_some(point))
    }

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
            balance.search(&mut self.engine, &position, &limits, &control, &mut dice)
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
