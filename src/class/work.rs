//! Going through the files of a tree.

use super::tree::FileNode;
use crate::judge::paper::File;

impl FileNode {
    /// Each file in it, read as a person sees it. Archives are folders.
    pub fn each_file(&self, see: &mut dyn FnMut(File)) {
        let node = self.unpacked();
        if node.is_folder() {
            node.children()
                .iter()
                .for_each(|child| child.each_file(see));
        } else {
            see(node.open());
        }
    }

    /// How many of its files have a path that is `wanted`. Archives are folders.
    pub fn count(&self, wanted: &dyn Fn(&str) -> bool) -> u64 {
        let node = self.unpacked();
        let inside: u64 = node
            .children()
            .iter()
            .map(|child| child.count(wanted))
            .sum();
        inside + u64::from(!node.is_folder() && wanted(&node.path))
    }
}
