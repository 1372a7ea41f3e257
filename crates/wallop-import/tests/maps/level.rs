//! Reading a level, and the ways between it and its worlds.

use wallop::{Body, Cell, Rect, Vec2};
use wallop_import::{LayerKind, ObjectId, Value};

use crate::support::*;

#[test]
fn a_door_finds_its_target_and_back() {
    let door =
        format!(r#"<object id="4" width="16" height="16">{}</object>"#, properties("to:object=9"));
    let level =
        load("", &objects("triggers", &(door + r#"<object id="9" x="64" width="8" height="8"/>"#)));
    let door = level.object_of(at(&level, [1.0, 1.0])[0].body().unwrap()).unwrap();
    let target = level.object(door.properties.object("to").unwrap()).unwrap();
    assert_eq!((door.id, target.id), (Some(ObjectId(4)), Some(ObjectId(9))));

    let mut world = level.to_world();
    assert_eq!(world.bounds(target.bodies[0]).unwrap().rect(), Rect::new(64.0, 0.0, 8.0, 8.0));
    assert_eq!(world.collider(target.bodies[0]).unwrap().tag, 0);
    world.remove(target.bodies[0]).unwrap();
    let hero = world.add(Body::actor(Rect::new(0.0, 0.0, 1.0, 1.0))).unwrap();
    assert!(level.object_of(hero).is_none());
}

#[test]
fn a_cell_leads_to_its_tile() {
    let level = load(
        &tile(1, "ice", "grip:float=0.25"),
        &(layer("art", "", "2") + &layer("solid", "", "1,2")),
    );
    let met = at(&level, [20.0, 4.0])[0];
    let (layer, cell) = met.tile().unwrap();
    let tile = level.tile(layer, cell).unwrap();
    assert_eq!((tile.tileset.as_str(), tile.id, tile.class.as_str()), ("set", 1, "ice"));
    assert_eq!(level.properties_of(&met).unwrap().number("Grip"), Some(0.25));
    assert!(level.tile(layer, Cell::new(2, 0)).is_none());

    let art = &level.layers()[0];
    assert_eq!((art.world_layer, art.tile(Cell::new(0, 0)).unwrap().id), (None, 1));
    assert_eq!(level.to_world().layers().count(), 1);
}

#[test]
fn properties_keep_their_types() {
    let simple = properties(
        "a:bool=true b:int=-3 c:float=1.5 d=7 e:color=#80112233 f:file=x/../y.png g:object=0 h:int=many",
    );
    let nested = format!(
        r#"<properties><property name="i">two
lines</property><property name="j" type="class">{}</property>
<property name="k" type="list"><item type="int" value="1"/></property></properties>"#,
        properties("deep:int=1")
    );
    let level = load("", &(simple + &nested));
    let mut values: Vec<_> = level.properties().iter().map(|(_, value)| value.clone()).collect();
    assert!(matches!(values.remove(9), Value::Class(members) if members.is_true("deep")));
    let text = |text: &str| Value::Text(text.into());
    let want = [
        Value::Bool(true),
        Value::Int(-3),
        Value::Float(1.5),
        text("7"),
        Value::Color([0x11, 0x22, 0x33, 0x80]),
        Value::File("y.png".into()),
        Value::Object(None),
        text("many"),
        text("two\nlines"),
        Value::List(vec![Value::Int(1)]),
    ];
    assert_eq!(values, want);
}

#[test]
fn an_object_inherits_from_its_template_and_then_its_tile() {
    let object = format!(r#"<object template="a.tx" gid="1">{}</object>"#, properties("a=object"));
    let template =
        format!("<template><object>{}</object></template>", properties("a=template b=template"));
    let map = map(&tile(0, "barrel", "a=tile b=tile c=tile"), &objects("things", &object));
    let level = load_files(&[("map.tmx", &map), ("a.tx", &template)]).unwrap();
    let object = &level.objects()[0];
    assert_eq!(
        ["a", "b", "c"].map(|it| object.properties.text(it).unwrap()),
        ["object", "template", "tile"]
    );
    assert_eq!(object.class, "barrel");
}

#[test]
fn layers_and_paths_stay_readable() {
    let path = objects(
        "paths",
        r#"<object class="patrol" x="10" rotation="90"><polyline points="0,0 8,0"/></object>"#,
    );
    let level = load("", &format!(r#"<imagelayer/><group visible="0" offsety="5">{path}</group>"#));
    let layers: Vec<_> = level.layers().iter().map(|it| (it.kind, it.parent, it.visible)).collect();
    assert_eq!(
        layers,
        [
            (LayerKind::Image, None, true),
            (LayerKind::Group, None, false),
            (LayerKind::Objects, Some(1), false)
        ]
    );
    let path = &level.objects()[0];
    assert_eq!((path.id, path.layer, path.class.as_str()), (None, 2, "patrol"));
    assert_eq!(path.points, [Vec2::new(10.0, 5.0), Vec2::new(10.0, 13.0)]);
    assert_eq!(
        (level.bounds().size(), level.tile_size()),
        (Vec2::new(128.0, 64.0), Vec2::new(16.0, 16.0))
    );
}

#[test]
fn the_spawn_is_the_players() {
    let column = |layer, names: &[&str]| {
        load("", &squares(layer, names)).spawn().map(|it| it.position.x / 16.0)
    };
    assert_eq!(column("things", &[r#"name="EnemySpawn""#, r#"type="SPAWNPOINT""#]), Some(1.0));
    assert_eq!(column("things", &[r#"name="spawn""#, r#"name="mainPlayer""#]), Some(1.0));
    assert_eq!(column("playerSpawnLocation", &["", ""]), Some(0.0));
    assert_eq!(column("things", &[r#"name="starter motor""#]), None);
}
