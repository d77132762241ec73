//! What is wrong with a file, in bounded memory.

use crate::Problem;

/// The problems of one file, in the order of its lines. It keeps the first hundred and counts the
/// rest, since a file of the wrong kind may have millions.
///
/// ```
/// use beigebox::{Problem, Problems, Report};
///
/// let problems: Problems = (1..=250).map(|line| Problem::at("MAZE.TXT", line, "a gap")).collect();
/// assert_eq!((problems.listed().len(), problems.count()), (100, 250));
/// let report = Report::from(problems);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems {
    pub(super) listed: Vec<Problem>,
    pub(super) unlisted: usize,
}

impl Problems {
    pub(crate) const MOST_LISTED: usize = 100;

    /// Adds one. Those of the file as a whole come last, and are the last to go unlisted.
    pub fn push(&mut self, problem: Problem) {
        let order = |problem: &Problem| problem.line.unwrap_or(usize::MAX);
        let place = self.listed.partition_point(|other| order(other) <= order(&problem));
        self.listed.insert(place, problem);
        if self.listed.len() > Self::MOST_LISTED {
            let last = self.listed.iter().rposition(|other| other.line.is_some());
            self.listed.remove(last.unwrap_or(Self::MOST_LISTED));
            self.unlisted += 1;
        }
    }

    /// Adds all of another's.
    pub fn merge(&mut self, other: Self) {
        self.unlisted += other.unlisted;
        self.extend(other.listed);
    }

    /// The ones that it has kept.
    pub fn listed(&self) -> &[Problem] {
        &self.listed
    }

    /// How many there are, listed or not.
    pub fn count(&self) -> usize {
        self.listed.len() + self.unlisted
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        let mut all = Self::default();
        all.extend(problems);
        all
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn the_earliest_are_listed_and_all_are_counted(
            lines in prop::array::uniform2(prop::collection::vec(1..500_usize, 0..150)),
        ) {
            let [mut all, more] = lines.each_ref().map(|lines| {
                lines.iter().map(|&line| Problem::at("F", line, "bad")).collect::<Problems>()
            });
            all.merge(more);
            let mut lines = lines.concat();
            lines.sort();
            prop_assert_eq!(all.count(), lines.len());
            prop_assert!(all.listed().iter().filter_map(|p| p.line).eq(lines.into_iter().take(100)));
        }
    }
}
