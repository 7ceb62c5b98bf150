//! Whatever a game program says is either refused or safe to use.

use arena_test_bots::mangling::{config, mangled};
use proptest::prelude::*;

use super::answer::Answer;
use super::description::Declaration;
use super::moments::Moments;

const DESCRIPTION: &str = r#"{"name":"a","summary":"b","seats":[2,3],"settings":{"c":[1]},"tick":"d","ticks_per_second":2,"max_ticks":9,"limits":{"memory_mb":64},"images":{"e":"data:image/png,"}}"#;
const ANSWERS: [&str; 3] = [
    r#"{"setup":[1,2],"size":[4,1],"backdrop":[{"shape":"image","x":0,"y":0,"width":1,"height":1,"image":"e"}],"views":[{},null]}"#,
    r#"{"picture":[{"shape":"polygon","points":[[0,1],[2,3],[4,5]],"seat":1,"seen_by":[0]},{"shape":"circle","x":1,"y":1,"radius":1}]}"#,
    r#"{"events":[[1],[]],"scores":[1,2],"rejected":[{"seat":1,"index":0}],"result":{"ranks":[1,2],"outright":[true,false],"reason":"{0}"}}"#,
];

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_damaged_description_is_refused_or_within_the_limits(line in mangled(&[DESCRIPTION])) {
        if let Ok(it) = Declaration::read(&String::from_utf8_lossy(&line)) {
            prop_assert!(1 <= it.seats[0] && it.seats[0] <= it.seats[1] && it.seats[1] <= 64);
            prop_assert!(!it.name.contains(char::is_control) && it.max_ticks != Some(0));
        }
    }

    #[test]
    fn a_damaged_answer_is_refused_or_fits_the_seats(line in mangled(&ANSWERS), is_start: bool) {
        let (line, declaration) = (String::from_utf8_lossy(&line), Declaration::read(DESCRIPTION).unwrap());
        if let Ok(answer @ Answer { error: None, .. }) = Answer::read(&line, &[0, 1], is_start) {
            prop_assert!(answer.illegal_actions().iter().all(|it| (it.seat, it.index) == (1, 0)));
            prop_assert!(answer.scores().is_none_or(|it| it.len() == 2));
            prop_assert!(answer.result.as_ref().is_none_or(|it| it.ranks.len() == 2 && it.ranks.contains(&1)));
            let mut moments = Moments::default();
            let first = moments.record(&answer, 2, &declaration);
            prop_assert!(first.is_err() || moments.record(&answer, 2, &declaration).is_ok());
        }
    }
}
