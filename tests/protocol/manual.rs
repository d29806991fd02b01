//! The transcripts of `protocol.md` are true.

use crate::brain::Brain;

#[test]
fn each_transcript_gets_the_replies_that_it_shows() {
    let manual = include_str!("../../protocol.md");
    let transcripts: Vec<_> = manual.split("```").filter(|it| it.starts_with("console")).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let mut brain = Brain::launch();
        for line in transcript.lines().skip(1) {
            match line.strip_prefix("> ") {
                Some(command) => brain.send(command),
                None if line.starts_with("MESSAGE ") => {}
                None => assert_eq!(brain.reply(), line),
            }
        }
    }
}
