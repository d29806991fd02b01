//! The model that a generation begins with. The rules' networks descend from one, so what
//! training has changed in one of them is mostly good for the others too.

use crate::eval::Weights;
use crate::train::model::Model;

/// A rule's weights at the start of the run, and its best ones now.
pub(super) struct Course {
    pub(super) start: Weights,
    pub(super) best: Weights,
}

/// `own`'s start, plus what has been learnt since. `share` of that is the mean over all rules that
/// have learnt anything, and the rest is the rule's own. `pull` of it all is given up.
pub(super) fn blend(own: &Course, others: &[Course], share: f32, pull: f32) -> Model {
    let has_learnt = |course: &&Course| course.start.to_bytes() != course.best.to_bytes();
    let learners: Vec<_> = others.iter().chain([own]).filter(has_learnt).collect();
    let model_of = |weights| Model::from_weights(own.start.rule(), weights);
    let mut model = model_of(&own.start);
    let shares = learners.iter().map(|&course| (course, share / learners.len() as f32));
    for (course, share) in shares.chain([(own, 1.0 - share)]) {
        model.add_change([&course.start, &course.best].map(model_of), share * (1.0 - pull));
    }
    model
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rule;

    /// A rule that has raised one number of its head, and one of its rows, by `gain`.
    fn course(rule: Rule, gain: f32) -> Course {
        let mut model = Model::zero(rule);
        let start = model.to_weights();
        model.sides[0].value[3] = gain;
        model.tables[0].base[40][5] = gain;
        model.refresh();
        Course { start, best: model.to_weights() }
    }

    #[test]
    fn a_rule_takes_its_share_of_what_the_others_have_learnt() {
        let others = [course(Rule::Freestyle, 12.0), course(Rule::Standard, 0.0)];
        let cases = [(0.0, 0.0, 4.0), (1.0, 0.0, 8.0), (0.5, 0.0, 6.0), (0.5, 0.5, 3.0)];
        for (share, pull, gain) in cases {
            let model = blend(&course(Rule::Caro, 4.0), &others, share, pull);
            assert_eq!(
                [model.sides[0].value[3], model.tables[0].rows[40][5]].map(f32::to_bits),
                [f32::to_bits(gain); 2]
            );
        }
    }
}
