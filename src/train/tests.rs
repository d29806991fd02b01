use std::fs;

use super::data::{GameFile, GameWriter};
use super::testing::{games, settings};
use crate::board::Rule;

#[test]
fn a_game_depends_on_its_number_alone() {
    let all = games(Rule::Freestyle, 0..4);
    assert_eq!(all[2..], games(Rule::Freestyle, 2..4));
    assert_ne!(all[0].opening, all[1].opening);
}

#[test]
fn a_cut_off_file_loses_its_last_game_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("games"), games(Rule::Renju, 0..6));
    let write = || {
        let (mut writer, old) = GameWriter::open(&path, settings(Rule::Renju)).unwrap();
        games[old.len()..].iter().for_each(|game| writer.append(game).unwrap());
        (old.len(), fs::read(&path).unwrap())
    };
    let (_, whole) = write();
    assert_eq!(GameFile::read(&path).unwrap().games, games);
    for (length, kept) in [(whole.len() - 1, 5), (whole.len() - 9, 5), (20, 0)] {
        fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(write(), (kept, whole.clone()));
    }
    assert!(GameWriter::open(&path, settings(Rule::Caro)).is_err());
    for index in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[index] ^= 4;
        assert!(GameFile::parse(&damaged).is_err(), "{index}");
    }
}
