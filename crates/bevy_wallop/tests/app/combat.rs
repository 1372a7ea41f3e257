use bevy_wallop::Fault;
use wallop::{Clip, ClipFrame, Clips, FrameTime, Outcome};

use crate::*;

const HEROES: Groups = Groups::from_bits(1);
const FOES: Groups = Groups::from_bits(2);

fn fighter(team: Groups) -> Fighter {
    let body = Rect::new(-6.0, 0.0, 6.0, 16.0).into_shape().unwrap();
    let frame = |picture| {
        let mut frame = ClipFrame::new(FrameTime::PerSecond(16));
        frame.picture = picture;
        frame
    };
    let punch = Clip::new([frame(4), frame(5).attack([6.0, -12.0, 20.0, 4.0])]).unwrap();
    Fighter::new(team).hurt(body.clone()).push(body).clips(&Clips::new().with("punch", punch))
}

#[test]
fn a_clip_keeps_bevys_time_and_its_blow_has_y_up() {
    let mut game = Game::new();
    let (hero, foe) = (
        game.spawn([0.0, 100.0], (person(), fighter(HEROES))),
        game.spawn([-20.0, 100.0], fighter(FOES)),
    );
    game.edit::<Fighter>(hero).face(Vec2::NEG_X);
    game.edit::<Fighter>(hero).play("punch");
    assert!(game.collect::<Blow>(4).is_empty());
    assert_eq!(
        (game.get::<Fighter>(hero).clip(), game.get::<Fighter>(hero).picture()),
        (Some("punch"), 4)
    );
    let [blow] = &game.collect::<Blow>(5)[..] else { panic!("not one blow") };
    assert_eq!((blow.attacker, blow.victim, blow.details.outcome), (hero, foe, Outcome::Hit));
    assert_eq!((blow.point, blow.away.x), (Vec2::new(-20.0, 110.0), -1.0));
    assert!(game.get::<Fighter>(hero).is_finished());

    game.edit::<Fighter>(hero).play("waltz");
    assert_eq!(game.collect::<Fault>(2).len(), 1);
}

#[test]
fn fighters_push_each_other_and_outlive_their_bodies_and_rivals() {
    let mut game = Game::new();
    let hero = game.spawn([0.0, 0.0], (person(), fighter(HEROES), Velocity(Vec2::X * 128.0)));
    let foe = game.spawn([12.0, 0.0], fighter(FOES));
    game.run(10);
    assert_eq!([game.at(hero), game.at(foe)], [[10.0, 0.0], [22.0, 0.0]]);
    game.0.world_mut().entity_mut(hero).remove::<Body>();
    game.0.world_mut().despawn(foe);
    assert!(game.collect::<Fault>(5).is_empty());
    assert_eq!((game.at(hero), game.space().arena.fighters().count()), ([20.0, 0.0], 1));
}

#[test]
fn on_a_street_y_is_the_lane_for_blows_and_bullets() {
    let mut game =
        Game::with(WallopPlugin::default().smoothing(false).perspective(Perspective::Belt));
    let hero = game.spawn([0.0, -50.0], fighter(HEROES));
    let [near, _far] = [-45.0, -61.0].map(|y| game.spawn([20.0, y], fighter(FOES)));
    game.edit::<Fighter>(hero).play("punch");
    assert_eq!(Vec::from_iter(game.collect::<Blow>(9).iter().map(|it| it.victim)), [near]);
    game.spawn(
        [0.0, -46.0],
        (Bullet::new(1.0).hits(FOES).pierce(2).height(10.0), Velocity(Vec2::X * 6400.0)),
    );
    let hits = game.collect::<BulletHit>(2);
    assert_eq!(
        Vec::from_iter(hits.iter().map(|it| (it.struck, it.point))),
        [(Some(near), Vec2::new(14.0, -36.0))]
    );
}

#[test]
fn fast_bullets_hit_a_target_until_it_is_dead_and_then_the_wall() {
    let mut game = Game::new();
    let target = game.spawn([0.0, 100.0], Target::new(Circle::new(4.0)).takes(1));
    let roof = game.spawn([0.0, 208.0], Body::solid(Rectangle::new(100.0, 16.0)));
    let bullets =
        [10.0, 0.0].map(|y| game.spawn([0.0, y], (Bullet::new(1.0), Velocity(Vec2::Y * 64_000.0))));
    let hits = game.collect::<BulletHit>(1);
    let seen = Vec::from_iter(
        hits.iter().map(|it| (it.bullet, it.struck.unwrap(), it.point.y, it.normal)),
    );
    assert_eq!(
        seen,
        [(bullets[0], target, 96.0, Vec2::NEG_Y), (bullets[1], roof, 200.0, Vec2::NEG_Y)]
    );
    assert!(bullets.iter().all(|&it| game.0.world().get_entity(it).is_err()));
}

#[test]
fn a_bullet_that_stays_can_be_bounced() {
    let mut game = Game::new();
    game.floor();
    let ball = game.spawn([0.0, 30.0], (Bullet::new(2.0).stays(true), Velocity(Vec2::Y * -6400.0)));
    let normal = game.collect::<BulletHit>(1)[0].normal;
    game.edit::<Velocity>(ball).0 = normal * 640.0;
    assert!(game.collect::<BulletHit>(1).is_empty());
    assert_eq!(game.at(ball)[1].round(), 12.0);
}

#[test]
fn a_target_is_swept_along_its_own_move_and_grazed_once() {
    let mut game = Game::new();
    let ship = game.spawn([-100.0, 0.0], Target::new(Circle::new(2.0)).graze(10.0));
    let [hit, near] = [0.0, 8.0].map(|y| game.spawn([0.0, y], Bullet::new(1.0).grazes(true)));
    game.run(1);
    game.edit::<Transform>(ship).translation.x = 100.0;
    let grazes = game.collect::<Grazed>(2);
    assert_eq!(
        Vec::from_iter(grazes.iter().map(|it| (it.bullet, it.target, it.first))),
        [(near, ship, true)]
    );
    assert!(game.0.world().get_entity(hit).is_err());
}

#[test]
fn a_missile_never_hits_itself_and_is_spent_as_any_bullet_is() {
    for offset in [0.0, 30.0] {
        let mut game = Game::new();
        let own = Target::new(Rect::new(-4.0, offset - 4.0, 4.0, offset + 4.0)).takes(1);
        let missile = game.spawn([0.0, 0.0], (Bullet::new(2.0), own, Velocity(Vec2::X * 640.0)));
        let flak = game.spawn([8.0, offset], Bullet::new(1.0));
        let foes = [50.0, 60.0].map(|x| game.spawn([x, 0.0], Target::default()));
        let hits = game.collect::<BulletHit>(9);
        let hits = Vec::from_iter(hits.iter().map(|it| (it.bullet, it.struck.unwrap())));
        assert_eq!(hits, [(flak, missile), (missile, foes[0])]);
        assert!(game.0.world().get_entity(missile).is_err());
    }
}

#[test]
fn a_bullet_bounces_as_often_as_it_may() {
    let mut game = Game::new();
    game.floor();
    game.spawn([0.0, 108.0], Body::solid(Rectangle::new(2000.0, 16.0)));
    let ball =
        game.spawn([0.0, 5.0], (Bullet::new(0.0).bounces(1), Velocity(Vec2::new(64.0, -1280.0))));
    assert_eq!(game.collect::<BulletHit>(1).len(), 1);
    assert_eq!(
        (game.at(ball), game.get::<Velocity>(ball).0),
        ([1.0, 15.0], Vec2::new(64.0, 1280.0))
    );
    assert!(game.collect::<BulletHit>(5)[0].details.spent);
}
