use crate::*;

fn sheet(reach: u32) -> String {
    format!(
        "version = 1
         [clips.punch]
         fps = 16
         hurt.body = [-6, -16, 12, 16]
         frames = [{{}}, {{ attack.fist = [6, -12, {reach}, 4] }}]"
    )
}

#[test]
fn a_fighter_waits_for_its_clips_and_takes_each_save_of_them() {
    let (mut game, folder) = Game::with_files(&[("hero.toml", &sheet(20))]);
    game.0.add_plugins(ClipsPlugin::default());
    let clips =
        FighterClips::new(game.asset("hero.toml")).with_attacks("punch", [Attack::new().tag(7)]);
    let hero = game.spawn([0.0, 0.0], (Fighter::new(Groups::from_bits(1)), clips.clone()));
    let foes = [-20.0, -50.0]
        .map(|x| game.spawn([x, 0.0], Fighter::default().hurt([-2.0, -16.0, 4.0, 16.0])));
    game.edit::<Fighter>(hero).face(Vec2::NEG_X);
    game.edit::<Fighter>(hero).play("punch");
    let blow = game.wait_for::<Blow>();
    assert_eq!((blow.victim, blow.details.tag), (foes[0], 7));
    assert!(game.collect::<Blow>(9).is_empty());

    let before = game.space().fighter(hero);
    game.save(&folder, "hero.toml", &sheet(60));
    game.wait_until(|game| game.space().fighter(hero) != before);
    game.edit::<Fighter>(hero).play("punch");
    assert_eq!(Vec::from_iter(game.collect::<Blow>(9).iter().map(|it| it.victim)), foes);

    let late = game.spawn([0.0, 90.0], clips);
    game.edit::<Fighter>(late).play("punch");
    game.run(1);
    assert_eq!(game.get::<Fighter>(late).clip(), Some("punch"));
}

#[test]
fn the_slices_and_tags_of_an_aseprite_export_are_boxes_and_clips() {
    let export = r#"{
        "frames": [{"frame": {"x": 0, "y": 0, "w": 32, "h": 32}, "sourceSize": {"w": 32, "h": 32},
                    "spriteSourceSize": {"x": 0, "y": 0, "w": 32, "h": 32}, "duration": 100}],
        "meta": {"app": "https://www.aseprite.org/", "frameTags": [{"name": "idle", "from": 0, "to": 0, "direction": "forward"}],
                 "slices": [{"name": "hurt", "keys": [{"frame": 0, "bounds": {"x": 10, "y": 16, "w": 12, "h": 16}}]}]}}"#;
    let (mut game, _folder) = Game::with_files(&[("hero.json", export)]);
    game.0.add_plugins(ClipsPlugin::default());
    let hero = game.spawn([0.0, 0.0], FighterClips::new(game.asset("hero.json")));
    game.edit::<Fighter>(hero).play("idle");
    game.wait_until(|game| game.get::<Fighter>(hero).clip() == Some("idle"));
    game.spawn([0.0, 50.0], (Bullet::new(0.0), Velocity(Vec2::Y * -6400.0)));
    assert_eq!(game.collect::<BulletHit>(1)[0].point, Vec2::new(0.0, 16.0));
}
