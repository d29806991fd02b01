//! Go in SGF.

use anyhow::{Context, bail, ensure};

use crate::games::{
    AnyBoard, Cell, Forfeit, Game, GameOutcome, Geometry, Go, Move, Playable, Player, Setup, Sides,
};
use crate::record::sgf::{self, NodeId, Tree};
use crate::text::printable;

const MOVES: [&str; 2] = ["B", "W"];
const SETUPS: [(&str, Option<Player>); 3] = [("AB", Some(0)), ("AW", Some(1)), ("AE", None)];

/// Replays the main line. A player who is left out has passed, and play may resume after passes.
pub(super) fn read(tree: &Tree, setup: &Setup) -> anyhow::Result<Game> {
    let root = |name| {
        tree.value(Tree::ROOT, name).map(|it| printable(it.trim())).filter(|it| !it.is_empty())
    };
    if let Some(other) = root("GM").filter(|it| it != "1") {
        bail!("GM[{other}] is not Go");
    }
    let size = root("SZ").map(|it| it.parse()).transpose()?.or(setup.size).or(Some(Sides(19, 19)));
    let komi =
        root("KM").map(|it| it.replace(',', ".").parse().with_context(|| format!("KM[{it}]")));
    // The file's komi is no choice of the user's, which the next file would have to heed.
    let (komi, setup) = (setup.komi.map(Ok).or(komi).transpose()?, Setup { size, ..setup.clone() });

    let nodes: Vec<_> = tree.main_line().collect();
    let first_move = nodes.iter().position(|&node| move_of(tree, node).is_some());
    let (preamble, later) = nodes.split_at(first_move.map_or(nodes.len(), |it| it + 1));
    let mut start = Setup { komi, ..setup.clone() }.empty_go()?;
    for &node in preamble {
        set_up(tree, node, &mut start).with_context(|| format!("line {}", tree.line(node)))?;
    }
    let changes_stones = |node| SETUPS.iter().any(|it| tree.value(node, it.0).is_some());
    if let Some(&node) = later.iter().find(|&&node| changes_stones(node)) {
        bail!("line {}: AB, AW and AE can only come before the first move", tree.line(node));
    }

    let mut game = Game::starting_at(AnyBoard::Go(Box::new(start)), setup)?;
    game.recorded_result = root("RE");
    for node in nodes {
        let Some((player, value)) = move_of(tree, node) else { continue };
        if player != game.board.mover() {
            game.push(Move::Pass);
        }
        let place =
            |game: &Game| format!("line {}, move {}", tree.line(node), game.moves.len() + 1);
        let next = if sgf::is_pass(value) {
            Move::Pass
        } else {
            Move::Place(cell(game.board.geometry(), value.trim()).with_context(|| place(&game))?)
        };
        game.check_rules(next).with_context(|| place(&game))?;
        game.push(next);
    }
    Ok(game)
}

fn move_of(tree: &Tree, node: NodeId) -> Option<(Player, &str)> {
    (0..2).find_map(|player| Some((player, tree.value(node, MOVES[player])?)))
}

fn set_up(tree: &Tree, node: NodeId, game: &mut Go) -> anyhow::Result<()> {
    let geometry = game.geometry();
    for (name, stone) in SETUPS {
        for value in tree.values(node, name).filter(|value| !value.is_empty()) {
            let (first, last) = value.split_once(':').unwrap_or((value, value));
            let ([left, top], [right, bottom]) =
                (geometry.xy(cell(geometry, first)?), geometry.xy(cell(geometry, last)?));
            ensure!(left <= right && top <= bottom, "a rectangle begins at its top left corner");
            for y in top..=bottom {
                (left..=right).for_each(|x| game.set(y * geometry.width + x, stone));
            }
        }
    }
    let after_handicap = tree.value(node, "HA").and(tree.value(node, "AB")).map(|_| 1);
    let named = tree.value(node, "PL").map(|it| usize::from(it.starts_with(['W', 'w', '2'])));
    if let Some(mover) = move_of(tree, node).map(|it| it.0).or(named).or(after_handicap) {
        game.set_mover(mover);
    }
    Ok(())
}

fn cell(geometry: Geometry, value: &str) -> anyhow::Result<Cell> {
    let cell = sgf::coordinates(value).and_then(|(x, y)| geometry.cell(x, y));
    cell.with_context(|| format!("[{:.24}] is not on the {geometry} board", printable(value)))
}

pub(super) fn write(game: &Game, start: &Go) -> String {
    let (geometry, mut tree) = (start.geometry(), Tree::new());
    let value = |cell| sgf::value_at(geometry.xy(cell));
    let size = sgf::size_value(geometry.width, geometry.height);
    let komi = start.komi.to_string();
    let [black, white] = [0, 1].map(|player| game.people[player].name.as_str());
    let properties = [("GM", "1"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &size), ("KM", &komi)];
    for (name, text) in
        properties.into_iter().chain([("RU", "Chinese"), ("PB", black), ("PW", white)])
    {
        tree.add(Tree::ROOT, name, text);
    }
    match (&game.board, game.board.outcome()) {
        (AnyBoard::Go(end), Some(GameOutcome::Win(winner))) => {
            tree.add(Tree::ROOT, "RE", format!("{}+{}", MOVES[winner], end.lead().abs()));
        }
        (_, Some(_)) => tree.add(Tree::ROOT, "RE", "0"),
        (_, None) => {}
    }
    if let Some((loser, forfeit)) = game.forfeit {
        let how = match forfeit {
            Forfeit::Resignation => 'R',
            Forfeit::Time => 'T',
        };
        tree.add(Tree::ROOT, "RE", format!("{}+{how}", MOVES[1 - loser]));
    }
    for (name, stone) in &SETUPS[..2] {
        for cell in geometry.cells().filter(|&cell| start.stone(cell) == *stone) {
            tree.add(Tree::ROOT, name, value(cell));
        }
    }
    if start.mover() == 1 {
        tree.add(Tree::ROOT, "PL", "W");
    }
    let mut node = Tree::ROOT;
    for (turn, &next) in (start.mover()..).zip(&game.moves) {
        node = tree.add_child(node);
        let text = if let Move::Place(cell) = next { value(cell) } else { String::new() };
        tree.add(node, MOVES[turn % 2], text);
    }
    tree.to_string()
}

/// Gomoku programs write `GM[1]` too, so only what [`write`] adds to that tells Go apart.
pub(super) fn is_saved_game(text: &str) -> bool {
    ["GM[1]", "KM[", "RU[Chinese]"].iter().all(|property| text.contains(property))
}
