//! The 640 KiB of main memory, allocated as it is written.

pub(super) const SIZE: usize = 640 * 1024;
/// No access handed to [`Ram`] may cross a multiple of this.
pub(super) const PAGE: usize = 4096;

#[derive(Default)]
pub(super) struct Ram {
    pages: Vec<Option<Box<[u8; PAGE]>>>,
}

impl Ram {
    pub fn read(&self, address: usize, bytes: &mut [u8]) {
        match self.pages.get(address / PAGE) {
            Some(Some(page)) => bytes.copy_from_slice(&page[address % PAGE..][..bytes.len()]),
            _ => bytes.fill(0),
        }
    }

    pub fn write(&mut self, address: usize, bytes: &[u8]) {
        let number = address / PAGE;
        if self.pages.len() <= number {
            self.pages.resize(number + 1, None);
        }
        let page = self.pages[number].get_or_insert_with(|| Box::new([0; PAGE]));
        page[address % PAGE..][..bytes.len()].copy_from_slice(bytes);
    }
}
