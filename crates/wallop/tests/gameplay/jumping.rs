//! Jumps from floors, thin air and walls, and the falls that end them.

use wallop::{Body, Contacts, Direction, Input, Jump, Platformer, Stance, WallJump, World};

use crate::kit::*;

#[test]
fn a_held_jump_has_its_height_and_time_at_every_rate() {
    for rate in RATES {
        for (height, time) in [(54.0, 0.36), (5.0, 0.02), (33.3, 0.217), (400.0, 0.3), (20.0, 1.9)]
        {
            let settings = usual().ticks_per_second(rate).jump_height(height).time_to_apex(time);
            let reports = Game::on_ground(settings).hold_for(jump(), 5.0);
            assert_near(apex(&reports), height, 0.1);
            let top = reports.iter().position(|it| -it.moved.bounds.feet().y == apex(&reports));
            assert_near((top.unwrap() + 1) as f32 / rate, time, 0.02 + 1.0 / rate);
            assert_eq!((jumps(&reports), landings(&reports)), (vec![Jump::Floor], 1));
        }
    }
}

#[test]
fn letting_go_cuts_a_jump_alike_at_every_rate() {
    let height = |rate, least, held: Option<f32>| {
        let mut game = Game::on_ground(usual().ticks_per_second(rate).min_jump_height(least));
        game.hold_for(jump(), held.unwrap_or(0.0));
        game.tick(idle().jump_pressed(held.is_none()));
        apex(&game.hold_for(idle(), 1.0))
    };
    for rate in RATES {
        assert_near(height(rate, Some(18.0), None), 18.0, 0.1);
        assert_near(height(rate, Some(18.0), Some(1.0 / rate)), 18.0, 0.1);
        // It has risen 38.4 by then, and a quarter of the least height remains.
        assert_near(height(rate, Some(18.0), Some(1.0 / 6.0)), 42.9, 0.1);
        assert_near(height(rate, None, None), 54.0, 0.1);
        assert_near(height(rate, Some(500.0), None), 54.0, 0.1);
    }
}

#[test]
fn coyote_time_lasts_to_the_tick() {
    for (rate, time, ticks) in [(30.0, 0.1, 3), (60.0, 0.1, 6), (144.0, 0.1, 14), (60.0, 0.0, 0)] {
        let settings = usual().ticks_per_second(rate).coyote_time(time);
        let mut game = Game::new(settings, [block(-20.0, 0.0, 40.0, 16.0)]);
        game.until(right(), |it| !it.moved.touching.floor());
        for late in 1..20 {
            assert_eq!(game.clone().tick(jump()).jumped, (late <= ticks).then_some(Jump::Coyote));
            game.tick(right());
        }
    }
}

#[test]
fn a_press_waits_for_the_floor_to_the_tick() {
    for (rate, time, ticks) in [(30.0, 0.1, 3), (60.0, 0.1, 6), (144.0, 0.1, 14), (60.0, 0.0, 0)] {
        let settings = usual().ticks_per_second(rate).jump_buffer(time);
        let mut game = Game::on_ground(settings).at([0.0, -80.0]);
        for early in (0..=game.clone().until(idle(), |it| it.landed.is_some())).rev() {
            let expected = if early <= ticks { vec![Jump::Floor] } else { vec![] };
            assert_eq!(jumps(&game.clone().hold_for(jump(), 2.0)), expected, "{early} early");
            game.tick(idle());
        }
    }
}

#[test]
fn there_are_only_so_many_air_jumps_until_the_floor_refills_them() {
    for count in 0..3 {
        let mut game = Game::on_ground(usual().air_jumps(count));
        let expected = [vec![Jump::Floor], vec![Jump::Air; count.into()]].concat();
        for _ in 0..2 {
            assert_eq!(jumps(&game.hold(jump().jump_pressed(true), 12)), expected);
            game.until(idle(), |it| it.landed.is_some());
        }
    }
}

#[test]
fn air_and_wall_jumps_have_their_own_heights_at_every_rate() {
    for rate in RATES {
        let settings = usual().ticks_per_second(rate).air_jumps(1).air_jump_height(31.0);
        let settings = settings.wall_jump(Some(WallJump::default().height(47.0)));
        for (wall_at, height, kind) in [
            (50.0, 31.0, Jump::Air),
            (6.0, 47.0, Jump::Wall(Direction::Right)),
            (-16.0, 47.0, Jump::Wall(Direction::Left)),
        ] {
            let mut game = Game::new(settings.clone(), [block(wall_at, -500.0, 10.0, 1000.0)]);
            game.hold_for(idle(), 0.3);
            let (start, reports) = (game.feet(), game.hold_for(jump(), 1.0));
            assert_near(apex(&reports) + start.y, height, 0.1);
            assert_eq!(jumps(&reports), [kind]);
            assert_eq!(game.feet().x * wall_at < 0.0, kind != Jump::Air);
        }
    }
}

#[test]
fn a_wall_jump_ignores_steering_for_its_lock_time() {
    let settings = usual().wall_jump(Some(WallJump::default().speed(120.0).lock_time(0.2)));
    let mut game = Game::new(settings, [block(6.0, -500.0, 10.0, 1000.0)]);
    game.hold(right().jump(true), 12);
    assert_eq!((game.feet().x, game.legs.state.faces_left), (-24.0, true));
    assert!(game.speed(right().jump(true)).x > -120.0);
}

#[test]
fn it_slides_down_a_wall_only_while_it_steers_into_it() {
    for (slide, input, speed, stance) in [
        (Some(60.0), right(), 60.0, Stance::WallSliding),
        (Some(900.0), right(), 320.0, Stance::WallSliding),
        (Some(60.0), idle(), 320.0, Stance::Airborne),
        (None, right(), 320.0, Stance::Airborne),
    ] {
        let mut game = Game::new(usual().wall_slide_speed(slide), [block(6.0, -99.0, 9.0, 9999.0)]);
        game.hold(input, 60);
        assert_near(game.speed(input).y, speed, 0.2);
        assert_eq!((game.legs.state.stance, game.tick(jump()).jumped), (stance, None));
    }
}

#[test]
fn a_landing_says_how_hard_and_a_fall_has_a_cap() {
    for rate in RATES {
        // Gravity on the way down is 1.25 * 2 * 54 / 0.36², or 1,042.
        for (height, speed, within) in [(20.0, 204.1, 1042.0 / rate), (900.0, 320.0, 0.0)] {
            let mut game = Game::on_ground(usual().ticks_per_second(rate)).at([0.0, -height]);
            let reports = game.hold_for(idle(), 4.0);
            assert_eq!(landings(&reports), 1);
            assert_near(reports.iter().find_map(|it| it.landed).unwrap(), speed, within);
        }
    }
}

#[test]
fn a_clipped_corner_is_nudged_past_and_any_other_bumps_once() {
    for (nudge, clipped, passes) in [(4.0, 4.0, true), (4.0, 4.5, false), (0.0, 1.0, false)] {
        let roof = block(6.0 - clipped, -46.0, 40.0, 10.0);
        let mut game = Game::new(usual().nudge(nudge), [ground(), roof]);
        let reports = game.hold(jump(), 60);
        assert_near(apex(&reports), if passes { 54.0 } else { 20.0 }, 0.1);
        assert_eq!(game.feet().x, if passes { -clipped } else { 0.0 });
        assert_eq!(reports.iter().filter(|it| it.bumped_head).count(), usize::from(!passes));
    }
}

#[test]
fn a_jump_with_no_headroom_does_not_land() {
    let reports = Game::new(usual(), [ground(), block(-50.0, -26.0, 99.0, 10.0)]).hold(jump(), 9);
    assert!(reports[0].bumped_head);
    assert_eq!(landings(&reports), 0);
}

#[test]
fn jumping_can_be_switched_off() {
    let reports = Game::on_ground(usual().can_jump(false).air_jumps(3)).hold(jump(), 9);
    assert_eq!((jumps(&reports), apex(&reports)), (vec![], 0.0));
}

#[test]
fn down_and_jump_drops_through_one_plank() {
    for rate in RATES {
        let level = [ground(), plank(-50.0, -40.0, 100.0), plank(-50.0, -38.0, 100.0)];
        let mut game = Game::new(usual().ticks_per_second(rate), level).at([0.0, -40.0]);
        let reports = game.hold_for(down().jump(true), 1.0);
        assert_eq!(reports.iter().filter(|it| it.dropped).count(), 1);
        assert_eq!((game.feet().y, jumps(&reports), landings(&reports)), (-38.0, vec![], 1));
    }
}

#[test]
fn down_and_jump_is_a_jump_where_it_cannot_drop() {
    let (board, rock) = (plank(-50.0, 0.0, 52.0), block(2.0, 0.0, 50.0, 9.0));
    for (drops, level) in [
        (false, vec![board.clone()]),
        (true, vec![board.clone(), rock.clone()]),
        (true, vec![rock, board]),
    ] {
        let report = Game::new(usual().drops_through_planks(drops), level).tick(down().jump(true));
        assert_eq!((report.jumped, report.dropped), (Some(Jump::Floor), false));
    }
}

#[test]
fn it_drops_through_a_sloped_plank_at_a_run() {
    for way in [-1.0, 1.0] {
        let slope = Body::plank(line(&[[-900.0, -894.0], [900.0, 906.0]]));
        let mut game = Game::new(usual(), [slope]);
        game.hold(idle().x(way), 20);
        let reports = game.hold(down().x(way).jump(true), 40);
        assert_eq!((reports[0].dropped, landings(&reports)), (true, 0));
    }
}

#[test]
fn the_contacts_of_a_tick_name_the_block_that_the_head_bumped() {
    let (mut world, mut contacts) = (World::new(), Contacts::new());
    world.add(Body::solid([0.0, 16.0, 64.0, 16.0])).unwrap();
    let block = world.add(Body::solid([0.0, -18.0, 64.0, 16.0])).unwrap();
    let hero = world.add(Body::actor([20.0, 0.0, 12.0, 16.0])).unwrap();
    let (mut legs, jump) = (Platformer::default(), Input::default().jump(true));
    assert!(legs.update_with_contacts(&mut world, hero, jump, &mut contacts).unwrap().bumped_head);
    assert_eq!(contacts.iter().map(|it| it.collider.body()).collect::<Vec<_>>(), [Some(block)]);
}
