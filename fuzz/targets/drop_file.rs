#![no_main]

beigebox_fuzz::fuzz!(DROP_FILE);
