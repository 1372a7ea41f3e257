//! Rules files, which are then applied to a map with one of each thing that they can select.

#![no_main]

use wallop_import::{Loader, Rules};

const MAP: &str = r#"<map width="3" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="terrain" tilewidth="16" tileheight="16">
    <tile id="0" type="ice"><properties><property name="body" value="static"/></properties></tile>
    <tile id="1"><objectgroup><object name="top" width="16" height="4"/></objectgroup></tile>
  </tileset>
  <layer name="Ground"><data encoding="csv">1,2,3,3,2684354561,2</data></layer>
  <objectgroup name="Traps">
    <object name="gate" type="ice" x="20" y="20" width="8" height="30" rotation="30"/>
    <object gid="2" x="16" y="32" width="40" height="24"/>
  </objectgroup>
</map>"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let loaded = Rules::from_toml(input).and_then(|it| Loader::new().rules(it).load_bytes(MAP));
    wallop_fuzz::maps::check(loaded);
});
