//! A small Gomocup engine with the habits that its arguments name. The tests compile it as a
//! program of its own.

use std::collections::HashSet;
use std::io::{Write, stdin, stdout};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, hint, thread};

#[derive(Default)]
struct Mock {
    habits: Vec<String>,
    size: [usize; 2],
    taken: HashSet<String>,
    moves: usize,
    openings: usize,
    threads: usize,
}

pub fn main() {
    let mut mock = Mock { habits: env::args().skip(1).collect(), threads: 1, ..Mock::default() };
    mock.launch();
    let mut is_swap2 = false;
    for line in stdin().lines().map_while(Result::ok) {
        if mock.has("echo") {
            println!("DEBUG {line}");
        }
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "START" | "RECTSTART" => mock.start(rest),
            "BOARD" | "SWAP2BOARD" => is_swap2 = command == "SWAP2BOARD",
            "DONE" if is_swap2 => mock.swap2(),
            "BEGIN" | "DONE" => mock.play(),
            "OPENING" => mock.opening(rest),
            "TURN" => {
                mock.taken.insert(rest.to_owned());
                mock.play();
            }
            "PLAY" => mock.answer(rest),
            "END" if mock.has("immortal") => hang(),
            "END" => return,
            "INFO" if rest.starts_with("thread_num") => mock.threads = rest[11..].parse().unwrap(),
            // Like many real engines, it is silent on ABOUT and RESTART.
            "INFO" | "ABOUT" | "RESTART" => {}
            _ => _ = mock.taken.insert(line.split(',').take(2).collect::<Vec<_>>().join(",")),
        }
    }
}

fn hang() {
    thread::sleep(Duration::from_secs(120));
}

impl Mock {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|it| it == habit)
    }

    fn value(&self, habit: &str) -> Option<&str> {
        self.habits.iter().find_map(|it| it.strip_prefix(habit)?.strip_prefix('='))
    }

    fn launch(&self) {
        if let Some(folder) = self.value("register") {
            fs::write(Path::new(folder).join(process::id().to_string()), "").unwrap();
        }
        if self.has("wrapped") {
            let habits = self.habits.iter().filter(|it| *it != "wrapped");
            Command::new(env::current_exe().unwrap()).args(habits).status().unwrap();
            process::exit(0);
        }
        if self.has("grumble") {
            eprintln!("loading");
        }
        if self.has("untidy") {
            println!("Mock engine 1.0, 2 threads\n");
        }
    }

    fn start(&mut self, size: &str) {
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        self.taken.clear();
        self.size = [width, height].map(|side| side.parse().unwrap());
        if self.has("refuse") {
            println!("ERROR unsupported size");
        } else if !self.has("mute") {
            self.answer("OK");
        }
    }

    fn answer(&self, line: &str) {
        print!("{line}{}", if self.has("cr") { '\r' } else { '\n' });
        stdout().flush().unwrap();
    }

    /// Fills the top row, which wins, or if weak scatters stones from the bottom.
    fn choose(&mut self) -> String {
        let [width, height] = self.size;
        let mut cells: Vec<usize> = (0..width * height).collect();
        if self.has("weak") {
            cells.sort_by_key(|cell| (cell % 2, usize::MAX - cell));
        }
        let free = cells.iter().map(|cell| format!("{},{}", cell % width, cell / width));
        let script = self.value("script").into_iter().flat_map(|it| it.split('/'));
        let point = script.map(str::to_owned).chain(free).find(|it| !self.taken.contains(it));
        self.taken.extend(point.clone());
        point.unwrap()
    }

    fn swap2(&mut self) {
        match (self.taken.len(), self.value("choice")) {
            (0, _) => println!("7,7 8,8 9,7"),
            (3, Some("two")) => println!("5,5 5,9"),
            (_, Some("swap")) => println!("SWAP"),
            _ => println!("3,3"),
        }
    }

    /// `opens=a+b/c` answers `a b`, and then `c`.
    fn opening(&mut self, request: &str) {
        match self.value("opens") {
            None => println!("UNKNOWN command"),
            Some(_) if request.is_empty() => println!("OPENING rif soosorv8 sakata"),
            Some(answers) => {
                let answer = answers.split('/').nth(self.openings).unwrap().replace('+', " ");
                println!("OPENING {answer}");
                self.openings += 1;
            }
        }
    }

    fn play(&mut self) {
        self.moves += 1;
        if self.moves == 2 {
            self.misbehave();
        }
        if let Some(ms) = self.value("think") {
            thread::sleep(Duration::from_millis(ms.parse().unwrap()));
        }
        if let Some(score) = self.value("eval").filter(|_| self.moves == 1) {
            println!("MESSAGE depth 9 seldepth 9 eval {score} nodes 1 nps 1 time 0 pv a1");
        }
        if let Some(speed) = self.value("speed") {
            let speed = speed.parse::<usize>().unwrap() * self.threads;
            println!("MESSAGE Depth 2-3 | Eval 0");
            println!("MESSAGE Speed {speed}K | Depth {}-20", self.value("depth").unwrap());
        }
        let point = self.choose();
        if self.has("untidy") {
            eprintln!("99,99");
            println!("ERROR no book\nthinking...\n\t {} \r", point.replace(',', " , "));
        } else if self.has("grumble") {
            println!("{point} ");
        } else if self.has("suggest") {
            self.answer(&format!("SUGGEST {point}"));
        } else {
            self.answer(&point);
        }
    }

    fn misbehave(&self) {
        if self.has("crash") {
            eprintln!("out of cheese");
            process::exit(3);
        }
        if self.has("hang") || self.value("hang-while").is_some_and(|it| Path::new(it).exists()) {
            hang();
        }
        while self.has("flood") {
            println!("MESSAGE {}", "x".repeat(500));
        }
        while self.has("endless-line") {
            print!("{}", "x".repeat(500));
        }
        if let Some(answer) = self.value("answer") {
            println!("{answer}");
        }
        if self.has("hog") {
            let _memory = hint::black_box(vec![1u8; 100 << 20]);
            hang();
        }
    }
}
