//! Deleting positions.

use std::collections::{BTreeMap, HashSet};

use super::{Assessment, Book, Site};

impl Book {
    /// Deletes a position, and the board texts of the moves to it.
    pub(crate) fn delete(&mut self, site: &Site) {
        self.set(site.key(), None);
        for (parent, point) in site.parents() {
            if let Some(mut entry) = self.get(&parent)
                && entry.board_texts.remove(&parent.spot(point)).is_some()
                && let Ok(shorter) = entry.to_bytes()
            {
                self.set(parent.key(), Some(shorter));
            }
        }
    }

    /// Deletes the moves from `root` that are `unwanted`, and what follows them, and if
    /// `is_recursive` does the same below the others. A position stays if one that is not looked
    /// at leads to it. Gives the number deleted.
    pub(crate) fn prune(
        &mut self,
        root: &Site,
        unwanted: impl Fn(Assessment) -> bool,
        is_recursive: bool,
    ) -> usize {
        let before = self.len();
        let (mut level, mut searched) = (vec![root.clone()], HashSet::from([root.key().clone()]));
        // A level is settled before the next, since a position can have several parents in it.
        while !level.is_empty() {
            let children = level.drain(..).flat_map(|parent| self.children(&parent));
            let children: BTreeMap<_, _> = children.map(|it| (it.site.key().clone(), it)).collect();
            for (key, child) in children {
                let parents = child.site.parents().map(|(parent, _)| parent.key().clone());
                let parents: Vec<_> =
                    parents.filter(|it| it == root.key() || self.value(it).is_some()).collect();
                let is_ours = parents.iter().all(|parent| searched.contains(parent));
                if parents.is_empty() || (is_ours && unwanted(child.entry.assessment)) {
                    self.delete(&child.site);
                    level.push(child.site);
                } else if is_recursive && is_ours {
                    searched.insert(key);
                    level.push(child.site);
                }
            }
        }
        before - self.len()
    }
}
