//! The parts of the engine, each on the positions of `shisan bench`.

#![allow(missing_docs, reason = "criterion's macros define undocumented functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use shisan::Engine;
use shisan::benchmark::Workloads;

fn engine(criterion: &mut Criterion) {
    let (mut workloads, mut engine) = (Workloads::default(), Engine::new());
    criterion.bench_function("make and unmake", |it| it.iter(|| workloads.make_and_unmake()));
    criterion.bench_function("wins and fouls", |it| it.iter(|| workloads.wins_and_fouls()));
    criterion.bench_function("candidates", |it| it.iter(|| workloads.candidates()));
    criterion.bench_function("vcf", |it| it.iter(|| workloads.vcf(&mut engine)));
    criterion.bench_function("search to depth 8", |it| it.iter(|| workloads.search(8)));
}

criterion_group!(benches, engine);
criterion_main!(benches);
