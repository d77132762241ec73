# `make play ARGS="run adventure --baud 300"` passes arguments on; `make bench ARGS=launch` too.
.PHONY: play test platforms bench

play:
	@sh scripts/packages.sh play
	cargo run --release --locked -- $(ARGS)

test:
	@sh scripts/packages.sh test
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo fmt --check --manifest-path scripts/api/Cargo.toml
	shellcheck .ci/run scripts/*.sh
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	cargo check --locked
	cargo check --locked --no-default-features
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
	cargo test --locked

platforms:
	@sh scripts/packages.sh platforms
	sh scripts/platforms.sh

bench:
	@sh scripts/packages.sh bench
	cargo bench --locked --bench speed -- $(ARGS)
