//! Every volume passes the same tests: a folder, one in memory, and a copy in memory of a folder.

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::Files;
use crate::disk::MemoryVolume;

/// Each has `OLD\FILE` on drive C, and a drive A. The second folder is the one that is copied.
fn volumes() -> ([Files; 3], [TempDir; 2]) {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let memory = Drives::new(MemoryVolume::default()).with('A', MemoryVolume::default(), true);
    let [plain, original] = folders.each_ref().map(|folder| drives(folder.path()));
    for drives in [&memory, &plain, &original] {
        Files::new(drives.clone()).write(r"Old\File", b"old").unwrap();
    }
    ([plain, memory, original.scratch_copy()].map(Files::new), folders)
}

#[test]
fn files_are_kept_found_in_any_case_and_moved() {
    let (all, folders) = volumes();
    for files in all {
        files.write(r"old\new", b"12345").unwrap();
        assert_eq!(files.list("OLD").unwrap(), ["FILE", "NEW"]);
        assert!(files.read(r"OLD\NEW", 4).unwrap_err().message.contains("larger than the limit"));
        files.rename(r"OLD\FILE", r"OLD\NEW").unwrap();
        files.rename(r"OLD\NEW", r"A:\MOVED").unwrap();
        assert_eq!(files.read("a:moved", 3).unwrap().unwrap(), b"old");
        assert_eq!((files.read(r"OLD\FILE", 3), files.list("OLD")), (Ok(None), Ok(vec![])));
        assert!(files.write("OLD", b"").is_err() && files.write(r"A:MOVED\X", b"").is_err());
    }
    assert_eq!(fs::read(folders[1].path().join("Old/File")).unwrap(), b"old");
}

#[test]
fn a_lock_has_one_holder_until_it_is_dropped() {
    let (all, _folders) = volumes();
    for files in all {
        assert!(!files.was_ever_locked("NAME"));
        let lock = files.lock("name").unwrap();
        assert!(files.try_lock("NAME").unwrap().is_none());
        drop(lock);
        assert!(files.was_ever_locked("NAME") && files.lock("NAME").is_ok());
    }
}

#[test]
fn a_file_that_is_moved_to_itself_by_way_of_another_drive_is_kept() {
    let ([files, ..], _folders) = volumes();
    files.write("A:FILE", b"kept").unwrap();
    files.rename("A:FILE", r"C:\FLOPPY.A\FILE").unwrap();
    assert_eq!(files.read("A:FILE", 4).unwrap().unwrap(), b"kept");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::testing::seeded() })]

    #[test]
    fn all_give_the_same_answers(
        steps in prop::collection::vec((0..5, [r"((old|FILE|x|X|\.\.)\\){0,3}"; 2]), 0..16),
    ) {
        let (all, _folders) = volumes();
        for (step, [path, other]) in steps {
            let answers = all.each_ref().map(|files| match step {
                0 => files.write(&path, other.as_bytes()).is_ok().to_string(),
                1 => format!("{:?}", files.read(&path, 6).ok()),
                2 => format!("{:?}", files.list(&path).ok()),
                3 if files.list(&path).is_err() => files.rename(&path, &other).is_ok().to_string(),
                _ => files.exists(&path).to_string(),
            });
            prop_assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
        }
    }
}
