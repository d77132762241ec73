use beigebox::Chance;

use super::Direction::{Down, Left, Right, Up};
use super::maze::{DEN, DOORSTEP, Ground};
use super::mover::Mover;
use super::*;

fn press(way: Direction) -> Steering {
    Steering { pressed: Some(way), held: None }
}

fn game(level: u32, seed: u64) -> Game {
    let mut game = Game::new(1, Chance::new(seed));
    game.players[0].board = Board::new(Level(level));
    game
}

/// A game in which the ghosts stay where they are put.
fn still(level: u32) -> Game {
    let mut game = game(level, 1);
    board(&mut game).ghosts.iter_mut().for_each(|ghost| ghost.wait = u32::MAX);
    game
}

fn board(game: &mut Game) -> &mut Board {
    &mut game.players[game.turn].board
}

fn run(game: &mut Game, frames: u32) -> Vec<Event> {
    (0..frames).flat_map(|_| game.step(Steering::default())).collect()
}

/// Puts him on a tile for a frame.
fn visit(game: &mut Game, tile: Tile) -> Vec<Event> {
    board(game).pacmaniac = Mover::new(tile, Left);
    run(game, 1)
}

fn tiles_with(game: &Game, dot: Dot) -> Vec<Tile> {
    Tile::all().filter(|&tile| game.board().dot(tile) == Some(dot)).collect()
}

/// Whether the computer clears the first maze with one life.
fn pilot_clears(seed: u64) -> bool {
    let (mut game, mut pilot) = (game(0, seed), Pilot::default());
    for _ in 0..300 * SECOND {
        let held = Some(pilot.steer(game.board()));
        match game.step(Steering { pressed: None, held }).last() {
            Some(Event::Caught) => return false,
            Some(Event::Cleared) => return true,
            _ => {}
        }
    }
    panic!("with seed {seed} the demonstration goes on for five minutes");
}

#[test]
fn every_maze_can_be_cleared_and_has_tunnels_but_no_dead_end() {
    for index in 0..MAZE_COUNT {
        let maze = Maze::get(index);
        let mut reached = vec![maze.start];
        for next in 0.. {
            let Some(&tile) = reached.get(next) else { break };
            assert!(maze.exits(tile).count() >= 2, "{}: {tile:?}", maze.name);
            let fresh: Vec<_> = maze.exits(tile).map(|way| tile.next(way)).collect();
            let fresh: Vec<_> = fresh.into_iter().filter(|tile| !reached.contains(tile)).collect();
            reached.extend(fresh);
        }
        assert_eq!(
            reached.iter().filter(|&&tile| maze.dots[tile].is_some()).count(),
            maze.dot_count
        );
        assert_eq!(tiles_with(&still(index as u32), Dot::Large).len(), 4);
        assert!(reached.iter().any(|tile| tile.x == LAP - 1), "{} has no tunnel", maze.name);
        assert!(reached.contains(&PRIZE_TILE) && reached.contains(&DOORSTEP));
        assert_eq!([DEN, DOOR].map(|tile| maze.ground[tile]), [Ground::Den; 2]);
        assert_ne!(maze.ground, Maze::get(index + 1).ground);
    }
}

#[test]
fn under_random_steering_nobody_leaves_the_maze_jumps_or_sticks() {
    for seed in 0..60 {
        let (mut game, mut hand) = (game(seed as u32 % 45, seed), Chance::new(!seed));
        let (mut held, mut rested) = (None, [0; 4]);
        for _ in 0..40 * SECOND {
            let pressed = Direction::ALL.get(hand.below(60)).copied();
            held = if hand.below(30) == 0 { None } else { pressed.or(held) };
            let before = game.board().clone();
            let events = game.step(Steering { pressed, held });
            let (after, maze) = (game.board(), before.level.maze());
            let him = after.pacmaniac;
            assert!(maze.is_open(him.from) && maze.is_open(him.tile()), "seed {seed}");
            assert!(him.touches(&before.pacmaniac), "seed {seed}");
            assert!(after.stride > before.stride || !maze.is_open(him.from.next(him.heading)));
            for ((ghost, old), rested) in after.ghosts.iter().zip(&before.ghosts).zip(&mut rested) {
                assert!(!maze.is_wall(ghost.mover.tile()) && ghost.mover.touches(&old.mover));
                let idle = old.wait == 0 && ghost.mover.centre() == old.mover.centre();
                *rested = if idle { *rested + 1 } else { 0 };
                assert!(*rested < 5, "seed {seed}: {ghost:?} is stuck");
            }
            if events.last() == Some(&Event::Caught) {
                board(&mut game).restart();
            }
        }
    }
}

#[test]
fn a_turn_may_come_early_or_a_little_late_and_turning_back_is_instant() {
    // The first junction is five tiles, or forty frames, to his left.
    for (frame, turns) in [(0, true), (39, true), (42, true), (43, false)] {
        let mut game = still(0);
        board(&mut game).pacmaniac = Mover::new(Tile::new(15, 26), Left);
        run(&mut game, frame);
        game.step(press(Up));
        run(&mut game, 50 - frame);
        assert_eq!(game.board().pacmaniac.heading == Up, turns, "frame {frame}");
    }
    let mut game = still(0);
    let (x, y) = game.board().pacmaniac.centre();
    run(&mut game, 5);
    game.step(press(Right));
    assert_eq!(game.board().pacmaniac.centre(), (x - 4, y));
}

#[test]
fn a_tunnel_leads_to_the_other_side_and_the_den_is_shut_to_him() {
    let mut game = still(0);
    visit(&mut game, Tile::new(1, 13));
    run(&mut game, 39);
    assert_eq!(game.board().pacmaniac.tile(), Tile::new(29, 13));
    board(&mut game).pacmaniac = Mover::new(DOORSTEP, Left);
    game.step(press(Down));
    assert_eq!(game.board().pacmaniac.heading, Left);
}

#[test]
fn a_whole_maze_scores_by_the_table_with_two_prizes() {
    let prizes = [100, 300, 500, 700, 1000, 2000, 3000, 5000, 5000];
    for (level, prize) in (0..).zip(prizes) {
        let (mut game, mut events) = (still(level), Vec::new());
        board(&mut game).ghosts[0].mover = Mover::new(DEN, Left);
        let small = tiles_with(&game, Dot::Small);
        for tile in tiles_with(&game, Dot::Large).into_iter().chain(small.clone()) {
            events = visit(&mut game, tile);
            if game.board().prize().is_some() {
                visit(&mut game, PRIZE_TILE);
            }
        }
        assert_eq!(game.player().score, 10 * small.len() as u32 + 400 + 2 * prize);
        assert_eq!(events.last(), Some(&Event::Cleared));
        game.next_maze();
        assert_eq!(*game.board(), Board::new(Level(level + 1)));
    }
}

#[test]
fn a_prize_that_is_left_goes_away() {
    let mut game = still(0);
    for tile in tiles_with(&game, Dot::Small).into_iter().take(70) {
        visit(&mut game, tile);
    }
    run(&mut game, 10 * SECOND - 1);
    assert_eq!(game.board().prize(), Some(Prize::Cherry));
    run(&mut game, 1);
    assert_eq!(game.board().prize(), None);
}

#[test]
fn ghosts_double_in_worth_until_the_next_large_dot() {
    let mut game = still(0);
    for large in tiles_with(&game, Dot::Large) {
        visit(&mut game, large);
        let points = [0, 1, 2, 3].map(|index| {
            board(&mut game).ghosts[index].mover = Mover::new(PRIZE_TILE, Left);
            visit(&mut game, PRIZE_TILE)[..].last().unwrap().points()
        });
        assert_eq!(points, [200, 400, 800, 1600]);
        board(&mut game).restart();
        board(&mut game).ghosts.iter_mut().for_each(|ghost| ghost.wait = u32::MAX);
    }
    assert_eq!((game.player().score, game.player().lives), (12_400, 4));
}

#[test]
fn weak_ghosts_flash_can_still_be_eaten_and_then_recover() {
    let mut game = still(0);
    visit(&mut game, Tile::new(1, 4));
    run(&mut game, 6 * SECOND - 1);
    assert_eq!((game.board().has(Mood::Healthy), game.board().warning()), (false, None));
    run(&mut game, 1);
    assert_eq!(game.board().warning(), Some(2 * SECOND));
    assert_eq!(visit(&mut game, DOORSTEP)[0].points(), 200);
    run(&mut game, 2 * SECOND);
    assert!(!game.board().has(Mood::Weak));
    board(&mut game).ghosts[1].mover = Mover::new(PRIZE_TILE, Left);
    assert_eq!((visit(&mut game, PRIZE_TILE), game.player().lives), (vec![Event::Caught], 2));
}

#[test]
fn eyes_run_home_from_anywhere_and_come_out_healthy() {
    for level in 0..MAZE_COUNT as u32 {
        let (hunt, maze) = (Board::new(Level(level)).hunt(), Level(level).maze());
        for tile in Tile::all().filter(|&tile| maze.is_open(tile)) {
            let mut ghost = Ghost::new(Character::Ember, Level(level));
            (ghost.mover, ghost.mood) = (Mover::new(tile, Left), Mood::Eyes);
            let out = (0..6 * SECOND).any(|_| {
                ghost.step(&hunt, &mut Chance::new(1));
                ghost.mood == Mood::Healthy && ghost.mover.from == DOORSTEP
            });
            assert!(out, "{}: {tile:?}", maze.name);
        }
    }
}

#[test]
fn each_ghost_has_its_own_target_and_its_own_corner() {
    let mut hunt = Board::new(Level(0)).hunt();
    let targets = |hunt: &_, own| Character::ALL.map(|character| character.target(own, hunt));
    assert_eq!(targets(&hunt, DOORSTEP), [(31, 0), (0, 0), (31, 28), (0, 28)].map(Some));
    hunt.scatter = false;
    assert_eq!(targets(&hunt, DOORSTEP), [Some((15, 23)), Some((11, 23)), Some((11, 36)), None]);
    assert_eq!(targets(&hunt, PRIZE_TILE)[3], Some((15, 23)));
    let scatters = [0, 8, 26, 28, 35].map(|seconds| Level(0).is_scatter(seconds * SECOND));
    assert_eq!(scatters, [true, false, false, true, false]);
}

#[test]
fn each_maze_is_harder_than_the_last_up_to_the_fortieth() {
    for (easy, hard) in (0..39).map(|level| (Level(level), Level(level + 1))) {
        assert!(hard.ghost_speed() > easy.ghost_speed(), "{hard:?}");
        assert!(hard.weakness() <= easy.weakness() && hard.den_wait() <= easy.den_wait());
    }
    assert_eq!(Level(u32::MAX).weakness(), 2 * SECOND);
}

#[test]
fn the_extra_life_comes_once_at_ten_thousand() {
    for (score, lives) in [(9980, 3), (9990, 4), (10_000, 3), (19_990, 3)] {
        let mut game = still(0);
        game.players[0].score = score;
        let events = visit(&mut game, Tile::new(1, 1));
        assert_eq!((game.player().lives, events.contains(&Event::ExtraLife)), (lives, lives == 4));
    }
}

#[test]
fn two_players_take_turns_in_their_own_mazes_until_both_are_out() {
    let (mut game, mut turns) = (Game::new(2, Chance::new(1)), Vec::new());
    game.players[0].lives = 5;
    visit(&mut game, Tile::new(1, 1));
    loop {
        turns.push(game.turn);
        assert_eq!(game.board().dot(Tile::new(1, 1)).is_some(), game.turn == 1);
        assert_eq!(visit(&mut game, DOORSTEP), [Event::Caught]);
        if !game.pass_turn() {
            break;
        }
    }
    assert_eq!(turns, [0, 1, 0, 1, 0, 1, 0, 0]);
}

#[test]
fn the_computer_clears_the_first_maze_on_most_seeds() {
    let cleared = (0..20).filter(|&seed| pilot_clears(seed)).count();
    println!("the demonstration clears the first maze on {cleared} of 20 seeds");
    assert!(cleared >= 16);
}
